import type Wikiwright from "../main";
import { LintModal } from "../views/lint/modal";

export function register(plugin: Wikiwright): void {
  plugin.addCommand({
    id: "lint-knowledge-base",
    name: "Lint the knowledge base",
    callback: () => new LintModal(plugin).open(),
  });
}
