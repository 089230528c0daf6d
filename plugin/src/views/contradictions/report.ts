import type { ResolveReport } from "@schema/resolve";
import type { App } from "obsidian";

import { addFileLink } from "../../ui/open";
import { renderBanner } from "../../ui/states";
import { nameOf } from "../../ui/text";
import { renderLeft } from "../correct/places";

/** The offer to leave a demoted source on the page, where its other claims need it. */
export function renderKeepCited(
  parent: HTMLElement,
  { still_needed: sources }: ResolveReport,
  isKept: boolean,
  onChange: (isKept: boolean) => void,
): void {
  if (!sources.length) return;
  const row = parent.createEl("label", "wikiwright-choice");
  const box = row.createEl("input", { type: "checkbox", attr: { "data-key": "keep-cited" } });
  box.checked = isKept;
  box.addEventListener("change", () => onChange(box.checked));
  row.createSpan({ text: `Keep ${sources.map(nameOf).join(", ")} cited, for the page's other claims` });
}

export function renderReport(app: App, parent: HTMLElement, report: ResolveReport): void {
  const list = parent.createEl("dl", "wikiwright-card wikiwright-report");
  const addRow = (text: string) => {
    list.createEl("dt", { text });
    return list.createEl("dd");
  };
  const addFiles = (label: string, paths: string[]) => {
    const row = addRow(label);
    if (!paths.length) row.setText("None");
    for (const path of paths) addFileLink(app, row.createDiv(), { path });
  };
  const { added, present, missing } = report.markers;
  addFiles("Page", [report.page, ...report.also_on]);
  addRow("Still open there").setText(String(report.remaining));
  addFiles("Sources endorsed", report.endorsed);
  addFiles("Sources demoted", report.demoted);
  addFiles("Summaries amended", report.amended);
  if (report.skipped.length) addRow("Summaries skipped").setText(report.skipped.join(", "));
  const markers = [
    `${added} marked as demoted`,
    present && `${present} marked already`,
    missing && `${missing} missing`,
  ];
  if (added + present + missing) addRow("Source index").setText(markers.filter(Boolean).join(", "));
  if (report.everywhere) {
    addFiles("Also corrected", [...new Set(report.everywhere.corrected.map(({ path }) => path))]);
    renderLeft(app, parent, report.everywhere.left, "Left as they are");
  }
  for (const note of report.notes) renderBanner(parent, "info", note);
}
