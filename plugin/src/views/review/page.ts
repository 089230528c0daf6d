import { operations as history } from "@schema/history";
import { operations, type ReviewItem, type ReviewParams } from "@schema/review";
import { DropdownComponent } from "obsidian";

import { messageOf } from "../../sidecar/errors";
import type { Applied } from "../../sidecar/protocol";
import { type Action, addButtons, addIconButton } from "../../ui/buttons";
import { KEEPS_KEYS, openAt, showAt } from "../../ui/open";
import { PanelPage } from "../../ui/page";
import { openPlanModal } from "../../ui/plan-modal";
import { renderBanner, renderEmpty } from "../../ui/states";
import { count } from "../../ui/text";
import { CONTRADICTIONS, type ContradictionsPage } from "../contradictions/page";
import { renderCard, VERDICT_LABELS } from "./card";
import { openMerge } from "./merge";

export const REVIEW = "review";
const KINDS = { "": "Findings and claims", conflict: "Statements that may disagree", support: "Claims that may lack support", duplicate: "Pages that may be duplicates" };
const ITEMS_AT_ONCE = 200;
const ITEMS_FOR_MODEL = 10;

interface Given {
  item: ReviewItem;
  verdict: string;
  change: number;
  isMerged?: boolean;
}

export class ReviewPage extends PanelPage {
  private kind: ReviewParams["kind"] = null;
  private items: ReviewItem[] | null = null;
  private unloaded = 0;
  private notices: string[] = [];
  private at = 0;
  private drawn: ReviewItem["id"] | undefined;
  /** The sidecar gives only the best leads, so judging them all may bring up more. */
  private wasEmpty = false;
  private readonly given: Given[] = [];
  private readonly quotes = new Map<string, string>();
  private isWriting = false;
  /** The notes that were edited since the leads were gathered. */
  private readonly edited = new Set<string>();

  begin(): void {
    if (!this.isBusy && (!this.items || this.kind === "duplicate")) void this.review(null);
  }

  showDuplicates(): void {
    if (this.isBusy || this.kind !== "duplicate") void this.review("duplicate");
  }

  /** The item in sight stays there, if it is still open. */
  review(kind: ReviewParams["kind"] = this.kind): Promise<void> {
    return this.call(
      "Gathering leads…",
      (options) => this.plugin.sidecar.call(operations.kbReview, { kind, limit: ITEMS_AT_ONCE }, options),
      (queue) => {
        const current = this.items?.[this.at]?.id;
        [this.kind, this.items, this.unloaded] = [kind, [...queue.items, ...queue.to_act_on], queue.open - queue.items.length];
        this.at = Math.max(this.items.findIndex(({ id }) => id === current), 0);
        this.wasEmpty = !this.items.length;
        this.notices = queue.notices;
        this.edited.clear();
        this.show();
      },
    );
  }

  protected build(): void {
    this.el.addClass(KEEPS_KEYS);
    this.el.addEventListener("keydown", (event) => this.onKey(event));
    this.show();
  }

  protected onEdited(paths: string[]): void {
    for (const path of paths) this.edited.add(path);
    this.markStale();
  }

  private markStale(): void {
    this.el.toggleClass("is-stale", this.items?.[this.at]?.places.some(({ path }) => this.edited.has(path)) ?? false);
  }

  private show(error?: unknown): void {
    this.redraw((el) => this.render(el, error));
    const id = this.items?.[this.at]?.id;
    if (id !== this.drawn || error) this.body.scrollTop = 0;
    this.drawn = id;
    if (this.items && !this.kind) this.plugin.panel.report({ to_review: this.items.filter(({ judged }) => !judged).length + this.unloaded });
    this.markStale();
  }

