import { type CorrectReport, operations } from "@schema/correct";

import type Wikiwright from "../../main";
import { addButtons } from "../../ui/buttons";
import { renderBusy, renderEmpty } from "../../ui/states";
import { count } from "../../ui/text";
import { type Field, renderForm } from "./form";
import { renderLeft, renderPlaces } from "./places";
import { StepsModal } from "./steps-modal";

export type Correction = Record<"old" | "new" | "about", string>;

const FIELDS: Field<keyof Correction>[] = [
  { key: "old", name: "Wrong", hint: "The value with the words that go with it, such as “40 minutes”." },
  { key: "new", name: "Right" },
  { key: "about", name: "About", hint: "Optional. Statements about anything else stay as they are.", optional: true },
];

/** Corrects a fact wherever it is stated. With both values known, it starts by searching. */
export function openCorrect(plugin: Wikiwright, known: Partial<Correction> = {}): void {
  new CorrectModal(plugin, known).open();
}

class CorrectModal extends StepsModal {
  private readonly values: Correction;

  constructor(plugin: Wikiwright, known: Partial<Correction>) {
    super(plugin, "Correct a fact everywhere");
    this.values = { old: known.old ?? "", new: known.new ?? "", about: known.about ?? "" };
  }

  onOpen(): void {
    if (this.values.old && this.values.new) void this.search();
    else this.showForm();
  }

  private showForm(): void {
    renderForm(this.nextStep("form").el, FIELDS, this.values, { text: "Find statements", run: () => this.search() }, () => this.close());
  }

  /** `earlier` holds the ticks to keep, when the user comes back from the preview. */
  private async search(earlier?: Set<string>): Promise<void> {
    const { el, signal } = this.nextStep("busy");
    const onProgress = renderBusy(el, "Searching the vault…", () => this.close());
    try {
      const { report } = await this.plugin.sidecar.call(operations.kbCorrect, this.values, { signal, onProgress });
      if (report && !signal.aborted) this.showPlaces(report, earlier);
    } catch (error) {
      if (!signal.aborted) this.showError(error, () => this.showForm());
    }
  }

  private showPlaces({ places, fixed, subject }: CorrectReport, earlier?: Set<string>): void {
    const { el } = this.nextStep("places");
    const ticked = new Set(places.filter((place) => earlier?.has(place.id) ?? place.ticked).map(({ id }) => id));
    const ways = [{ text: "Back", run: () => this.showForm() }, { text: "Cancel", run: () => this.close() }];
    if (!places.length) {
      renderEmpty(el, { icon: "search", title: "No statement to correct", text: "Try fewer words, or leave the subject out." });
      renderLeft(this.app, el, fixed, "Cannot be changed here");
      return void addButtons(el, ways);
    }
    el.createDiv({ text: `About: ${subject || "any subject"}` });
    const tally = el.createDiv({ cls: "wikiwright-muted", attr: { role: "status" } });
    const list = el.createDiv("wikiwright-places");
    renderLeft(this.app, el, fixed, "Cannot be changed here");
    const buttons = addButtons(el, [{ text: "Preview", primary: true, run: () => this.preview(ticked) }, ...ways]);
    buttons.addClass("mod-sticky");
    const update = () => {
      tally.setText(`${ticked.size.toLocaleString("en")} of ${count(places.length, "statement")} will be corrected.`);
      buttons.find("button").toggleAttribute("disabled", !ticked.size);
    };
    renderPlaces(this.app, list, places, ticked, update);
    update();
    list.find("input").focus();
  }

  private preview(ticked: Set<string>): void {
    this.showPlan(
      {
        plan: (_, options) => this.plugin.sidecar.call(operations.kbCorrect, { ...this.values, only: [...ticked] }, options),
        renderReport: (el, { corrected, left }) => {
          el.createDiv({ text: `Corrected ${count(corrected.length, "statement")}. If the old value is written again, it is underlined.` });
          renderLeft(this.app, el, left, "Left as they are");
        },
      },
      "Back to the statements",
      () => void this.search(ticked),
    );
  }
}
