// Every string here may come from a note or a model, so it is set as text. Only a passage is rendered.
import type { WikiAnswer, ShownDispute, Quote, SourceFinding } from "@schema/ask";
import { type App, type Component, Keymap, type PaneType } from "obsidian";

import { addButtons, onActivate } from "../../ui/buttons";
import { addFileLink } from "../../ui/open";
import { renderBanner } from "../../ui/states";
import { nameOf } from "../../ui/text";
import { renderPassage } from "./passage";

const DISPUTES = { open: "Open contradiction", standing: "Standing dispute", unflagged: "The pages disagree" };
const RELATIONS = { validates: "Agrees with", challenges: "Disagrees with", adds: "Adds detail", listed: "" };

export interface AnswerHost {
  app: App;
  /** Unloaded with the answer. */
  owner: Component;
  ask: (question: string) => void;
  open: (quote: Quote, newLeaf: PaneType | boolean) => void;
}

export function renderMessage(el: HTMLElement, { quotes, sure, message }: WikiAnswer): void {
  if (quotes.length && !sure) renderBanner(el, "warning", message);
  else if (message) el.createDiv({ cls: "wikiwright-ask-message", text: message });
}

export function renderAnswer(host: AnswerHost, el: HTMLElement, answer: WikiAnswer): void {
  if (answer.topics.length) {
    const topics = section(el, answer.status === "too-broad" ? "Try one of these" : "In the index");
    const actions = answer.topics.map((text) => ({ text, run: () => host.ask(text) }));
    addButtons(topics, actions).addClass("wikiwright-ask-topics");
  }
  for (const quote of answer.quotes) renderQuote(host, el, quote);
  if (answer.model) el.createDiv({ cls: "wikiwright-muted", text: `Worded by ${answer.model}. The quotes are verbatim; whether they prove each sentence is for you to judge.` });
  for (const dispute of answer.disputes) renderDispute(host, el, dispute);
  for (const notice of answer.notices) renderBanner(el, "info", notice);
  if (answer.findings.length) {
    const findings = section(el, "Source corroboration");
    for (const finding of answer.findings) renderFinding(host, findings, finding);
  }
  if (answer.pages.length) {
    const pages = section(el, "Pages consulted");
    for (const page of answer.pages) {
      const row = pages.createDiv("wikiwright-ask-page");
      const head = row.createDiv("wikiwright-ask-citation");
      addFileLink(host.app, head, page, page.title);
      if (page.confidence) addTag(head, `${page.confidence} confidence`, page.confidence === "low");
      row.createDiv({ cls: "wikiwright-muted", text: page.contribution });
    }
  }
  if (answer.gaps.length) {
    const gaps = section(el, "Gaps").createEl("ul", "wikiwright-ask-gaps");
    for (const text of answer.gaps) gaps.createEl("li", { text });
  }
}

function section(el: HTMLElement, title: string): HTMLElement {
  const part = el.createDiv({ cls: ["wikiwright-stack", "wikiwright-ask-section"] });
  part.createDiv({ cls: "wikiwright-heading", text: title, attr: { role: "heading", "aria-level": 3 } });
  return part;
}

/** Returns the citation's row. */
function renderQuote(host: AnswerHost, parent: HTMLElement, quote: Quote): HTMLElement {
  const el = parent.createDiv("wikiwright-ask-statement");
  if (quote.wording) el.createDiv({ cls: "wikiwright-ask-wording", text: quote.wording, attr: { dir: "auto" } });
  if (quote.headings?.length) el.createDiv({ cls: "wikiwright-ask-headings", text: quote.headings.join(" › ") });
  renderPassage(host.app, el, quote, host.owner);
  const citation = el.createDiv({ cls: ["wikiwright-ask-citation", "wikiwright-muted"] });
  addCitation(host, citation, quote);
  citation.createSpan({ text: quote.date });
  return citation;
}

function addCitation(host: AnswerHost, parent: HTMLElement, quote: Quote): void {
  const link = parent.createEl("a", { cls: "wikiwright-link", text: nameOf(quote.path), attr: { "aria-label": quote.path } });
  onActivate(link, "link", (event) => host.open(quote, Keymap.isModEvent(event)));
}

function renderDispute(host: AnswerHost, parent: HTMLElement, { kind, about, views }: ShownDispute): void {
  const card = parent.createDiv({ cls: ["wikiwright-card", "wikiwright-stack", "wikiwright-ask-dispute"] });
  const head = card.createDiv();
  head.createEl("strong", { cls: "wikiwright-warning", text: DISPUTES[kind] });
  head.createDiv({ text: about });
  for (const { quote, confidence } of views) addTag(renderQuote(host, card, quote), `confidence: ${confidence}`);
}

function renderFinding(host: AnswerHost, parent: HTMLElement, { quote, relation, demoted, claim }: SourceFinding): void {
  const citation = renderQuote(host, parent, quote);
  if (demoted) addTag(citation, "demoted", true);
  if (relation === "listed") return;
  const verdict = citation.createSpan({ cls: relation === "challenges" ? "wikiwright-warning" : [], text: `${RELATIONS[relation]} ` });
  if (claim) addCitation(host, verdict, claim);
}

function addTag(parent: HTMLElement, text: string, warns = false): void {
  parent.createSpan({ cls: warns ? ["wikiwright-tag", "mod-warning"] : "wikiwright-tag", text });
}
