// Asks for a source that is not in the vault.
import type { PendingSource } from "@schema/ingest";
import type { DropRequest } from "@schema/sources";
import { type App, arrayBufferToBase64, Modal, Notice } from "obsidian";

import { addButton } from "../../ui/buttons";
import { noticeError } from "../../ui/states";

const ADDRESS = /^https?:\/\/\S+$/i;
/** The sidecar's limit, checked here too because a larger message would not reach it. */
const LIMIT_MIB = 64;

export const DROPPABLE = ["md", "markdown", "txt", "html", "htm", "pdf", "docx", "epub"];

/** What the user has typed. The form keeps it up to date, so that it outlives a Cancel. */
export interface Typed {
  text: string;
  title: string;
}

export class SourceModal extends Modal {
  /** `waiting` is a source that could not be read, and gets this text. */
  constructor(
    app: App,
    private readonly typed: Typed,
    private readonly onSubmit: (request: DropRequest) => void,
    private readonly waiting?: Pick<PendingSource, "path" | "title">,
  ) {
    super(app);
  }

  override onOpen(): void {
    this.setTitle(this.waiting ? `Supply the text of ${this.waiting.title}` : "Drop a source");
    this.modalEl.addClass("wikiwright-modal");
    const el = this.contentEl.createDiv("wikiwright-stack wikiwright-source-form");
    const attr = { placeholder: "Paste a web address, or the text itself", "aria-label": "Web address or text" };
    const box = el.createEl("textarea", { cls: "wikiwright-text-box", attr });
    const title = el.createEl("input", { type: "text", attr: { placeholder: "Title (optional)", "aria-label": "Title" } });
    const chooser = el.createEl("input", { type: "file", attr: { accept: DROPPABLE.map((ending) => `.${ending}`).join(), hidden: "" } });

    const submit = (source: DropRequest) => {
      this.close();
      this.onSubmit({ ...source, title: title.value.trim(), into: this.waiting?.path });
    };
    const submitText = () => submit(ADDRESS.test(box.value.trim()) ? { url: box.value.trim() } : { text: box.value });
    const submitFile = async (file?: File) => {
      if (file && file.size > LIMIT_MIB * 2 ** 20) new Notice(`${file.name} is larger than the limit of ${LIMIT_MIB} MiB.`);
      else if (file) submit({ name: file.name, data: arrayBufferToBase64(await file.arrayBuffer()) });
    };

    const buttons = el.createDiv("wikiwright-buttons");
    const next = addButton(buttons, { text: "Continue", primary: true, run: submitText });
    addButton(buttons, { text: "Choose a file…", run: () => chooser.click() });
    addButton(buttons, { text: "Cancel", run: () => this.close() });
    [box.value, title.value] = [this.typed.text, this.typed.title];
    next.disabled = !box.value.trim();
    el.addEventListener("input", () => {
      Object.assign(this.typed, { text: box.value, title: title.value });
      next.disabled = !box.value.trim();
    });
    chooser.addEventListener("change", () => void submitFile(chooser.files?.[0]).catch(noticeError));
    box.focus();
  }
}
