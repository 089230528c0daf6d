// Made from operations/layout.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, Answer } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, Answer } from "./shared";

export interface Operations {
  /**
   * Say which folders are pages and sources, and why. In doubt, ask and plan to save that.
   */
  kbLayout: {
    params: LayoutParams;
    result: OutcomeLayoutReport;
  };
}
export interface LayoutParams {
  answers?: Answer[];
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeLayoutReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: LayoutReport | null;
  understood: Understood | null;
}
export interface LayoutReport {
  is_wiki: boolean;
  is_sure: boolean;
  lines: string[];
}

export const operations: Table<Operations> = {
  "kbLayout": {"name":"kbLayout","effect":"plan"},
};
