import { operations as history } from "@schema/history";
import { operations, type ReviewItem, type ReviewParams } from "@schema/review";

import { messageOf } from "../../sidecar/errors";
import type { Applied } from "../../sidecar/protocol";
import { type Action, addButton, addButtons } from "../../ui/buttons";
import { openAt } from "../../ui/open";
import { Panel, revealPanel } from "../../ui/panel";
import { openPlanModal } from "../../ui/plan-modal";
import { renderBanner, renderBusy, renderEmpty, renderError } from "../../ui/states";
import { count } from "../../ui/text";
import { CONTRADICTIONS, ContradictionsPanel } from "../contradictions/panel";
import { renderCard, VERDICT_LABELS } from "./card";
import { openMerge } from "./merge";

export const REVIEW_VIEW = "wikiwright-review";
const ITEMS_AT_ONCE = 200;
const ITEMS_FOR_MODEL = 10;

interface Given {
  item: ReviewItem;
  verdict: string;
  change: number;
}

export class ReviewPanel extends Panel {
  private loading = new AbortController();
  private kind: ReviewParams["kind"] = null;
  private items: ReviewItem[] | null = null;
  private unloaded = 0;
  private at = 0;
  private readonly given: Given[] = [];
  private readonly quotes = new Map<string, string>();
  private isWriting = false;

  getViewType(): string {
    return REVIEW_VIEW;
  }

  getDisplayText(): string {
    return "Review";
  }

  getIcon(): string {
    return "list-checks";
  }

  protected build(): void {
    this.register(() => this.loading.abort());
    this.body.tabIndex = -1;
    this.body.addEventListener("keydown", (event) => this.onKey(event));
    this.show();
  }

  async review(kind: ReviewParams["kind"] = this.kind): Promise<void> {
    this.loading.abort();
    const loading = (this.loading = new AbortController());
    const { signal } = loading;
    this.body.empty();
    const onProgress = renderBusy(this.body, "Gathering leads…", () => {
      loading.abort();
      this.show();
    });
    try {
      const queue = await this.plugin.sidecar.call(operations.kbReview, { kind, limit: ITEMS_AT_ONCE }, { signal, onProgress });
      if (signal.aborted) return;
      [this.kind, this.items, this.at] = [kind, [...queue.items, ...queue.to_act_on], 0];
      this.unloaded = queue.open - queue.items.length;
      this.show();
    } catch (error) {
      if (signal.aborted) return;
      this.body.empty();
      renderError(this.body, error, [{ text: "Try again", run: () => this.review(kind) }]);
    }
  }

  private show(error?: unknown): void {
    const { body, items } = this;
    if (body.contains(body.doc.activeElement) || !body.doc.activeElement?.closest(".cm-editor, input, textarea")) body.focus();
    body.empty();
    const el = body.createDiv("wikiwright-stack");
    if (error) renderBanner(el, "error", messageOf(error));
    else this.showLastVerdict(el);
    if (this.kind) addButton(renderBanner(el, "info", `Only leads of the kind ${this.kind}.`), { text: "Show all", run: () => this.review(null) });
    const item = items?.[this.at];
    if (!item) {
      const title = items && !this.unloaded ? "Nothing is left to review" : "What is worth a look?";
      const text = "Statements that may disagree, claims that may lack support, and pages that may have one subject.";
      return void renderEmpty(el, { icon: "list-checks", title, text, actions: [{ text: "Look for leads", primary: true, run: () => this.review() }] });
    }
    el.createDiv({ cls: "wikiwright-muted", text: `${this.at + 1} of ${count(items.length + this.unloaded, "item")}` });
    const onQuote = (quote: string) => this.quotes.set(item.id, quote);
    renderCard(this.app, el, { item, quote: this.quoteFor(item), onQuote, onVerdict: (verdict) => this.judge(item, verdict) });
    addButtons(el, [
      { text: "← Back", run: () => this.move(-1) },
      { text: "Skip →", run: () => this.move(1) },
      { text: "Ask the model", run: () => this.askModel() },
    ]);
    el.createDiv({ cls: "wikiwright-muted", text: "Keys: a number judges, arrows move, O opens the page, U undoes." });
  }

