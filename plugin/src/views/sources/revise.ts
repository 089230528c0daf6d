import { operations, type ReviseReport, type ReviseRequest } from "@schema/revise";

import type Wikiwright from "../../main";
import { addFileLink } from "../../ui/open";
import { openPlanModal } from "../../ui/plan-modal";
import { renderBanner } from "../../ui/states";
import { count } from "../../ui/text";

/** Gives a source its new text, and lists the claims that rested on what is gone. */
export function openRevise(plugin: Wikiwright, request: ReviseRequest, onApplied?: () => void): void {
  const render = (el: HTMLElement, { kept, reopened, warnings }: ReviseReport) => {
    for (const warning of warnings) renderBanner(el, "warning", warning);
    el.createDiv({ text: `The old text is kept as ${kept}. ${count(reopened.length, "claim")} rested on a passage that changed.` });
    for (const claim of reopened) {
      const line = el.createDiv();
      addFileLink(plugin.app, line, claim);
      line.appendText(` ${claim.text}`);
    }
  };
  openPlanModal<ReviseReport>(plugin, "Revise a source", {
    plan: (_, options) => plugin.sidecar.call(operations.kbRevise, request, options),
    renderPreview: render,
    renderReport: render,
    onApplied,
  });
}
