import { type Contradiction, operations, type ResolveReport } from "@schema/resolve";

import type Wikiwright from "../../main";
import { hasCode } from "../../sidecar/errors";
import { PanelPage } from "../../ui/page";
import { PlanFlow } from "../../ui/plan-flow";
import { renderBanner } from "../../ui/states";
import { renderEntry } from "./entry";
import { renderList } from "./list";
import { renderKeepCited, renderReport } from "./report";
import type { ContradictionStore } from "./store";

export const CONTRADICTIONS = "contradictions";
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
export class ContradictionsPage extends PanelPage {
  private flow: PlanFlow<ResolveReport> | null = null;
  /** The digest of the entry that `flow` settles. */
  private shown = "";
  /** What was typed for each entry, kept until it is settled or cancelled. */
  private readonly drafts = new Map<string, Map<string, string>>();
  private page: string | null = null;
  private warning = "";

  constructor(
    plugin: Wikiwright,
    private readonly store: ContradictionStore,
  ) {
    super(plugin);
  }

  /** True while leaving would lose what the user has answered or typed. */
  get isDeciding(): boolean {
    return ["questions", "preview", "busy"].includes(this.flow?.el.dataset.step ?? "");
  }

  showList(page: string | null = null, warning = ""): void {
    [this.page, this.warning] = [page, warning];
    const [hasFocus, wasOnEntry] = [this.el.matches(":focus-within"), this.flow !== null];
    this.drawList();
    if (wasOnEntry) this.body.scrollTop = 0;
    const cards = this.body.findAll(".wikiwright-entry");
    if (hasFocus) (cards.find(({ dataset }) => dataset.key === this.shown) ?? cards[0])?.focus();
  }

  showEntry(entry: Contradiction, warning?: string): void {
    if (entry.digest === this.shown && this.isDeciding) return this.flow?.el.find("textarea, input, button")?.focus();
    const typed = this.drafts.get(warning ? this.shown : entry.digest);
    this.drafts.set((this.shown = entry.digest), typed ?? new Map<string, string>());
    this.flow?.dispose();
    this.body.empty();
    const el = this.body.createDiv("wikiwright-stack");
    if (warning) renderBanner(el, "warning", warning);
    renderEntry(this.plugin, el, entry, () => this.showList());
    this.flow = this.flowFor(entry, el.createDiv());
    this.flow.el.focus({ preventScroll: true });
    void this.flow.start();
  }

  protected build(): void {
    this.register(this.store.changed.subscribe(() => this.whenShown(() => this.flow ?? this.drawList())));
    this.register(() => this.flow?.dispose());
    this.drawList();
  }

  private drawList(): void {
    this.flow?.dispose();
    this.flow = null;
    this.redraw((el) => {
      if (this.warning) renderBanner(el, "warning", this.warning);
      renderList(this.app, el, this.store, { page: this.page, clear: () => this.showList() }, (entry) => this.showEntry(entry));
    });
  }

  private flowFor(entry: Contradiction, el: HTMLElement): PlanFlow<ResolveReport> {
    const request = {
      page: entry.page,
      entry: entry.entry,
      digest: entry.digest,
      attended: true,
      choose_passages: false,
      keep_cited: false,
    };
    const known = new Set(this.store.on(entry.page).map(({ digest }) => digest));
    const chooseOthers = () => {
      request.choose_passages = true;
      void flow.start();
    };
    const flow: PlanFlow<ResolveReport> = new PlanFlow(this.plugin.sidecar, el, {
      plan: ({ answers, drafts }, options) =>
        this.plugin.sidecar.call(operations.resolve, { ...request, answers, drafts }, options),
      questionActions: (questions) =>
        !request.choose_passages && questions.some(({ id }) => id.startsWith("wording-"))
          ? [{ text: "Other passages", run: chooseOthers }]
          : [],
      shortcuts: (questions) => (questions.some(({ id }) => id === "decision") ? OUTCOMES : []),
      drafts: this.drafts.get(entry.digest),
      renderPreview: (preview, report) =>
        renderKeepCited(preview, report, request.keep_cited, (isKept) => {
          request.keep_cited = isKept;
          void flow.refresh();
        }),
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
