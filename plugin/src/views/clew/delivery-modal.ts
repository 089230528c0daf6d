// Asks where the previewed package goes, and says how that went.
import { type ClewPreview, type ClewRequest, operations } from "@schema/clew";
import { Modal, Notice } from "obsidian";

import type Wikiwright from "../../main";
import { hasCode, messageOf } from "../../sidecar/errors";
import { addButton } from "../../ui/buttons";
import { renderBanner } from "../../ui/states";
import { count } from "../../ui/text";

const WAYS = {
  save: { title: "Save Clew package", field: "File", button: "Save" },
  send: { title: "Send to Clew", field: "Address", button: "Send" },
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
    const { title, field, button } = WAYS[this.way];
    const { report, digest, file, address } = this.preview;
    const isSave = this.way === "save";
    this.setTitle(title);
    this.modalEl.addClass("wikiwright-modal");
    const el = this.contentEl.createDiv("wikiwright-stack");
    const what = `“${report.settings.title}” has ${count(report.topics, "topic")} and ${count(report.edges, "edge")}.`;
    el.createDiv({ text: `${what} ${isSave ? "Import the file in Clew." : "Clew adds it as a new graph."}` });
    const to = el.createEl("input", { type: "text", value: isSave ? file : address, cls: "wikiwright-clew-wide", attr: { "aria-label": field } });
    const trouble = el.createDiv();
    let isBusy = false;
    let mayReplace = false;
    const offerReplacing = (isOffered: boolean) => {
      mayReplace = isOffered;
      submit.setText(isOffered ? "Replace" : button);
      trouble.empty();
    };
    const run = async () => {
      if (isBusy) return;
      isBusy = true;
      submit.setAttr("aria-disabled", true); // A disabled button would lose the focus.
      trouble.empty();
      const { sidecar } = this.plugin;
      const params = { request: this.request, digest: digest ?? "", to: to.value.trim() };
      try {
        const done = await (isSave ? sidecar.call(operations.clewSave, { ...params, replace: mayReplace }) : sidecar.call(operations.clewSend, params));
        new Notice(isSave ? `Saved ${done.to}.` : `“${report.settings.title}” is now in Clew.`);
        this.close();
      } catch (error) {
        offerReplacing(hasCode(error, "exists") && params.to === to.value.trim());
        if (mayReplace) renderBanner(trouble, "warning", `${messageOf(error)} Replace it, or type another name?`);
        else renderBanner(trouble, "error", messageOf(error));
        isBusy = false;
        submit.setAttr("aria-disabled", false);
      }
    };
    to.addEventListener("input", () => offerReplacing(false));
    const buttons = el.createDiv("wikiwright-buttons");
    const submit = addButton(buttons, { text: button, primary: true, run });
    addButton(buttons, { text: "Cancel", run: () => this.close() });
    to.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && !event.repeat && void run());
    to.focus();
  }
}
