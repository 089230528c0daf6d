import { operations } from "@schema/evidence";

import type Wikiwright from "../main";
import { revealPanel } from "../ui/panel";
import { openPlanModal } from "../ui/plan-modal";
import { noticeError, renderSkipped } from "../ui/states";
import { count } from "../ui/text";
import { EVIDENCE_VIEW, EvidencePanel } from "../views/evidence/panel";

export function register(plugin: Wikiwright): void {
  plugin.registerView(EVIDENCE_VIEW, (leaf) => new EvidencePanel(leaf, plugin));
  plugin.addCommand({
    id: "show-evidence",
    name: "Show evidence",
    callback: () => revealPanel(plugin.app, EVIDENCE_VIEW, EvidencePanel).catch(noticeError),
  });
  plugin.addCommand({
    id: "export-evidence-graph",
    name: "Export the evidence graph",
    callback: () =>
      openPlanModal(plugin, "Export the evidence graph", {
        plan: (_, options) => plugin.sidecar.call(operations.graph, {}, options),
        nothingText: "The graph is up to date",
        renderReport(el, { path, nodes, edges, skipped }) {
          el.createDiv({ text: `${path} holds ${count(nodes, "node")} and ${count(edges, "edge")}.` });
          renderSkipped(el, skipped);
        },
      }),
  });
}
