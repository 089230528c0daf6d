// Made from operations/kb_lint.json by npm run schema. Do not edit.
import type {Table} from "../operation";

export interface Operations {
  /**
   * Check the knowledge base's rules and links, and plan writing Orphan Watch and the log.
   *
   * Mends only the kinds of drift named in `fix`.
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
}
/**
 * One thing that the user must settle. Its answer comes back under `id`, as text.
 */
export interface Question {
  id: string;
  text: string;
  why: string;
  suggested: string | null;
  choices: Choice[];
  multiple: boolean;
  context: string;
}
export interface Choice {
  value: string;
  label: string;
}
export interface PlanPreview {
  id: string;
  title: string;
  files: FileChange[];
}
export interface FileChange {
  path: string;
  kind: "create" | "delete" | "edit" | "move";
  diff: string;
  added: number;
  removed: number;
  to: string | null;
}
export interface LintReport {
  pages: number;
  fixed: number;
  problems: Problem[];
  counts: LintCount[];
  notes: string[];
}
/**
 * Lines and columns count from 1, in code points. The end is exclusive.
 */
export interface Problem {
  path: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  code: string;
  severity: "error" | "information" | "warning";
  target: string;
  message: string;
  suggestion: string | null;
  cause: string;
  source: string;
  source_column: number;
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
