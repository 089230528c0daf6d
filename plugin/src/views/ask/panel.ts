import { type WikiAnswer, operations, type Quote } from "@schema/ask";
import { Component, Notice, type PaneType } from "obsidian";

import { hasCode } from "../../sidecar/errors";
import { type Action, addButton, addButtons } from "../../ui/buttons";
import { addFileLink, openAt } from "../../ui/open";
import { Panel } from "../../ui/panel";
import { openPlanModal } from "../../ui/plan-modal";
import { noticeError, renderBusy, renderEmpty, renderError } from "../../ui/states";
import { renderAnswer, renderMessage } from "./answer";

export const ASK_VIEW = "wikiwright-ask";
export const RERANKER = "rerankerModel";

export class AskPanel extends Panel {
  private input!: HTMLTextAreaElement;
  private result!: HTMLElement;
  private running?: AbortController;
  private shown?: Component;

  getViewType(): string {
    return ASK_VIEW;
  }

  getDisplayText(): string {
    return "Ask the wiki";
  }

  getIcon(): string {
    return "message-circle-question";
  }

  focus(): void {
    this.input.focus();
    this.input.select();
  }

  /** `sources` is the user's answer to the gate, which holds for this one question. */
  ask(question: string, sources?: boolean): void {
    if (!question.trim()) return this.focus();
    this.input.value = question;
    this.running?.abort();
    const running = (this.running = new AbortController());
    this.result.empty();
    const onProgress = renderBusy(this.result, "Looking…", () => {
      running.abort();
      this.showWelcome();
    });
    this.plugin.sidecar.call(operations.ask, { question, sources }, { signal: running.signal, onProgress }).then(
      (answer) => {
        if (!running.signal.aborted) this.show(answer);
      },
      (error: unknown) => {
        if (running.signal.aborted || hasCode(error, "aborted")) return;
        this.result.empty();
        renderError(this.result, error, [{ text: "Try again", run: () => this.ask(question, sources) }]);
      },
    );
  }

  protected build(): void {
    const stack = this.body.createDiv("wikiwright-stack");
    const form = stack.createDiv("wikiwright-ask-form");
    this.input = form.createEl("textarea", { placeholder: "Ask a question…", attr: { rows: 2, dir: "auto", "aria-label": "Question" } });
    this.input.addEventListener("keydown", (event) => {
      // In an input method for Chinese or Japanese, Enter only confirms a word.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.ask(this.input.value);
    });
    addButton(form, { text: "Ask", primary: true, run: () => this.ask(this.input.value) });
    this.result = stack.createDiv({ cls: ["wikiwright-stack", "wikiwright-ask-result"], attr: { "aria-live": "polite" } });
    this.register(() => this.running?.abort());
    this.showWelcome();
  }

  private showWelcome(): void {
    this.result.empty();
    const text = "Answers are quoted from your pages. Select a citation to open the passage.";
    renderEmpty(this.result, { icon: this.getIcon(), title: "Ask the wiki", text });
  }

  private show(answer: WikiAnswer): void {
    this.result.empty();
    renderMessage(this.result, answer);
    if (answer.can_rerank && !this.plugin.device.flag(RERANKER)) this.offerReranker(answer);
    if (answer.gate.wanted && !answer.gate.granted) this.showGate(answer);
    if (this.shown) this.removeChild(this.shown);
    const owner = (this.shown = this.addChild(new Component()));
    const open = (quote: Quote, newLeaf: PaneType | boolean) => void this.openQuote(quote, newLeaf).catch(noticeError);
    renderAnswer({ app: this.app, owner, ask: (topic) => this.ask(topic), open }, this.result, answer);
    const actions: Action[] = [{ text: "Copy", run: () => copy(answer.markdown).catch(noticeError) }];
    if (answer.can_file) actions.unshift({ text: "File as a page", run: () => this.file(answer) });
    if (answer.status === "answered") addButtons(this.result, actions);
  }

  private async openQuote(quote: Quote, newLeaf: PaneType | boolean): Promise<void> {
    const { path, line, column, end_line, end_column } = await this.plugin.sidecar.call(operations.findQuote, { quote });
    if (line && column && end_line && end_column) return openAt(this.app, { path, line, column, end_line, end_column }, newLeaf);
    new Notice("The page no longer has this passage. Ask again for its present text.");
    await openAt(this.app, { path }, newLeaf);
  }

  private offerReranker({ question, gate }: WikiAnswer): void {
    const card = this.result.createDiv({ cls: ["wikiwright-card", "wikiwright-stack"] });
    card.createDiv({ text: "A local model may pick better ones. It is a 90 MB download from Hugging Face; your notes stay here." });
    const run = () => {
      this.plugin.device.set(RERANKER, true);
      this.ask(question, gate.granted || undefined);
    };
    addButtons(card, [{ text: "Turn on and ask again", run }]);
  }

  private showGate({ question, gate }: WikiAnswer): void {
    const card = this.result.createDiv({ cls: ["wikiwright-card", "wikiwright-stack", "wikiwright-ask-gate"] });
    card.createDiv({ text: `This query would benefit from source summaries because ${gate.reason}. Search them?` });
    addButtons(card, [
      { text: "Search sources", run: () => this.ask(question, true) },
      { text: "No", run: () => card.remove() },
    ]);
  }

  private file({ question, gate, quotes }: WikiAnswer): void {
    const params = { question, sources: gate.granted, quotes };
    openPlanModal(this.plugin, "File the answer", {
      plan: (_, options) => this.plugin.sidecar.call(operations.fileAnswer, params, options),
      renderReport: (el, { filed }) => addFileLink(this.app, el.createDiv({ text: "Filed as " }), { path: filed }),
      applyText: "File",
    });
  }
}

async function copy(markdown: string): Promise<void> {
  await navigator.clipboard.writeText(markdown);
  new Notice("Copied the answer with its citations.");
}
