// Made from operations/revise.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, TextPlace } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, TextPlace } from "./shared";

export interface Operations {
  /**
   * Plan the new text of a raw source, given as to kbDrop. The old text is kept beside it.
   *
   * `reopened` lists the claims that rested on a changed or removed passage. Verify those again.
   */
  kbRevise: {
    params: ReviseRequest;
    result: OutcomeReviseReport;
  };
}
export interface ReviseRequest {
  note?: string | null;
  text?: string | null;
  url?: string | null;
  data?: string | null;
  name?: string;
  title?: string;
  type?: ("article" | "misc" | "note" | "paper") | null;
  tags?: string[];
  again?: boolean;
  into?: string;
  encoding?: string;
  revises?: string;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeReviseReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: ReviseReport | null;
  understood: Understood | null;
}
export interface ReviseReport {
  path: string;
  kept: string;
  reopened: TextPlace[];
  warnings: string[];
}

export const operations: Table<Operations> = {
  "kbRevise": {"name":"kbRevise","effect":"plan"},
};
