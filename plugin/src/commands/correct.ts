import type { Editor, TFile } from "obsidian";

import type Wikiwright from "../main";
import { type Correction, openCorrect } from "../views/correct/correct-modal";
import { openFlag } from "../views/correct/flag-modal";

/** The selected words are the wrong ones, and their sentence is where the correction starts. */
function fromSelection(editor?: Editor, file?: TFile | null): Partial<Correction> {
  const old = editor?.getSelection().trim();
  if (!editor || !file || !old) return {};
  const { line, ch } = editor.getCursor("from");
  return { old, at: `${file.path}:${line + 1}:${[...editor.getLine(line).slice(0, ch)].length + 1}` };
}

export function register(plugin: Wikiwright): void {
  const { workspace } = plugin.app;
  const selected = () => workspace.activeEditor?.editor?.getSelection().trim();
  plugin.addCommand({
    id: "flag-contradiction",
    name: "Flag a contradiction",
    callback: () => openFlag(plugin, { page: workspace.getActiveFile()?.path, existing: selected() }),
  });
  plugin.addCommand({
    id: "correct-everywhere",
    name: "Correct a fact everywhere",
    callback: () => openCorrect(plugin, fromSelection(workspace.activeEditor?.editor, workspace.activeEditor?.file)),
  });
  plugin.registerEvent(
    workspace.on("editor-menu", (menu, editor, { file }) => {
      const text = editor.getSelection().trim();
      if (!text || !file) return;
      menu.addItem((item) => item.setTitle("Flag a contradiction").setIcon("flag").onClick(() => openFlag(plugin, { page: file.path, existing: text })));
      menu.addItem((item) => item.setTitle("Correct everywhere").setIcon("replace-all").onClick(() => openCorrect(plugin, fromSelection(editor, file))));
    }),
  );
}
