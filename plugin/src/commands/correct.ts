import type Wikiwright from "../main";
import { openCorrect } from "../views/correct/correct-modal";
import { openFlag } from "../views/correct/flag-modal";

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
    callback: () => openCorrect(plugin, { old: selected() }),
  });
  plugin.registerEvent(
    workspace.on("editor-menu", (menu, editor, { file }) => {
      const text = editor.getSelection().trim();
      if (!text || !file) return;
      menu.addItem((item) => item.setTitle("Flag a contradiction").setIcon("flag").onClick(() => openFlag(plugin, { page: file.path, existing: text })));
      menu.addItem((item) => item.setTitle("Correct everywhere").setIcon("replace-all").onClick(() => openCorrect(plugin, { old: text })));
    }),
  );
}
