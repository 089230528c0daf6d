import type Wikiwright from "../main";
import { revealPanel } from "../ui/panel";
import { pick } from "../ui/pick";
import { HEALTH_VIEW, HealthPanel } from "../views/review/health";
import { openMerge } from "../views/review/merge";
import { REVIEW_VIEW, ReviewPanel } from "../views/review/panel";

export function register(plugin: Wikiwright): void {
  const { app } = plugin;
  const review = async (kind: "duplicate" | null) => (await revealPanel(app, REVIEW_VIEW, ReviewPanel))?.review(kind);
  const showHealth = async () => (await revealPanel(app, HEALTH_VIEW, HealthPanel))?.measure();
  plugin.registerView(REVIEW_VIEW, (leaf) => new ReviewPanel(leaf, plugin));
  plugin.registerView(HEALTH_VIEW, (leaf) => new HealthPanel(leaf, plugin));
  plugin.addRibbonIcon("heart-pulse", "Show the wiki's health", showHealth);
  plugin.addCommand({ id: "show-health", name: "Show the wiki's health", callback: showHealth });
  plugin.addCommand({ id: "review", name: "Review leads", callback: () => review(null) });
  plugin.addCommand({ id: "find-duplicates", name: "Find duplicate pages", callback: () => review("duplicate") });
  plugin.addCommand({
    id: "merge",
    name: "Merge this page with another",
    checkCallback(isChecking) {
      const file = app.workspace.getActiveFile();
      if (file?.extension !== "md") return false;
      if (isChecking) return true;
      const others = app.vault.getMarkdownFiles().filter((other) => other !== file);
      pick(app, "Choose the other page", others, ({ path }) => path, ({ path }) => openMerge(plugin, [file.path, path]));
      return true;
    },
  });
}
