import { type LintCount, type LintReport, operations } from "@schema/kb_lint";
import { Modal } from "obsidian";

import type Wikiwright from "../../main";
import { addFileLink } from "../../ui/open";
import { PlanFlow } from "../../ui/plan-flow";
import { renderBanner } from "../../ui/states";
import { count, nameOf } from "../../ui/text";

const SHOWN_PROBLEMS = 50;

/** A lint run's findings and its diff. Ticking a fix plans the run again with that fix in it. */
export class LintModal extends Modal {
  private readonly flow: PlanFlow<LintReport>;
  private readonly chosen = new Set<string>();
  /** Every fix offered so far: one that is chosen has no findings left to bring it back. */
  private readonly offered = new Map<string, LintCount>();

  constructor(plugin: Wikiwright) {
    super(plugin.app);
    this.setTitle("Lint the knowledge base");
    this.modalEl.addClass("wikiwright-modal");
    this.flow = new PlanFlow<LintReport>(plugin.sidecar, this.contentEl.createDiv(), {
      plan: (_, options) => plugin.sidecar.call(operations.kbLint, { fix: [...this.chosen] }, options),
      busyText: "Checking the knowledge base…",
      nothingText: "Nothing to write",
      renderPreview: (el, report) => this.renderReport(el, report, true),
      renderReport: (el, report, applied) => this.renderReport(el, report, applied === null),
      onClose: () => this.close(),
    });
  }

  onOpen(): void {
    this.flow.el.focus();
    void this.flow.start();
  }

  onClose(): void {
    this.flow.dispose();
  }

  private renderReport(el: HTMLElement, report: LintReport, canChoose: boolean): void {
    const found = report.problems.length ? count(report.problems.length, "problem") : "no problems";
    const fixed = report.fixed ? ` once ${report.fixed} ${report.fixed === 1 ? "is" : "are"} fixed` : "";
    el.createDiv({ cls: "wikiwright-heading", text: `${count(report.pages, "page")}, ${found}${canChoose ? fixed : ""}` });
    for (const note of report.notes) renderBanner(el, "warning", note);
    if (report.counts.length) {
      const tags = el.createDiv("wikiwright-lint-counts");
      for (const { label, count } of report.counts) tags.createSpan({ cls: "wikiwright-tag", text: `${label}: ${count}` });
      this.renderProblems(el, report);
    }
    for (const each of report.counts) if (each.fix && !this.offered.has(each.fix)) this.offered.set(each.fix, each);
    if (canChoose && this.offered.size) this.renderFixes(el);
  }

  private renderProblems(parent: HTMLElement, { problems }: LintReport): void {
    const list = parent.createDiv("wikiwright-lint-problems");
    for (const problem of problems.slice(0, SHOWN_PROBLEMS)) {
      const row = list.createDiv();
      const link = addFileLink(this.app, row, problem, `${nameOf(problem.path)}:${problem.line}`);
      link.addEventListener("click", () => this.close());
      row.appendText(` ${problem.message}`);
    }
    const more = problems.length - SHOWN_PROBLEMS;
    if (more > 0) list.createDiv({ cls: "wikiwright-muted", text: `The problems list has the other ${more.toLocaleString()}.` });
  }

  private renderFixes(parent: HTMLElement): void {
    const group = parent.createDiv({ cls: "wikiwright-lint-fixes", attr: { role: "group", "aria-label": "Fixes" } });
    group.createDiv({ cls: "wikiwright-muted", text: "Nothing is fixed unless you tick it." });
    for (const [code, { label, count, remedy }] of this.offered) {
      const row = group.createEl("label", { cls: "wikiwright-choice" });
      const box = row.createEl("input", { type: "checkbox" });
      row.createSpan({ text: `${label} (${count}). ${remedy}.` });
      box.checked = this.chosen.has(code);
      box.addEventListener("change", () => {
        if (!this.chosen.delete(code)) this.chosen.add(code);
        void this.flow.start();
      });
    }
  }
}
