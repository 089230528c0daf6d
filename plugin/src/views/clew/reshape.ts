// The reshape recommendation: each move is approved by ticking it.
import type { ClewMove, ClewReport } from "@schema/clew";

import { addButtons } from "../../ui/buttons";
import { addFileLink } from "../../ui/open";
import { count } from "../../ui/text";
import { addPaged, addSection, type Context } from "./parts";

const VERBS = { rename: "Rename", split: "Split", collapse: "Leave out", write: "Write a paragraph in" };

export function renderReshape(parent: HTMLElement, { reshape, questions }: ClewReport, context: Context): void {
  const { draft, update } = context;
  const isAsked = questions.some(({ id }) => id === "reshape");
  const moves = reshape?.moves ?? [];
  if (!moves.length && !isAsked && !draft.moves) return;
  const section = addSection(parent, "reshape", "Reshape");
  for (const text of reshape?.why ?? []) section.createDiv({ text });

  if (moves.length) {
    addPaged(section.createDiv("wikiwright-clew-list"), moves, (el, move) => renderMove(el, move, context));
    const others = reshape?.leave.length ? `${count(reshape.leave.length, "other note needs", "other notes need")} no change. ` : "";
    section.createDiv({ cls: "wikiwright-muted", text: `${others}What you approve changes the package, never the vault.` });
  }
  const approve = (approved: Iterable<ClewMove>) => {
    for (const move of approved) {
      const title = (draft.titles.get(move.id) ?? move.titles[0])?.trim();
      if (move.action === "split") draft.split.add(move.path);
      else if (move.action === "collapse") draft.exclude.add(move.path);
      else if (title) draft.renames.set(move.path, title);
    }
    draft.ticked.clear();
    draft.answer("reshape", "none");
    update();
  };
  const forget = () => {
    draft.forgetMoves();
    update();
  };
  if (draft.moves) section.createDiv({ text: `${count(draft.moves, "change applies", "changes apply")} to the package.` });
  const approvable = moves.filter(({ action }) => action !== "write").length;
  const actions = [
    approvable > 0 && { text: "Approve ticked", run: () => approve(moves.filter(({ id }) => draft.ticked.has(id))) },
    approvable > 1 && { text: "Approve all", run: () => approve(moves) },
    isAsked && { text: "Leave as it is", run: () => approve([]) },
    draft.moves > 0 && { text: "Take back", run: forget },
  ];
  addButtons(section, actions.filter((action) => action !== false));
}

function renderMove(el: HTMLElement, move: ClewMove, { app, draft: { ticked, titles } }: Context): void {
  el.addClass("wikiwright-choice");
  const name = `${VERBS[move.action]} ${move.path}`;
  const box = el.createEl("input", { type: "checkbox", attr: { "aria-label": name } });
  box.disabled = move.action === "write";
  box.checked = ticked.has(move.id);
  box.addEventListener("change", () => (box.checked ? ticked.add(move.id) : ticked.delete(move.id)));
  const body = el.createDiv("wikiwright-clew-move");
  addFileLink(app, body.createDiv({ text: `${VERBS[move.action]} ` }), { path: move.path });
  const topics = move.action === "split" ? ` New topics: ${move.titles.join(", ")}.` : "";
  body.createDiv({ cls: "wikiwright-muted", text: move.why + topics });
  if (move.action !== "rename") return;
  const title = body.createEl("input", { type: "text", value: titles.get(move.id) ?? move.titles[0], placeholder: "New title", attr: { "aria-label": `New title for ${move.path}` } });
  title.addEventListener("input", () => {
    titles.set(move.id, title.value);
    box.checked = true;
    ticked.add(move.id);
  });
}
