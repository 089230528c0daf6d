// Marks broken links wherever the app draws them itself: Reading view, and Live Preview's tables and callouts.
import type { Problem } from "@schema/check";
import { type MarkdownPostProcessor, MarkdownRenderChild, setTooltip } from "obsidian";

import type { ProblemStore } from "../views/problems/store";

/** The problems of a link that is drawn as one. Every such link in a note to the same target shares them. */
const CODES = new Set(["missing-file", "missing-heading", "missing-block", "ambiguous-link"]);
const SEVERITIES = ["error", "warning", "information"];

const byTargetCache = new WeakMap<Problem[], Map<string, Problem>>();

export function readingMarks(store: ProblemStore): MarkdownPostProcessor {
  return (el, context) => {
    const links = el.findAll("a.internal-link, .internal-embed");
    if (!links.length) return;
    const mark = () => {
      const problems = byTarget(store.in(context.sourcePath));
      for (const link of links)
        markLink(link, problems.get(plain(link.getAttr("data-href") ?? link.getAttr("src") ?? "")));
    };
    const child = new MarkdownRenderChild(el);
    child.register(store.changed.subscribe(mark));
    context.addChild(child);
    mark();
  };
}

function markLink(link: HTMLElement, problem: Problem | undefined): void {
  if (!problem && !link.hasClass("wikiwright-mark")) return;
  link.toggleClass("wikiwright-mark", problem !== undefined);
  for (const severity of SEVERITIES) link.toggleClass(`wikiwright-mark-${severity}`, problem?.severity === severity);
  setTooltip(link, problem?.message ?? "");
}

function byTarget(problems: Problem[]): Map<string, Problem> {
  const linked = () => problems.filter(({ code }) => CODES.has(code));
  const targets = byTargetCache.get(problems) ?? new Map(linked().map((problem) => [plain(problem.target), problem]));
  byTargetCache.set(problems, targets);
  return targets;
}

/** A problem has its target as written, and the app has it decoded. */
function plain(target: string): string {
  try {
    return decodeURIComponent(target).trim().normalize();
  } catch {
    return target.trim().normalize();
  }
}
