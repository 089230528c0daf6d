// The statements that a correction found: those to tick, and those that it cannot change.
import type { Left, Place } from "@schema/shared";
import type { App } from "obsidian";

import { inBatches } from "../../ui/batches";
import { addFileLink } from "../../ui/open";
import { folderOf, nameOf } from "../../ui/text";

const AT_ONCE = 200;
const REACH = 120;

/** Ticking goes straight into `ticked`. */
export function renderPlaces(app: App, el: HTMLElement, places: Place[], ticked: Set<string>, onChange: (id: string) => void): void {
  inBatches(el, places, AT_ONCE, "place", (place, index) => {
    const previous = places[index - 1];
    const startsOffers = previous?.ticked && !place.ticked;
    if (startsOffers) el.createDiv("wikiwright-places-file").createEl("strong", { text: "The same value elsewhere. Tick only the same fact." });
    if (startsOffers || place.path !== previous?.path) {
      const heading = el.createDiv("wikiwright-places-file");
      addFileLink(app, heading, place);
      heading.createSpan({ cls: "wikiwright-muted", text: folderOf(place.path) });
    }
    const row = el.createEl("label", "wikiwright-choice wikiwright-place");
    const box = row.createEl("input", { type: "checkbox", value: place.id });
    box.checked = ticked.has(place.id);
    box.addEventListener("change", () => {
      if (box.checked) ticked.add(place.id);
      else ticked.delete(place.id);
      onChange(place.id);
    });
    const sentence = row.createDiv();
    sentence.appendText(place.before.length > REACH ? `…${place.before.slice(-REACH)}` : place.before);
    sentence.createEl("del", { text: place.old });
    sentence.createEl("ins", { text: place.new });
    sentence.appendText(place.after.length > REACH ? `${place.after.slice(0, REACH)}…` : place.after);
    if (place.doubt) sentence.createDiv({ cls: "wikiwright-muted", text: `Line ${place.line}: ${place.doubt}.` });
  });
}

export function renderLeft(app: App, parent: HTMLElement, left: Left[], title: string): void {
  if (!left.length) return;
  const details = parent.createEl("details", "wikiwright-left");
  details.open = left.length <= 5;
  details.createEl("summary", { text: `${title} (${left.length.toLocaleString("en")})` });
  inBatches(details, left, AT_ONCE, "place", (place) => {
    const row = details.createDiv();
    addFileLink(app, row, place, `${nameOf(place.path)}, line ${place.line}`);
    row.createSpan({ cls: "wikiwright-muted", text: `: ${place.why}` });
  });
}
