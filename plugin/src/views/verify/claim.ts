// One claim with its status, its evidence and what can be done about it.
import { operations, type SourceSentence, type VerifiedClaim } from "@schema/verify";
import type { App } from "obsidian";

import type Wikiwright from "../../main";
import { type Action, addButtons, onActivate } from "../../ui/buttons";
import { addFileLink, openAt } from "../../ui/open";
import { openPlanModal } from "../../ui/plan-modal";
import { nameOf } from "../../ui/text";
import { openCorrect } from "../correct/correct-modal";
import { openFlag } from "../correct/flag-modal";

const DIFFERING = "wikiwright-verify-differing";

export const STATUS_NAMES = { differs: "Differs", unsure: "Unsure", unchecked: "Unchecked", found: "Found" };

export function renderStatus(parent: HTMLElement, { status, why, reopened, close }: VerifiedClaim): void {
  const row = parent.createDiv("wikiwright-verify-why");
  row.createSpan({ cls: ["wikiwright-tag", `wikiwright-verify-${status}`], text: close ? "Close to this passage" : STATUS_NAMES[status] });
  row.createSpan({ text: reopened ? `Its source no longer bears it out. ${why}` : why });
}

/** `spans` count code points. */
function renderMarked(el: HTMLElement, text: string, spans: number[][], cls = ""): HTMLElement {
  const characters = [...text];
  let done = 0;
  for (const [start = 0, end = 0] of spans) {
    el.appendText(characters.slice(done, start).join(""));
    el.createEl("mark", { cls, text: characters.slice(start, end).join("") });
    done = end;
  }
  el.appendText(characters.slice(done).join(""));
  return el;
}

/** The claim's text. Where it is close to a passage, the words that differ are marked. */
export function renderText(el: HTMLElement, { text, differing = [] }: VerifiedClaim): HTMLElement {
  return renderMarked(el, text, differing, DIFFERING);
}

/** Marks the claim's words, or with `isClose` those that differ from them. */
export function renderEvidence(app: App, parent: HTMLElement, { path, line, text, marks, differing = [] }: SourceSentence, isClose = false): void {
  const el = parent.createDiv("wikiwright-verify-evidence");
  const quote = renderMarked(el.createDiv("wikiwright-quote"), text, isClose ? differing : marks, isClose ? DIFFERING : "");
  quote.addEventListener("click", () => {
    if (!quote.win.getSelection()?.toString()) void openAt(app, { path, line });
  });
  addFileLink(app, el, { path, line }, `${nameOf(path)}, line ${line}`);
}

function openCite(plugin: Wikiwright, page: string, source: string): void {
  openPlanModal(plugin, "Cite a source", {
    plan: (_, options) => plugin.sidecar.call(operations.kbCite, { page, source }, options),
    applyText: "Cite",
    nothingText: "The page cites this source already",
  });
}

export function renderActions(plugin: Wikiwright, parent: HTMLElement, claim: VerifiedClaim): void {
  const [best] = claim.evidence;
  if (claim.status !== "differs") return;
  const actions: Action[] = claim.differences
    .filter(({ source }) => source)
    .map(({ source = "", wording, corrected }) => ({
      text: `Correct to ${source}`,
      run: () => openCorrect(plugin, { old: wording, new: corrected, at: `${claim.path}:${claim.line}:${claim.column}` }),
    }));
  for (const sentence of claim.uncited ?? []) {
    parent.createDiv({ cls: "wikiwright-muted", text: "A source that the page does not cite has it:" });
    renderEvidence(plugin.app, parent, sentence);
  }
  for (const source of new Set(claim.uncited?.map(({ path }) => path))) {
    actions.push({ text: `Cite ${nameOf(source)}`, run: () => openCite(plugin, claim.path, source) });
  }
  const flag = { page: claim.path, existing: claim.text, new: best?.text, source: best?.path, summary: claim.why };
  addButtons(parent, [...actions, { text: "Flag", run: () => openFlag(plugin, flag) }]);
}

export function renderClaim(plugin: Wikiwright, parent: HTMLElement, claim: VerifiedClaim, withPage: boolean): HTMLElement {
  const card = parent.createDiv({ cls: ["wikiwright-card", "wikiwright-stack", "wikiwright-verify-claim"] });
  card.dataset.key = `${claim.path}\n${claim.text}`;
  if (withPage) addFileLink(plugin.app, card.createDiv(), claim);
  onActivate(renderText(card.createDiv("wikiwright-verify-text"), claim), "link", () => openAt(plugin.app, claim));
  renderStatus(card, claim);
  const [best, ...rest] = claim.evidence;
  if (best) renderEvidence(plugin.app, card, best, claim.close);
  if (rest.length) {
    const more = card.createEl("details");
    more.createEl("summary", { cls: "wikiwright-muted", text: "More passages" });
    for (const sentence of rest) renderEvidence(plugin.app, more, sentence);
  }
  renderActions(plugin, card, claim);
  return card;
}
