// What the user can do about a disputed fact. Each ends in a previewed plan.
import { operations } from "@schema/ledger";
import type { ConflictingPair, DisputedFact, DisputedValue } from "@schema/scan";

import type Wikiwright from "../../main";
import { pick } from "../../ui/pick";
import { openPlanModal } from "../../ui/plan-modal";
import { openCorrect } from "../correct/correct-modal";
import { openFlag } from "../correct/flag-modal";

export function correctTo(plugin: Wikiwright, fact: DisputedFact, right: DisputedValue): void {
  const wrong = fact.values.filter((value) => value !== right);
  choose(plugin, "Choose the value to correct", wrong, ({ value }) => value, ({ wording, statements }) => {
    const start = statements.find(({ text }) => text.includes(wording)) ?? statements[0];
    openCorrect(plugin, { old: wording, new: right.wording, about: fact.subject, at: start && `${start.path}:${start.line}` }, true);
  });
}

export function flag(plugin: Wikiwright, fact: DisputedFact): void {
  choose(plugin, "Choose the two values to flag", fact.pairs, versus, (pair) => {
    const { a, b } = pair;
    const summary = [fact.about, versus(pair)].filter(Boolean).join(" — ");
    openFlag(plugin, { page: a.path, existing: a.text, new: b.text, source: b.path, summary });
  });
}

export function dismiss(plugin: Wikiwright, fact: DisputedFact, onDismissed: (isDismissed: boolean) => void): void {
  const pairs = fact.pairs.map(({ a, b }) => ({ a: { path: a.path, text: a.text }, b: { path: b.path, text: b.text } }));
  openPlanModal(plugin, "Dismiss for good", {
    plan: (_, options) => plugin.sidecar.call(operations.kbDismiss, { pairs }, options),
    renderPreview: (el) => el.createDiv({ text: "No scan will report this again, on any device that has this vault." }),
    applyText: "Dismiss",
    nothingText: "This is dismissed already",
    onApplied: () => onDismissed(true),
    onUndone: () => onDismissed(false),
  });
}

function versus({ a, b }: ConflictingPair): string {
  return `${a.value} or ${b.value}`;
}

/** Asks only where there is a choice. */
function choose<Item>(plugin: Wikiwright, placeholder: string, items: Item[], textOf: (item: Item) => string, run: (item: Item) => void): void {
  const [first, second] = items;
  if (second) pick(plugin.app, placeholder, items, textOf, run);
  else if (first) run(first);
}
