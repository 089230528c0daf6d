import { type DropReport, type DropRequest, operations } from "@schema/sources";

import type Wikiwright from "../../main";
import { hasCode, messageOf } from "../../sidecar/errors";
import { addButtons } from "../../ui/buttons";
import { addFileLink } from "../../ui/open";
import { openPlanModal } from "../../ui/plan-modal";
import { renderBanner, renderEmpty } from "../../ui/states";
import { count } from "../../ui/text";
import { IngestModal } from "./ingest-modal";

export function drop(plugin: Wikiwright, request: DropRequest): void {
  const instead = (next: () => void) => () => {
    modal.close();
    next();
  };
  const modal = openPlanModal<DropReport>(plugin, "Drop a source", {
    plan: (_, options) => plugin.sidecar.call(operations.kbDrop, request, options),
    busyText: "Reading the source…",
    renderPreview(el, { title, type, words, warnings }) {
      el.createDiv({ cls: "wikiwright-heading", text: title });
      el.createDiv({ cls: "wikiwright-muted", text: `${count(words, "word")}, filed as ${type}` });
      for (const warning of warnings) renderBanner(el, "warning", warning);
    },
    renderReport(el, { path, title }) {
      const line = el.createDiv("wikiwright-source-line");
      const text = line.createDiv();
      addFileLink(plugin.app, text, { path }, title);
      text.appendText(" is pending. Ingest it to turn it into pages.");
      addButtons(line, [{ text: "Ingest now", run: instead(() => new IngestModal(plugin, [{ path, title }]).open()) }]);
    },
    onError(error) {
      if (!hasCode(error, "duplicate") || request.again) return false;
      const again = { text: "Drop it again", run: instead(() => drop(plugin, { ...request, again: true })) };
      modal.contentEl.empty();
      const actions = [{ text: "Close", primary: true, run: () => modal.close() }, again];
      renderEmpty(modal.contentEl, { icon: "copy", title: "Dropped before", text: messageOf(error), actions });
      return true;
    },
  });
}