  private render(el: HTMLElement, error: unknown): void {
    const { items } = this;
    if (items) this.renderKinds(el);
    for (const notice of this.notices) renderBanner(el, "warning", notice);
    if (error) renderBanner(el, "error", messageOf(error));
    else this.showLastVerdict(el);
    const item = items?.[this.at];
    if (!item) return this.renderNoLead(el);
    const findings = items.filter(({ is_finding }) => is_finding).length;
    const sure = findings ? `, ${count(findings, "finding")} first` : "";
    el.createDiv({ cls: "wikiwright-muted", text: `${this.at + 1} of ${count(items.length + this.unloaded, "item")}${sure}` });
    el.createDiv({ cls: "wikiwright-stale", text: "A page of this lead has changed since it was found." });
    const onQuote = (quote: string) => this.quotes.set(item.id, quote);
    renderCard(this.app, el, { item, quote: this.quoteFor(item), onQuote, onVerdict: (verdict) => this.judge(item, verdict) });
    addButtons(el, [
      { text: "← Previous", run: () => this.move(-1) },
      { text: "Skip →", run: () => this.move(1) },
      { text: "Ask the model", run: () => this.askModel() },
    ]);
    el.createDiv({ cls: "wikiwright-muted", text: "Keys: a number judges, arrows move, O shows the page, U undoes." });
  }

  private renderNoLead(el: HTMLElement): void {
    const { items, kind, wasEmpty } = this;
    const none = kind ? `No ${KINDS[kind].toLowerCase()}` : "Nothing is left to review";
    const title = !items ? "What is worth a look?" : wasEmpty ? none : "You have judged all of these";
    const text = items ? undefined : "Statements that may disagree, claims that may lack support, and pages that may have one subject.";
    const look = { text: items ? "Look for more" : "Look for leads", primary: true, run: () => this.review() };
    const others = { text: "Show findings and claims", run: () => this.review(null) };
    renderEmpty(el, { icon: "list-checks", title, text, actions: [...(wasEmpty ? [] : [look]), ...(kind ? [others] : [])] });
  }

  private renderKinds(el: HTMLElement): void {
    const row = el.createDiv("wikiwright-head");
    const menu = new DropdownComponent(row).addOptions(KINDS).setValue(this.kind ?? "");
    menu.selectEl.setAttr("aria-label", "Kind of lead");
    menu.onChange(async (kind) => {
      await this.review((kind || null) as ReviewParams["kind"]);
      if (!this.isBusy) menu.setValue(this.kind ?? ""); // It may have been cancelled.
    });
    addIconButton(row, "refresh-cw", { text: "Look again", run: () => this.review() });
  }

  private showLastVerdict(el: HTMLElement): void {
    const last = this.given.at(-1);
    if (!last) return;
    if (last.isMerged) return void renderBanner(el, "success", "The two pages are merged.");
    renderBanner(el, "success", `Recorded: ${VERDICT_LABELS[last.verdict]}.`);
    addButtons(el, [...this.stepAfter(last), { text: "Undo", run: () => this.undo() }]);
  }

  private stepAfter(given: Given): Action[] {
    const { item, verdict } = given;
    const [a, b] = item.places;
    const onMerged = (isMerged: boolean) => {
      given.isMerged = isMerged;
      void this.review(); // Other leads name the page that went.
    };
    if (a && b && verdict === "same") return [{ text: "Merge…", primary: true, run: () => openMerge(this.plugin, [a.path, b.path], onMerged) }];
    if (a && verdict === "unsupported") return [{ text: "Open the sentence", primary: true, run: () => openAt(this.app, a) }];
    const resolve = async () => ((await this.plugin.panel.open(CONTRADICTIONS)) as ContradictionsPage).showList(a?.path);
    return verdict === "conflict" ? [{ text: "Resolve", primary: true, run: resolve }] : [];
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || (event.target as HTMLElement).closest("textarea, select")) return;
    if (this.isBusy || !this.body.isShown()) return;
    const item = this.items?.[this.at];
    const verdict = item?.verdicts[Number(event.key) - 1];
    const key = event.key.toLowerCase();
    if (item && verdict) void this.judge(item, verdict);
    else if (key === "arrowleft" || key === "arrowright") this.move(key === "arrowleft" ? -1 : 1);
    else if (key === "o" && item?.places[0]) void showAt(this.app, item.places[0]);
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
    const onApplied = (applied?: Applied) => {
      if (applied) this.given.push({ item, verdict, change: applied.change });
      this.items = (this.items ?? []).filter((other) => other !== item);
      this.at = Math.min(this.at, Math.max(this.items.length - 1, 0));
    };
    if (this.isWriting) return;
    this.el.focus(); // The next item's buttons mean something else.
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
      onApplied(plan ? await sidecar.apply(plan) : undefined); // With no plan, it is on record already.
    });
  }

  private undo(): Promise<void> {
    return this.write(async () => {
      const last = this.given.at(-1);
      if (!last || last.isMerged) return;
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
