// The export's preview. Every choice audits again, so what is shown is always what would be saved.
import { type ClewPreview, operations } from "@schema/clew";
import { type App, debounce } from "obsidian";

import { addButton, addButtons, addIconButton } from "../../ui/buttons";
import { Panel } from "../../ui/panel";
import { pick } from "../../ui/pick";
import { renderQuestions } from "../../ui/questions";
import { renderBusy, renderEmpty, renderError } from "../../ui/states";
import { count } from "../../ui/text";
import { DeliveryModal } from "./delivery-modal";
import { Draft } from "./draft";
import { renderChooser, renderErrors, renderOrphans, renderWarnings } from "./findings";
import { addDropdown, addSection, type Context } from "./parts";
import { renderPicture } from "./picture";
import { focusIn, keepingPlace } from "./place";
import { renderReshape } from "./reshape";
import { renderAudit, renderSettings, renderSummary } from "./summary";

export const CLEW_VIEW = "wikiwright-clew";
export const CLEW_ICON = "waypoints";
const SETTLE_MS = 700;

export function pickFolder(app: App, onPick: (folder: string) => void): void {
  const folders = app.vault.getAllFolders().map(({ path }) => path);
  pick(app, "Choose what to export", ["", ...folders.sort()], (path) => path || "The whole vault", onPick);
}

export class ClewPanel extends Panel {
  private draft: Draft | null = null;
  private zone = "";
  private isStale = false;
  private running?: AbortController;

  getViewType(): string {
    return CLEW_VIEW;
  }

  getDisplayText(): string {
    return "Export to Clew";
  }

  getIcon(): string {
    return CLEW_ICON;
  }

  protected build(): void {
    this.body.addClass("wikiwright-clew");
    const text = "See the graph that your notes make, then save it or send it to Clew.";
    const actions = [{ text: "Audit the vault", primary: true, run: () => this.start("") }];
    renderEmpty(this.body, { icon: CLEW_ICON, title: "Export to Clew", text, actions });
    const catchUp = debounce(() => this.onResize(), SETTLE_MS, true);
    this.register(
      this.plugin.sidecar.changed.subscribe(() => {
        this.isStale = true;
        catchUp();
      }),
    );
    this.registerDomEvent(this.body, "focusout", () => catchUp());
    this.register(() => {
      catchUp.cancel();
      this.running?.abort();
    });
  }

  /** Also called when the panel comes into sight. A form that is being filled in is left alone. */
  onResize(): void {
    if (this.isStale && this.body.isShown() && !this.body.find(":is(input, textarea, select):focus")) void this.audit();
  }

  start(folder: string): void {
    this.draft = new Draft(folder);
    this.zone = "";
    const hadFocus = this.body.matches(":focus-within");
    this.body.empty();
    if (hadFocus) focusIn(this.body);
    void this.audit();
  }

  private async audit(): Promise<void> {
    const { draft, body } = this;
    if (!draft) return;
    this.isStale = false;
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    const onProgress = body.childElementCount ? undefined : renderBusy(body, "Auditing the notes");
    body.setAttr("aria-busy", true);
    for (const button of body.findAll(".wikiwright-clew-deliver button")) button.setAttr("disabled", true);
    try {
      const params = { request: draft.request(), picture: true, zone: this.zone };
      const preview = await this.plugin.sidecar.call(operations.clewAudit, params, { signal, onProgress });
      if (!signal.aborted) keepingPlace(body, () => this.render(preview, draft));
    } catch (error) {
      if (signal.aborted) return;
      const actions = [
        { text: "Try again", primary: true, run: () => this.audit() },
        { text: "Start over", run: () => this.start(draft.folder) },
      ];
      keepingPlace(body, () => renderError(body, error, actions));
    }
    if (!signal.aborted) body.setAttr("aria-busy", false);
  }

