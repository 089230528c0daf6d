// Made from operations/kb_lint.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, Problem } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, Problem } from "./shared";

export interface Operations {
  /**
   * Check the knowledge base's rules and links, and plan writing Orphan Watch and the log.
   *
   * Fixes only the kinds of drift named in `fix`.
   */
  kbLint: {
    params: LintParams;
    result: OutcomeLintReport;
  };
}
export interface LintParams {
  fix?: string[];
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeLintReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: LintReport | null;
  understood: Understood | null;
}
export interface LintReport {
  pages: number;
  fixed: number;
  problems: Problem[];
  counts: LintCount[];
  notes: string[];
}
export interface LintCount {
  label: string;
  count: number;
  fix: string | null;
  remedy: string;
}

export const operations: Table<Operations> = {
  "kbLint": {"name":"kbLint","effect":"plan"},
};
