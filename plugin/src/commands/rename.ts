import { operations, type RenameReport } from "@schema/links";

import type Wikiwright from "../main";
import type { Outcome } from "../sidecar/protocol";
import { openAt } from "../ui/open";
import { openPlanModal } from "../ui/plan-modal";
import { renderBanner } from "../ui/states";
import { count, nameOf } from "../ui/text";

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
  // To the app a file moved by another program is one gone and one new, so it closes the tab.
  const shown = plugin.app.workspace.getActiveFile()?.path;
  let shownNow: string | undefined;
  openPlanModal<RenameReport>(plugin, `Rename ${nameOf(old)}`, {
    plan: ({ answers: [path] }, options) =>
      path
        ? plugin.sidecar.call(operations.rename, { old, new: path.value.trim() }, options)
        : Promise.resolve(askForPath(old)),
    renderPreview: (el, report) => renderLinks(el, report, "will be"),
    renderReport: (el, report) => renderLinks(el, report, report.links === 1 ? "was" : "were"),
    applyText: "Rename",
    onApplied: (_, report) => (shownNow = report?.moved.find((move) => move.old === shown)?.new),
    onUndone: () => (shownNow &&= shown),
    onClose: () => void (shownNow && openAt(plugin.app, { path: shownNow }, "tab")),
  });
}

function askForPath(old: string): Outcome<RenameReport> {
  const why = "From the top of the vault. Every link to it is rewritten, and you see the changes first.";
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

function renderLinks(el: HTMLElement, { links, left }: RenameReport, verb: string): void {
  el.createDiv({ text: `${count(links, "link")} ${verb} rewritten.` });
  for (const { path, why } of left) renderBanner(el, "warning", `The links in ${path} stay as they are: ${why}`);
}