  private render(preview: ClewPreview, draft: Draft): void {
    const { app } = this;
    const { report } = preview;
    const context: Context = { app, draft, update: () => void this.audit() };
    const chooseFolder = () => pickFolder(app, (folder) => this.start(folder));
    const el = this.body.createDiv("wikiwright-stack");
    const head = el.createDiv("wikiwright-clew-head");
    head.createDiv({ cls: "wikiwright-heading", text: draft.folder || "The whole vault" });
    addIconButton(head, "folder-open", { text: "Choose a folder", run: chooseFolder });
    addIconButton(head, "rotate-ccw", { text: "Start over", run: () => this.start(draft.folder) });
    renderSummary(el, report);
    if (!report.topics) {
      el.createDiv({ text: report.questions[0]?.text ?? report.errors[0]?.message });
      addButtons(el, [{ text: "Choose another folder", primary: true, run: chooseFolder }]);
    } else {
      renderChooser(el, report.ambiguities, context);
      renderErrors(app, el, report.errors);
      this.renderQuestions(el, preview, context);
      renderReshape(el, report, context);
      this.renderGraph(el, preview);
    }
    renderWarnings(app, el, report.warnings.filter(({ code }) => code !== "orphan"));
    renderOrphans(app, el, report);
    if (!report.audit.notes) return;
    const details = addSection(el, "details", "Details");
    renderSettings(details, report, context);
    renderAudit(details, report);
    this.renderDelivery(el, preview, draft);
  }

  private renderQuestions(parent: HTMLElement, { report, asked }: ClewPreview, { draft, update }: Context): void {
    const open = report.questions.filter(({ id }) => id !== "reshape");
    const answered = asked.filter(({ id }) => id !== "reshape" && draft.answers.has(id));
    const ask = (el: HTMLElement, questions: typeof asked) =>
      renderQuestions(el, questions, {
        recall: ({ id }) => draft.typed.get(id) ?? draft.answers.get(id),
        remember: ({ id }, value) => draft.typed.set(id, value),
        onSubmit: (answers) => {
          for (const { id, value } of answers) draft.answer(id, value);
          draft.isChangingAnswers = false;
          update();
        },
      });
    if (open.length) return void ask(addSection(parent, "questions", count(open.length, "question")), open);
    if (!answered.length) return;
    const el = parent.createDiv({ attr: { "data-section": "questions" } });
    if (draft.isChangingAnswers) return void ask(el, answered);
    const run = () => {
      draft.isChangingAnswers = true;
      el.empty();
      focusIn(ask(el, answered));
    };
    addButtons(el, [{ text: "Change your answers", run }]);
  }

  private renderGraph(parent: HTMLElement, { picture, report, zone_titles }: ClewPreview): void {
    if (!picture) return;
    const el = addSection(parent, "graph", "Graph");
    const isPartial = picture.topics.length < report.topics || picture.edges.length < report.edges;
    if (isPartial && zone_titles.length) {
      const options = ["", ...zone_titles].map((title): [string, string] => [title, title || "All zones"]);
      addDropdown(el, "Zone to draw", options, zone_titles.includes(this.zone) ? this.zone : "", (zone) => {
        this.zone = zone;
        void this.audit();
      });
    }
    const shown = `${count(picture.topics.length, "topic")} and ${count(picture.edges.length, "edge")}`;
    if (isPartial) el.createDiv({ cls: "wikiwright-muted", text: `Showing ${shown}: marked relations first, then the best connected.` });
    renderPicture(this.app, el, picture);
  }

  private renderDelivery(parent: HTMLElement, preview: ClewPreview, draft: Draft): void {
    const row = parent.createDiv("wikiwright-buttons mod-sticky wikiwright-clew-deliver");
    const request = draft.request();
    for (const [way, text] of [["save", "Save package"], ["send", "Send to Clew"]] as const) {
      const run = () => new DeliveryModal(this.plugin, way, request, preview).open();
      addButton(row, { text, primary: way === "save" && !!preview.digest, run }).disabled = !preview.digest;
    }
  }
}
