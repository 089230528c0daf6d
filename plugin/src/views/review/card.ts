// One question of the review queue, with its evidence and a button for each verdict.
import type { ReviewItem, TextPlace } from "@schema/review";
import type { App } from "obsidian";

import { addButtons } from "../../ui/buttons";
import { addFileLink } from "../../ui/open";

export const VERDICT_LABELS: Record<string, string> = {
  conflict: "They conflict",
  compatible: "Both can hold",
  supported: "Supported",
  unsupported: "Unsupported",
  inference: "An inference",
  same: "Same subject",
  different: "Different",
};

export interface Card {
  item: ReviewItem;
  quote: string;
  onQuote: (quote: string) => void;
  onVerdict: (verdict: string) => unknown;
}

export function renderPlace(app: App, parent: HTMLElement, place: TextPlace, name?: string): void {
  const el = parent.createDiv("wikiwright-review-place");
  addFileLink(app, el, place, name);
  el.createDiv({ text: place.text });
}

export function renderCard(app: App, parent: HTMLElement, { item, quote, onQuote, onVerdict }: Card): void {
  const card = parent.createDiv("wikiwright-card wikiwright-stack wikiwright-review-card");
  card.createDiv({ cls: "wikiwright-heading", text: item.question });
  if (item.why) card.createDiv({ cls: "wikiwright-muted", text: item.why });
  if (item.judged) card.createDiv({ cls: "wikiwright-muted", text: `${VERDICT_LABELS[item.judged.verdict]}, says ${item.judged.by}. ${item.judged.why}` });
  item.places.forEach((place, number) => {
    if (item.kind === "support" && number === 1) card.createDiv({ cls: "wikiwright-muted", text: "Nearest in the sources" });
    renderPlace(app, card, place, item.kind === "duplicate" ? place.path : undefined);
  });
  if (item.kind === "support") {
    const label = card.createEl("label", { cls: "wikiwright-muted", text: "If it is supported: the source's words" });
    const box = label.createEl("textarea", { attr: { rows: 3 } });
    box.value = quote;
    box.addEventListener("input", () => onQuote(box.value));
  }
  const actions = item.verdicts.map((verdict, number) => ({ text: `${number + 1} ${VERDICT_LABELS[verdict]}`, run: () => onVerdict(verdict) }));
  addButtons(card, actions);
}
