import { operations, type RenameReport } from "@schema/links";

import type Wikiwright from "../main";
import type { Outcome } from "../sidecar/protocol";
import { openPlanModal } from "../ui/plan-modal";
import { count, folderOf, nameOf } from "../ui/text";

export function register(plugin: Wikiwright): void {
  const { workspace } = plugin.app;
  plugin.addCommand({
    id: "rename",
    name: "Rename this file with a preview",
    checkCallback(isChecking) {
      const file = workspace.getActiveFile();
      if (file && !isChecking) rename(plugin, file.path);
      return file !== null;
    },
  });
  plugin.registerEvent(
    workspace.on("file-menu", (menu, { path }) => {
      if (path === "/") return;
      menu.addItem((item) =>
        item
          .setTitle("Rename with a preview…")
          .setIcon("file-diff")
          .onClick(() => rename(plugin, path)),
      );
    }),
  );
}

function rename(plugin: Wikiwright, old: string): void {
  const isFile = plugin.app.vault.getFileByPath(old) !== null;
  openPlanModal<RenameReport>(plugin, `Rename ${nameOf(old)}`, {
    plan: ({ answers: [typed, ...answers] }, options) => {
      if (!typed) return Promise.resolve(askForPath(old));
      const params = { old: isFile ? old : `${old}/`, new: newPath(old, typed.value.trim()), answers };
      return plugin.sidecar.call(operations.rename, params, options);
    },
    renderPreview: (el, report) => renderLinks(el, report, "will be"),
    renderReport: (el, report) => renderLinks(el, report, report.links === 1 ? "was" : "were"),
    applyText: "Rename",
  }, old);
}

function newPath(old: string, typed: string): string {
  const folder = folderOf(old);
  return typed.includes("/") || !folder ? typed.replace(/^\/+/, "") || "./" : `${folder}/${typed}`;
}

function askForPath(old: string): Outcome<RenameReport> {
  const why = "A name alone stays in its folder. A path, or /Name, starts at the top of the vault. Folder/ moves it there. Links follow.";
  const question = {
    id: "new-path",
    text: "New path",
    why,
    suggested: old.replace(/\.md$/, ""),
    choices: [],
    multiple: false,
    context: "",
  };
  return { questions: [question], digest: "", plan: null, report: null };
}

function renderLinks(el: HTMLElement, { links }: RenameReport, verb: string): void {
  el.createDiv({ text: `${count(links, "link")} ${verb} rewritten.` });
}
