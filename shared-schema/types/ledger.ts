// Made from operations/ledger.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood } from "./shared";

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
  understood: Understood | null;
}
export interface DismissReport {
  dismissed: number;
  ledger: string;
}

export const operations: Table<Operations> = {
  "kbDismiss": {"name":"kbDismiss","effect":"plan"},
};
