import { chooseFix, diagnosticsAt } from "../editor/quick-fixes";
import type Wikiwright from "../main";
import { noticeError } from "../ui/states";
import { fixLinks } from "../views/problems/fix";

export function register(plugin: Wikiwright): void {
  const { workspace } = plugin.app;
  plugin.addCommand({
    id: "fix-at-cursor",
    name: "Fix problem at cursor",
    editorCallback(editor, { file }) {
      if (file) chooseFix(plugin, editor, file.path).catch(noticeError);
    },
  });
  plugin.addCommand({
    id: "fix-all",
    name: "Fix all certain links",
    callback: () => fixLinks(plugin, "Fix all certain links", {}),
  });
  plugin.addCommand({
    id: "fix-note",
    name: "Fix certain links in this note",
    checkCallback(isChecking) {
      const file = workspace.getActiveFile();
      if (file && !isChecking) fixLinks(plugin, `Fix certain links in ${file.basename}`, { paths: [file.path] });
      return file !== null;
    },
  });
  plugin.registerEvent(
    workspace.on("editor-menu", (menu, editor, { file }) => {
      if (!file || !diagnosticsAt(plugin, file.path, editor.getCursor("from")).length) return;
      const run = () => chooseFix(plugin, editor, file.path).catch(noticeError);
      menu.addItem((item) => item.setTitle("Fix problem…").setIcon("wrench").onClick(run));
    }),
  );
}
