import type Wikiwright from "../main";
import { revealPanel } from "../ui/panel";
import { SCAN_VIEW, ScanPanel } from "../views/scan/panel";

export function register(plugin: Wikiwright): void {
  plugin.registerView(SCAN_VIEW, (leaf) => new ScanPanel(leaf, plugin));
  plugin.addCommand({
    id: "scan",
    name: "Scan for contradictions",
    callback: async () => (await revealPanel(plugin.app, SCAN_VIEW, ScanPanel))?.scan(),
  });
  plugin.device.addSection({
    heading: "Scan",
    fields: [
      {
        kind: "toggle",
        key: "entailmentModel",
        name: "Use a local entailment model",
        description: "Ranks the pairs that may disagree, and takes longer. It downloads 870 MB once and needs the sidecar's models extra. Your notes stay on this device.",
      },
    ],
  });
}
