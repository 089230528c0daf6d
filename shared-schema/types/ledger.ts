// Made from operations/ledger.json by npm run schema. Do not edit.
import type {Table} from "../operation";

export interface Operations {
  /**
   * Record that pairs of statements do not contradict, so that no scan reports them again.
   */
  kbDismiss: {
    params: DismissParams;
    result: OutcomeDismissReport;
  };
}
export interface DismissParams {
  pairs: DismissedPair[];
}
export interface DismissedPair {
  a: DismissedStatement;
  b: DismissedStatement;
}
export interface DismissedStatement {
  path: string;
  text: string;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeDismissReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: DismissReport | null;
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
export interface DismissReport {
  dismissed: number;
  ledger: string;
}

export const operations: Table<Operations> = {
  "kbDismiss": {"name":"kbDismiss","effect":"plan"},
};