  private showLastVerdict(el: HTMLElement): void {
    const last = this.given.at(-1);
    if (!last) return;
    renderBanner(el, "success", `Recorded: ${VERDICT_LABELS[last.verdict]}.`);
    addButtons(el, [...this.stepAfter(last), { text: "Undo", run: () => this.undo() }]);
  }

  private stepAfter({ item, verdict }: Given): Action[] {
    const [a, b] = item.places;
    if (a && b && verdict === "same") return [{ text: "Merge…", primary: true, run: () => openMerge(this.plugin, [a.path, b.path]) }];
    if (a && verdict === "unsupported") return [{ text: "Open the sentence", primary: true, run: () => openAt(this.app, a) }];
    const resolve = async () => (await revealPanel(this.app, CONTRADICTIONS, ContradictionsPanel))?.showList(a?.path);
    return verdict === "conflict" ? [{ text: "Resolve", primary: true, run: resolve }] : [];
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || (event.target as HTMLElement).closest("textarea")) return;
    const item = this.items?.[this.at];
    const verdict = item?.verdicts[Number(event.key) - 1];
    const key = event.key.toLowerCase();
    if (item && verdict) void this.judge(item, verdict);
    else if (key === "arrowleft" || key === "arrowright") this.move(key === "arrowleft" ? -1 : 1);
    else if (key === "o" && item?.places[0]) void openAt(this.app, item.places[0]);
    else if (key === "u") void this.undo();
    else return;
    event.preventDefault();
  }

  private move(step: number): void {
    const length = this.items?.length || 1;
    this.at = (this.at + step + length) % length;
    this.show();
  }

  private quoteFor(item: ReviewItem): string {
    return this.quotes.get(item.id) ?? item.places[1]?.text ?? "";
  }

  private async judge(item: ReviewItem, verdict: string): Promise<void> {
    const { sidecar } = this.plugin;
    const quote = verdict === "supported" ? this.quoteFor(item) : "";
    const request = { id: item.id, verdict, quote, by: "user", pages: item.places.slice(0, 2).map(({ path }) => path) };
    const onApplied = ({ change }: Applied) => {
      this.given.push({ item, verdict, change });
      this.items = (this.items ?? []).filter((other) => other !== item);
      this.at = Math.min(this.at, Math.max(this.items.length - 1, 0));
    };
    // This verdict edits a page. The others only add a line to the ledger.
    if (verdict === "conflict") {
      const modal = openPlanModal(this.plugin, "Record a contradiction", {
        plan: (_, options) => sidecar.call(operations.kbVerdict, request, options),
        onApplied(applied) {
          onApplied(applied);
          modal.close();
        },
        onClose: () => this.show(),
      });
      return;
    }
    await this.write(async () => {
      const { plan } = await sidecar.call(operations.kbVerdict, request);
      if (plan) onApplied(await sidecar.apply(plan));
    });
  }

  private undo(): Promise<void> {
    return this.write(async () => {
      const last = this.given.at(-1);
      if (!last) return;
      const { plan } = await this.plugin.sidecar.call(history.undo, { change: last.change });
      if (plan) await this.plugin.sidecar.apply(plan);
      this.given.pop();
      this.items = (this.items ?? []).filter(({ id }) => id !== last.item.id);
      this.items.splice(this.at, 0, last.item);
    });
  }

  private async write(work: () => Promise<void>): Promise<void> {
    if (this.isWriting) return;
    this.isWriting = true;
    const error = await work().catch((thrown: unknown) => thrown);
    this.isWriting = false;
    this.show(error);
  }

  private askModel(): void {
    openPlanModal(this.plugin, `Let the model judge ${ITEMS_FOR_MODEL} items`, {
      plan: (_, options) => this.plugin.sidecar.call(operations.kbReviewByModel, { kind: this.kind, limit: ITEMS_FOR_MODEL }, options),
      nothingText: "The model gave no verdict that could be checked",
      onApplied: () => void this.review(),
      onUndone: () => void this.review(),
    });
  }
}
