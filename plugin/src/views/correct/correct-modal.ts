import { type CorrectReport, operations } from "@schema/correct";

import type Wikiwright from "../../main";
import { addButtons, onActivate } from "../../ui/buttons";
import { renderBusy, renderEmpty } from "../../ui/states";
import { count } from "../../ui/text";
import { type Field, renderForm } from "./form";
import { renderLeft, renderPlaces } from "./places";
import { StepsModal } from "./steps-modal";

/** `at` is the statement that it starts from, as `path:line` with any `:column`. */
export type Correction = Record<"old" | "new" | "about" | "at", string>;

const FIELDS: Field<keyof Correction>[] = [
  { key: "old", name: "Wrong", hint: "The value with the words that go with it, such as “40 minutes”." },
  { key: "new", name: "Right" },
  { key: "about", name: "About", hint: "Optional. A name, such as a page’s title.", optional: true },
];

/** Corrects a fact wherever it is stated. With both values known, it starts by searching. `isQuoted`: they come from two notes. */
export function openCorrect(plugin: Wikiwright, known: Partial<Correction> = {}, isQuoted = false): void {
  new CorrectModal(plugin, known, isQuoted).open();
}

class CorrectModal extends StepsModal {
  private readonly values: Correction;
  /** What the user ticked or unticked, by statement. It outlasts another search. */
  private readonly ticks = this.kept("ticks", new Map<string, boolean>());

  constructor(
    plugin: Wikiwright,
    private readonly known: Partial<Correction>,
    private readonly isQuoted: boolean,
  ) {
    super(plugin, "Correct a fact everywhere", known);
    this.values = this.kept("values", { old: known.old ?? "", new: known.new ?? "", about: known.about ?? "", at: known.at ?? "" });
  }

  /** Wordings that a card offered differ in a value. What the user typed is written as it is. */
  private get request() {
    const { known, values } = this;
    return { ...values, value_only: this.isQuoted && known.old === values.old && known.new === values.new };
  }

  protected onOpen(): void {
    const { known, values } = this;
    if (known.new && known.old === values.old && known.new === values.new) void this.search();
    else this.showForm();
  }

  private showForm(): void {
    const { el } = this.nextStep("form");
    if (this.values.at) {
      const start = el.createDiv({ cls: "wikiwright-muted", text: `Starts from ${this.values.at.replace(/:(\d+)(:\d+)?$/, ", line $1")}. ` });
      onActivate(start.createEl("a", { cls: "wikiwright-link", text: "Search without it" }), "button", () => {
        this.values.at = "";
        this.showForm();
      });
    }
    renderForm(el, FIELDS, this.values, { text: "Find statements", run: () => this.search() }, () => this.close());
  }

  private async search(): Promise<void> {
    const { el, signal } = this.nextStep("busy");
    const onProgress = renderBusy(el, "Searching the vault…", () => this.showForm());
    try {
      const { report } = await this.plugin.sidecar.call(operations.kbCorrect, { ...this.request, listing: true }, { signal, onProgress });
      if (report && !signal.aborted) this.showPlaces(report);
    } catch (error) {
      if (!signal.aborted) this.showError(error, () => this.showForm());
    }
  }

  private showPlaces({ places, fixed, subject }: CorrectReport): void {
    const { el } = this.nextStep("places");
    const ticked = new Set(places.filter((place) => this.ticks.get(place.id) ?? place.ticked).map(({ id }) => id));
    const ways = [{ text: "Back", run: () => this.showForm() }, { text: "Cancel", run: () => this.close() }];
    if (!places.length) {
      renderEmpty(el, { icon: "search", title: "No statement to correct", text: "Try fewer words, or leave the subject out." });
      renderLeft(this.app, el, fixed, "Cannot be changed here");
      return addButtons(el, ways).find("button").focus();
    }
    if (subject) el.createDiv({ text: `About: ${subject}` });
    if (!places.some((place) => place.ticked)) el.createDiv({ text: "These may state different facts. Tick those that are wrong." });
    const tally = el.createDiv({ cls: "wikiwright-muted", attr: { role: "status" } });
    const list = el.createDiv("wikiwright-places");
    renderLeft(this.app, el, fixed, "Cannot be changed here");
    const buttons = addButtons(el, [{ text: "Preview", primary: true, run: () => this.preview(ticked) }, ...ways]);
    buttons.addClass("mod-sticky");
    const update = () => {
      tally.setText(`${ticked.size.toLocaleString("en")} of ${count(places.length, "statement")} will be corrected.`);
      buttons.find("button").toggleAttribute("disabled", !ticked.size);
    };
    renderPlaces(this.app, list, places, ticked, (id) => {
      this.ticks.set(id, ticked.has(id));
      update();
    });
    update();
    list.find("input").focus();
  }

  private preview(ticked: Set<string>): void {
    this.showPlan(
      {
        plan: (_, options) => this.plugin.sidecar.call(operations.kbCorrect, { ...this.request, only: [...ticked] }, options),
        renderReport: (el, { corrected, left }) => {
          el.createDiv({ text: `Corrected ${count(corrected.length, "statement")}. If that wording comes back, it is underlined.` });
          renderLeft(this.app, el, left, "Left as they are");
        },
      },
      "Back to the statements",
      () => void this.search(),
    );
  }
}
