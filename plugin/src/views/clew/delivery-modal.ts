// Asks where the previewed package goes, and says how that went.
import { type ClewPreview, type ClewRequest, operations } from "@schema/clew";
import { Modal, Notice } from "obsidian";

import type Wikiwright from "../../main";
import { messageOf } from "../../sidecar/errors";
import { addButton } from "../../ui/buttons";
import { renderBanner } from "../../ui/states";
import { count } from "../../ui/text";

const WAYS = {
  save: { operation: operations.clewSave, title: "Save Clew package", field: "File", button: "Save" },
  send: { operation: operations.clewSend, title: "Send to Clew", field: "Address", button: "Send" },
};

export class DeliveryModal extends Modal {
  constructor(
    private readonly plugin: Wikiwright,
    private readonly way: keyof typeof WAYS,
    private readonly request: ClewRequest,
    private readonly preview: ClewPreview,
  ) {
    super(plugin.app);
  }

  onOpen(): void {
    const { operation, title, field, button } = WAYS[this.way];
    const { report, digest, file, address } = this.preview;
    const isSave = this.way === "save";
    this.setTitle(title);
    this.modalEl.addClass("wikiwright-modal");
    const el = this.contentEl.createDiv("wikiwright-stack");
    const what = `“${report.settings.title}” has ${count(report.topics, "topic")} and ${count(report.edges, "edge")}.`;
    el.createDiv({ text: `${what} ${isSave ? "Import the file in Clew." : "Clew adds it as a new graph."}` });
    const to = el.createEl("input", { type: "text", value: isSave ? file : address, cls: "wikiwright-clew-wide", attr: { "aria-label": field } });
    const trouble = el.createDiv();
    const run = async () => {
      if (submit.disabled) return;
      submit.disabled = true;
      trouble.empty();
      try {
        const done = await this.plugin.sidecar.call(operation, { request: this.request, digest: digest ?? "", to: to.value.trim() });
        new Notice(isSave ? `Saved ${done.to}.` : `“${report.settings.title}” is now in Clew.`);
        this.close();
      } catch (error) {
        renderBanner(trouble, "error", messageOf(error));
        submit.disabled = false;
      }
    };
    const buttons = el.createDiv("wikiwright-buttons");
    const submit = addButton(buttons, { text: button, primary: true, run });
    addButton(buttons, { text: "Cancel", run: () => this.close() });
    to.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && void run());
    to.focus();
  }
}
