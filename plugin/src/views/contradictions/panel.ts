import { type Contradiction, operations, type ResolveReport } from "@schema/resolve";
import type { WorkspaceLeaf } from "obsidian";

import type Wikiwright from "../../main";
import { hasCode } from "../../sidecar/errors";
import { Panel } from "../../ui/panel";
import { PlanFlow } from "../../ui/plan-flow";
import { renderBanner } from "../../ui/states";
import { renderEntry } from "./entry";
import { renderList } from "./list";
import { renderReport } from "./report";
import type { ContradictionStore } from "./store";

export const CONTRADICTIONS = "wikiwright-contradictions";
const CHANGED = "This entry changed while you were deciding, so nothing was written. This is how it reads now.";
const GONE = "That entry is no longer open. Nothing was written.";
const OUTCOMES = Object.entries({
  existing: "Existing claim stands",
  new: "New claim wins",
  both: "Both hold",
  neither: "Neither holds",
  outdated: "Outdated",
  dispute: "Standing dispute",
}).map(([value, text]) => ({ id: "winner", value, text }));

/** Shows either the list, or one entry with the dialogue that settles it. */
export class ContradictionsPanel extends Panel {
  private flow: PlanFlow<ResolveReport> | null = null;
  /** The digest of the entry that `flow` settles. */
  private shown = "";
  /** What was typed for each entry, kept until it is settled or cancelled. */
  private readonly drafts = new Map<string, Map<string, string>>();
  private page: string | null = null;
  private warning = "";

  constructor(
    leaf: WorkspaceLeaf,
    plugin: Wikiwright,
    private readonly store: ContradictionStore,
  ) {
    super(leaf, plugin);
  }

  getViewType(): string {
    return CONTRADICTIONS;
  }

  getDisplayText(): string {
    return "Contradictions";
  }

  getIcon(): string {
    return "scale";
  }

  /** True while leaving would lose what the user has answered or typed. */
  get isDeciding(): boolean {
    return ["questions", "preview", "busy"].includes(this.flow?.el.dataset.step ?? "");
  }

  showList(page: string | null = null, warning = ""): void {
    [this.page, this.warning] = [page, warning];
    this.drawList();
    this.body.find(".wikiwright-entry")?.focus();
  }

  showEntry(entry: Contradiction, warning?: string): void {
    if (entry.digest === this.shown && this.isDeciding) return this.flow?.el.find("textarea, input, button")?.focus();
    const typed = this.drafts.get(warning ? this.shown : entry.digest);
    this.drafts.set((this.shown = entry.digest), typed ?? new Map<string, string>());
    const el = this.clear();
    if (warning) renderBanner(el, "warning", warning);
    renderEntry(this.plugin, el, entry, () => this.showList());
    this.flow = this.flowFor(entry, el.createDiv());
    this.flow.el.focus({ preventScroll: true });
    void this.flow.start();
  }

  protected build(): void {
    this.register(this.store.changed.subscribe(() => this.flow ?? this.drawList()));
    this.register(() => this.flow?.dispose());
    this.drawList();
  }

  private clear(): HTMLElement {
    this.flow?.dispose();
    this.flow = null;
    this.body.empty();
    return this.body.createDiv("wikiwright-stack wikiwright-contradictions");
  }

  private drawList(): void {
    const { scrollTop } = this.body;
    const hadFocus = this.body.contains(this.body.doc.activeElement);
    const focused = this.body.find(".wikiwright-entry:focus")?.dataset.digest;
    const el = this.clear();
    if (this.warning) renderBanner(el, "warning", this.warning);
    renderList(this.app, el, this.store, { page: this.page, clear: () => this.showList() }, (entry) => this.showEntry(entry));
    this.body.scrollTop = scrollTop;
    const cards = el.findAll(".wikiwright-entry");
    if (hadFocus) (cards.find((card) => card.dataset.digest === focused) ?? cards[0])?.focus();
  }

  private flowFor(entry: Contradiction, el: HTMLElement): PlanFlow<ResolveReport> {
    const request = {
      page: entry.page,
      entry: entry.entry,
      digest: entry.digest,
      attended: true,
      choose_passages: false,
    };
    const known = new Set(this.store.on(entry.page).map(({ digest }) => digest));
    const chooseOthers = () => {
      request.choose_passages = true;
      void flow.start();
    };
    const flow: PlanFlow<ResolveReport> = new PlanFlow(this.plugin.sidecar, el, {
      plan: ({ answers }, options) => this.plugin.sidecar.call(operations.resolve, { ...request, answers }, options),
      questionActions: (questions) =>
        !request.choose_passages && questions.some(({ id }) => id.startsWith("wording-"))
          ? [{ text: "Other passages", run: chooseOthers }]
          : [],
      shortcuts: (questions) => (questions.some(({ id }) => id === "decision") ? OUTCOMES : []),
      drafts: this.drafts.get(entry.digest),
      renderPreview: (preview, report) => report.warnings.forEach((text) => renderBanner(preview, "warning", text)),
      renderReport: (done, report) => renderReport(this.app, done, report),
      onApplied: () => void this.store.refresh(),
      onClose: () => {
        this.drafts.delete(entry.digest);
        this.showList();
      },
      onError: (error) => {
        if (hasCode(error, "entry-changed")) void this.showAfresh(entry.page, known, flow);
        return hasCode(error, "entry-changed");
      },
      busyText: "Reading the page…",
    });
    return flow;
  }

  /** The entry's new form is the one entry on its page that was not there before. */
  private async showAfresh(page: string, known: Set<string>, flow: PlanFlow<ResolveReport>): Promise<void> {
    // As saved: the page's editor may not have been reloaded yet.
    const saved = await this.plugin.sidecar.call(operations.contradictions, { page, as_saved: true }).catch(() => null);
    await this.store.refresh();
    if (this.flow !== flow) return;
    const changed = saved?.contradictions.filter(({ digest }) => !known.has(digest)) ?? [];
    const [now] = changed;
    if (now && changed.length === 1) this.showEntry(now, CHANGED);
    else this.showList(null, GONE);
  }
}
