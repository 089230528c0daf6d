import { operations, type PageHealth, type WikiHealth } from "@schema/status";

import { addButtons, onActivate } from "../../ui/buttons";
import { addFileLink } from "../../ui/open";
import { Panel, revealPanel } from "../../ui/panel";
import { renderBusy, renderEmpty, renderError } from "../../ui/states";
import { count } from "../../ui/text";
import { CONTRADICTIONS, ContradictionsPanel } from "../contradictions/panel";
import { PROBLEMS, ProblemsPanel } from "../problems/panel";
import { Sources } from "../sources/sources";
import { REVIEW_VIEW, ReviewPanel } from "./panel";

export const HEALTH_VIEW = "wikiwright-health";
const FINDINGS = { broken_links: "Broken links", contradictions: "Contradictions", claims_that_differ: "Claims that differ", duplicates: "Duplicates" };
type Finding = keyof typeof FINDINGS;
const KINDS = Object.keys(FINDINGS) as Finding[];

export class HealthPanel extends Panel {
  private measuring = new AbortController();

  getViewType(): string {
    return HEALTH_VIEW;
  }

  getDisplayText(): string {
    return "Wiki health";
  }

  getIcon(): string {
    return "heart-pulse";
  }

  protected build(): void {
    this.register(() => this.measuring.abort());
    this.showStart();
  }

  async measure(): Promise<void> {
    this.measuring.abort();
    const measuring = (this.measuring = new AbortController());
    const { signal } = measuring;
    this.body.empty();
    const onProgress = renderBusy(this.body, "Reading the wiki…", () => {
      measuring.abort();
      this.showStart();
    });
    try {
      const health = await this.plugin.sidecar.call(operations.kbStatus, {}, { signal, onProgress });
      if (!signal.aborted) this.show(health);
    } catch (error) {
      if (signal.aborted) return;
      this.body.empty();
      renderError(this.body, error, [{ text: "Try again", run: () => this.measure() }]);
    }
  }

  private showStart(): void {
    this.body.empty();
    const actions = [{ text: "Measure", primary: true, run: () => this.measure() }];
    renderEmpty(this.body, { icon: "heart-pulse", title: "How is your wiki?", text: "It changes nothing.", actions });
  }

  private show(health: WikiHealth): void {
    const { app } = this;
    const { found, differs, unsure } = health.claims;
    const review = (kind: "support" | "duplicate" | null) => async () => (await revealPanel(app, REVIEW_VIEW, ReviewPanel))?.review(kind);
    const figures: [number, string, () => unknown][] = [
      [health.broken_links, `broken of ${count(health.links, "link")}`, () => revealPanel(app, PROBLEMS, ProblemsPanel)],
      [health.contradictions, "open contradictions", async () => (await revealPanel(app, CONTRADICTIONS, ContradictionsPanel))?.showList()],
      [found, `of ${count(found + differs + unsure, "checked claim")} found in their sources`, review("support")],
      [health.duplicates, "duplicate pairs", review("duplicate")],
      [health.pending, "pending sources", () => new Sources(this.plugin).ingest()],
      [health.to_review, "left to review", review(null)],
    ];
    this.body.empty();
    const el = this.body.createDiv("wikiwright-stack");
    el.createDiv({ cls: "wikiwright-heading", text: count(health.pages, "page") });
    const grid = el.createDiv("wikiwright-health-figures");
    for (const [figure, text, open] of figures) {
      const tile = grid.createDiv("wikiwright-card");
      tile.createDiv({ cls: "wikiwright-health-figure", text: figure.toLocaleString("en") });
      tile.createDiv({ cls: "wikiwright-muted", text });
      onActivate(tile, "button", open);
    }
    if (health.worst.length) this.showWorst(el, health.worst);
    addButtons(el, [{ text: "Measure again", run: () => this.measure() }]);
  }

  private showWorst(el: HTMLElement, pages: PageHealth[]): void {
    const total = (page: PageHealth) => KINDS.reduce((sum, kind) => sum + page[kind], 0);
    const most = Math.max(...pages.map(total));
    el.createDiv({ cls: "wikiwright-heading", text: "The pages with the most findings" });
    const legend = el.createDiv("wikiwright-health-legend wikiwright-muted");
    for (const kind of KINDS) legend.createSpan({ text: FINDINGS[kind], attr: { "data-finding": kind } });
    for (const page of pages) {
      const row = el.createDiv();
      addFileLink(this.app, row, page);
      row.createSpan({ cls: "wikiwright-muted", text: ` ${total(page)}` });
      const bar = row.createDiv("wikiwright-health-bar");
      for (const kind of KINDS.filter((each) => page[each])) {
        const part = bar.createDiv({ attr: { "data-finding": kind, "aria-label": `${FINDINGS[kind]}: ${page[kind]}` } });
        part.style.width = `${(100 * page[kind]) / most}%`;
      }
    }
  }
}
