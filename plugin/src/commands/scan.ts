import type Wikiwright from "../main";
import { ScanPage } from "../views/scan/page";

export function register(plugin: Wikiwright): void {
  const open = plugin.panel.add({
    id: "scan",
    title: "Scan",
    icon: "scan-search",
    order: 70,
    create: () => new ScanPage(plugin),
    isTool: true,
    row: () => ({ text: "find notes that disagree" }),
  });
  plugin.addCommand({ id: "scan", name: "Scan for contradictions", callback: async () => (await open()).scan() });
}
