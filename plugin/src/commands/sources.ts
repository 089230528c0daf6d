import { operations } from "@schema/sources";
import { type Editor, type Menu, TFile } from "obsidian";

import type Wikiwright from "../main";
import { addButtons } from "../ui/buttons";
import { openPlanModal } from "../ui/plan-modal";
import { drop } from "../views/sources/drop";
import { IngestModal } from "../views/sources/ingest-modal";
import { SourceModal } from "../views/sources/source-modal";

const DROPPABLE = new Set(["md", "txt", "html", "htm", "pdf"]);

export function register(plugin: Wikiwright): void {
  const { workspace } = plugin.app;
  const dropSelection = (editor: Editor) => drop(plugin, { text: editor.getSelection() });
  const addItem = (menu: Menu, title: string, run: () => void) => menu.addItem((item) => item.setTitle(title).setIcon("inbox").onClick(run));

  plugin.addCommand({ id: "kb-init", name: "Start a knowledge base", callback: () => start(plugin) });
  plugin.addCommand({ id: "kb-drop", name: "Drop a web page, file or text as a source", callback: () => new SourceModal(plugin).open() });
  plugin.addCommand({ id: "kb-ingest", name: "Ingest pending sources", callback: () => new IngestModal(plugin).open() });
  plugin.addCommand({
    id: "kb-drop-note",
    name: "Drop this note as a source",
    checkCallback(checking) {
      const file = workspace.getActiveFile();
      if (!isDroppable(file)) return false;
      if (!checking) drop(plugin, { note: file.path });
      return true;
    },
  });
  plugin.addCommand({
    id: "kb-drop-selection",
    name: "Drop selection as a source",
    editorCheckCallback(checking, editor) {
      if (!checking) dropSelection(editor);
      return editor.somethingSelected();
    },
  });
  plugin.registerEvent(
    workspace.on("file-menu", (menu, file) => {
      if (isDroppable(file)) addItem(menu, "Drop as a source", () => drop(plugin, { note: file.path }));
    }),
  );
  plugin.registerEvent(
    workspace.on("editor-menu", (menu, editor) => {
      if (editor.somethingSelected()) addItem(menu, "Drop selection as a source", () => dropSelection(editor));
    }),
  );
}

function isDroppable(file: unknown): file is TFile {
  return file instanceof TFile && DROPPABLE.has(file.extension.toLowerCase());
}

function start(plugin: Wikiwright): void {
  const modal = openPlanModal(plugin, "Start a knowledge base", {
    plan: (_, options) => plugin.sidecar.call(operations.kbInit, {}, options),
    nothingText: "This vault has a knowledge base already",
    renderPreview: (el) => el.createDiv({ text: "These folders, indexes and a log are added. None of your notes changes." }),
    renderReport(el) {
      const next = () => {
        modal.close();
        new SourceModal(plugin).open();
      };
      addButtons(el, [{ text: "Drop a source", run: next }]);
    },
  });
}
