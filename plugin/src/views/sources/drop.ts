import { type DropReport, type DropRequest, operations } from "@schema/sources";

import type Wikiwright from "../../main";
import { hasCode, messageOf } from "../../sidecar/errors";
import { addButtons } from "../../ui/buttons";
import { addFileLink } from "../../ui/open";
import { openPlanModal } from "../../ui/plan-modal";
import { renderBanner, renderEmpty } from "../../ui/states";
import { count } from "../../ui/text";
import { IngestModal } from "./ingest-modal";
import { SourceModal } from "./source-modal";

export function drop(plugin: Wikiwright, request: DropRequest): void {
  const instead = (next: () => void) => () => {
    modal.close();
    next();
  };
  const modal = openPlanModal<DropReport>(plugin, "Drop a source", {
    plan: (_, options) => plugin.sidecar.call(operations.kbDrop, request, options),
    busyText: "Reading the source…",
    renderPreview(el, { title, type, words, warnings, unread }) {
      el.createDiv({ cls: "wikiwright-heading", text: title });
      if (unread) {
        renderBanner(el, "warning", unread.message);
        const line = el.createDiv("wikiwright-source-line");
        line.createDiv({ text: "Apply keeps it as a pending source with no text. The wiki stays as it is." });
        return void addButtons(line, [{ text: "Try again", run: instead(() => drop(plugin, request)) }]);
      }
      el.createDiv({ cls: "wikiwright-muted", text: `${count(words, "word")}, filed as ${type}` });
      for (const warning of warnings) renderBanner(el, "warning", warning);
    },
    renderReport(el, { path, title, unread }) {
      const line = el.createDiv("wikiwright-source-line");
      const text = line.createDiv();
      addFileLink(plugin.app, text, { path }, title);
      text.appendText(unread ? " stays pending until it has its text." : " is pending. Ingest it to turn it into pages.");
      const supply = { text: "Supply its text…", run: instead(() => new SourceModal(plugin, { path, title }).open()) };
      const ingest = { text: "Ingest now", run: instead(() => new IngestModal(plugin, [{ path, title, unread: "" }]).open()) };
      addButtons(line, [unread ? supply : ingest]);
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
