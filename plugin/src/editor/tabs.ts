// To the app, a file that another program moves is one gone and one new, so it would close the tab.
import type { App, ViewState, WorkspaceLeaf } from "obsidian";

import type { PlanPreview } from "../sidecar/protocol";
import { appeared } from "./files";

const FILE_VIEWS = ["markdown", "canvas", "bases", "pdf", "image", "audio", "video"];

interface Tab {
  leaf: WorkspaceLeaf;
  state: ViewState;
  path: string;
  /** The cursor and the scroll position. */
  place?: unknown;
}

/** Empties the tabs of the files that `write` moves, and fills them again from where the files are. */
export async function withTabsFollowing<Result>(app: App, plan: PlanPreview, write: () => Promise<Result>) {
  const moves = new Map(plan.files.flatMap(({ path, to }) => (to ? [[path.normalize(), to] as const] : [])));
  const tabs = FILE_VIEWS.flatMap((type) => app.workspace.getLeavesOfType(type)).flatMap((leaf): Tab[] => {
    const state = leaf.getViewState();
    const path = state.state?.file;
    return typeof path === "string" && moves.has(path) ? [{ leaf, state, path }] : [];
  });
  await Promise.allSettled(tabs.map(empty));
  let isMoved = false;
  try {
    const result = await write();
    isMoved = true;
    return result;
  } finally {
    for (const tab of tabs) await fill(app, tab, (isMoved && moves.get(tab.path)) || tab.path);
  }
}

async function empty(tab: Tab): Promise<void> {
  tab.place = tab.leaf.getEphemeralState();
  await tab.leaf.setViewState({ type: "empty", pinned: tab.state.pinned });
}

async function fill(app: App, { leaf, state, place }: Tab, path: string): Promise<void> {
  const file = await appeared(app, path);
  if (!file) return;
  const isOpen = app.workspace.getLeavesOfType(leaf.view.getViewType()).includes(leaf);
  const target = isOpen ? leaf : app.workspace.getLeaf("tab");
  await target.setViewState({ ...state, state: { ...state.state, file: file.path }, active: false }, place);
}
