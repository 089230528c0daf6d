// The problems list's two kinds of row: a cause, and under it each problem.
import type { Cause, Problem } from "@schema/check";
import { setIcon, setTooltip } from "obsidian";

import { addButton, addIconButton } from "../../ui/buttons";
import { nameOf } from "../../ui/text";
import { groupBy } from "./store";

export type Row =
  | { cause: Cause; isOpen: boolean; problems: Problem[]; problem?: undefined }
  | { cause: Cause; problem: Problem };

export const SEVERITY_ICONS = { error: "circle-x", warning: "triangle-alert", information: "info" };

export function rowsOf(causes: Cause[], problems: Problem[], isOpen: (cause: Cause) => boolean): Row[] {
  const groups = groupBy(problems, (problem) => problem.cause);
  const worded = new Map(causes.map((cause) => [cause.id, cause]));
  // A cause that was typed a moment ago has no wording until the next whole check.
  for (const [id, { length: count }] of groups) {
    const [title, choices] = ["Just found", []];
    if (!worded.has(id)) worded.set(id, { id, title, one: title, several: title, count, certain: false, target: null, choices });
  }
  return [...worded.values()].flatMap((whole): Row[] => {
    const group = groups.get(whole.id);
    if (!group) return [];
    const title = (group.length === 1 ? whole.one : whole.several).replace("{}", group.length.toLocaleString("en"));
    const cause = { ...whole, title, count: group.length };
    const below = isOpen(cause) ? group.map((problem) => ({ cause, problem })) : [];
    return [{ cause, isOpen: isOpen(cause), problems: group }, ...below];
  });
}

export function renderRow(el: HTMLElement, row: Row, fix: (anchor: HTMLElement) => void): void {
  el.setAttr("aria-level", row.problem ? 2 : 1);
  if (row.problem) return renderProblem(el, row.problem, fix);
  const { title, certain, choices } = row.cause;
  el.addClass("wikiwright-cause");
  el.setAttr("aria-expanded", row.isOpen);
  setIcon(el.createDiv("wikiwright-row-icon"), row.isOpen ? "chevron-down" : "chevron-right");
  setTooltip(el.createDiv({ cls: "wikiwright-cause-title", text: title }), title);
  if (certain || choices.length) addButton(el, { text: certain ? "Fix" : "Choose", run: () => fix(el) });
}

function renderProblem(el: HTMLElement, problem: Problem, fix: (anchor: HTMLElement) => void): void {
  el.addClass("wikiwright-problem-row");
  setIcon(el.createDiv(`wikiwright-row-icon wikiwright-${problem.severity}`), SEVERITY_ICONS[problem.severity]);
  const text = el.createDiv("wikiwright-problem-text");
  setTooltip(text, `${problem.message}\n${problem.path}, line ${problem.line}`, { placement: "left" });
  text.createDiv({ text: problem.message });
  const place = text.createDiv("wikiwright-muted");
  place.createSpan({ cls: "wikiwright-problem-place", text: `${nameOf(problem.path)}:${problem.line}` });
  place.createSpan({ cls: "wikiwright-problem-source", text: excerptOf(problem) });
  const button = addIconButton(el, "wrench", { text: "Show fixes", run: () => fix(button) });
}

function excerptOf({ source, source_column, line, column, end_line, end_column }: Problem): string {
  const end = end_line === line && end_column > column ? end_column - source_column : undefined;
  return [...source].slice(column - source_column, end).join("");
}
