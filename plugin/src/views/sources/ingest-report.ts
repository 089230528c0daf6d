import type { IngestReport, PlacedClaim } from "@schema/ingest";
import type { App } from "obsidian";

import { addFileLink } from "../../ui/open";
import { renderBanner } from "../../ui/states";
import { count, nameOf } from "../../ui/text";

/** With `app` the pages exist, so their names are links. */
export function renderIngestReport(parent: HTMLElement, report: IngestReport, app?: App): void {
  if (report.status !== "ingested") return;
  const el = parent.createDiv("wikiwright-stack");
  const what = report.passages.length ? "passage" : "claim";
  const how = report.reader === "extractive" ? "quoted from the source" : `written by ${report.reader}. Each quote is in the source; check the wording by it`;
  const rest = report.left_out ? ` ${count(report.left_out, "passage")} left in the source only.` : "";
  if (report.claims) el.createDiv({ cls: "wikiwright-muted", text: `${count(report.claims, what)} ${how}.${rest}` });

  for (const [label, paths] of [["New", report.created], ["Updated", report.updated]] as const) {
    if (!paths.length) continue;
    const line = el.createDiv("wikiwright-source-pages");
    line.createSpan({ cls: "wikiwright-tag", text: label });
    for (const path of paths) {
      if (app) addFileLink(app, line, { path });
      else line.createSpan({ text: nameOf(path) });
    }
  }
  for (const flagged of report.contradictions) {
    const card = el.createDiv("wikiwright-card wikiwright-source-conflict");
    card.createDiv({ cls: "wikiwright-warning", text: `Contradiction on ${nameOf(flagged.page)}` });
    for (const [side, text] of [["The wiki", flagged.existing], ["This source", flagged.new]]) {
      card.createDiv({ cls: "wikiwright-muted", text: side });
      card.createDiv({ text });
    }
  }
  if (!app) for (const claim of report.quoted) renderClaim(el, claim);
  if (report.rejected.length) {
    const details = el.createEl("details");
    details.createEl("summary", { text: `${count(report.rejected.length, "claim")} left out: not borne out by the source` });
    const list = details.createEl("ul");
    for (const { text, why } of report.rejected) list.createEl("li", { text }).createDiv({ cls: "wikiwright-muted", text: why });
  }
  for (const warning of report.warnings) renderBanner(el, "warning", warning);
}

/** A model's sentence above the source's own, since only the quote in it was looked up. */
function renderClaim(parent: HTMLElement, { text, title, quote, before, after, why_not }: PlacedClaim): void {
  const card = parent.createDiv("wikiwright-card");
  card.createDiv({ cls: "wikiwright-muted", text: why_not ? `Left out of ${title}: ${why_not}.` : title });
  card.createDiv({ text });
  const source = card.createDiv({ cls: "wikiwright-muted", text: `The source: ${before} ` });
  source.createEl("mark", { text: quote });
  source.appendText(` ${after}`);
}
