import { type DisputedFact, operations, type ScanResult } from "@schema/scan";

import { addIconButton } from "../../ui/buttons";
import { Panel } from "../../ui/panel";
import { renderBanner, renderBusy, renderEmpty, renderError } from "../../ui/states";
import { count } from "../../ui/text";
import { renderPlace } from "../review/card";
import { renderFact } from "./fact";

export const SCAN_VIEW = "wikiwright-scan";
const FACTS_AT_ONCE = 30;
const LEADS = 10;

/** Scans only when asked: with a model, a scan takes a while and may cost money. */
export class ScanPanel extends Panel {
  private scanning = new AbortController();
  private result: ScanResult | null = null;
  private readonly dismissed = new Set<DisputedFact>();
  private shown = FACTS_AT_ONCE;
  private isStale = false;

  getViewType(): string {
    return SCAN_VIEW;
  }

  getDisplayText(): string {
    return "Scan for contradictions";
  }

  getIcon(): string {
    return "scan-search";
  }

  protected build(): void {
    this.register(() => this.scanning.abort());
    this.register(this.plugin.sidecar.changed.subscribe(() => this.markStale()));
    this.show();
  }

  async scan(): Promise<void> {
    this.scanning.abort();
    const scanning = (this.scanning = new AbortController());
    const { signal } = scanning;
    this.body.empty();
    const onProgress = renderBusy(this.body, "Scanning…", () => {
      scanning.abort();
      this.show();
    });
    try {
      const result = await this.plugin.sidecar.call(operations.kbScan, { leads: LEADS }, { signal, onProgress });
      if (signal.aborted) return;
      [this.result, this.shown, this.isStale] = [result, FACTS_AT_ONCE, false];
      this.dismissed.clear();
      this.show();
    } catch (error) {
      if (signal.aborted) return;
      this.body.empty();
      renderError(this.body, error, [{ text: "Try again", run: () => this.scan() }]);
    }
  }

  private markStale(): void {
    this.isStale = true;
    this.body.findAll(".wikiwright-scan-stale").forEach((el) => el.show());
  }

  private show(): void {
    const { body, result } = this;
    body.empty();
    if (!result) {
      const text = "Finds pages that disagree about a number, a date, a name or a plain fact. It changes nothing.";
      const actions = [{ text: "Scan", primary: true, run: () => this.scan() }];
      return void renderEmpty(body, { icon: "scan-search", title: "Do your pages agree?", text, actions });
    }
    const el = body.createDiv("wikiwright-stack");
    const facts = result.facts.filter((fact) => !this.dismissed.has(fact));
    if (facts.length) this.showHeader(el, result, facts.length);
    for (const notice of result.notices) renderBanner(el, "warning", notice);
    this.showLeads(el, result);
    if (!facts.length) {
      const actions = [{ text: "Scan again", run: () => this.scan() }];
      return void renderEmpty(el, { icon: "circle-check", title: "No contradictions found", text: this.extent(result), actions });
    }
    for (const fact of facts.slice(0, this.shown)) {
      renderFact(this.plugin, el, fact, (isDismissed) => {
        if (isDismissed) this.dismissed.add(fact);
        else this.dismissed.delete(fact);
        this.showInPlace();
      });
    }
    if (facts.length <= this.shown) return;
    el.createEl("button", { text: `Show more (${count(facts.length - this.shown, "fact")})` }).addEventListener("click", () => {
      this.shown += FACTS_AT_ONCE;
      this.showInPlace();
    });
  }

  private showLeads(el: HTMLElement, { leads = [] }: ScanResult): void {
    const doubtful = leads.filter((lead) => !lead.is_finding);
    if (!doubtful.length) return;
    const list = el.createEl("details");
    list.createEl("summary", { text: `${count(doubtful.length, "pair")} that may disagree` });
    const fill = () => {
      const stack = list.createDiv("wikiwright-stack");
      for (const { a, b } of doubtful) {
        const card = stack.createDiv("wikiwright-card wikiwright-stack");
        for (const side of [a, b]) renderPlace(this.app, card, side);
      }
    };
    list.addEventListener("toggle", fill, { once: true });
  }

  private showInPlace(): void {
    const { scrollTop } = this.body;
    this.show();
    this.body.scrollTop = scrollTop;
  }

  private showHeader(el: HTMLElement, result: ScanResult, facts: number): void {
    const header = el.createDiv("wikiwright-scan-row");
    const titles = header.createDiv();
    titles.createDiv({ cls: "wikiwright-heading", text: count(facts, "disputed fact") });
    titles.createDiv({ cls: "wikiwright-muted", text: this.extent(result) });
    titles.createDiv({ cls: ["wikiwright-muted", "wikiwright-scan-stale"], text: "Notes have changed since this scan." }).toggle(this.isStale);
    addIconButton(header, "refresh-cw", { text: "Scan again", run: () => this.scan() });
  }

  private extent({ statements, notes, dismissed }: ScanResult): string {
    const hidden = dismissed + this.dismissed.size;
    return `${count(statements, "statement")} in ${count(notes, "note")}${hidden ? `, ${hidden} dismissed` : ""}.`;
  }
}
