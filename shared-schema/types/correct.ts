// Made from operations/correct.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, Answer, CorrectReport } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, Answer, CorrectReport, Corrected, Left, Place } from "./shared";

export interface Operations {
  /**
   * Record that a raw source or another page contradicts a claim on a page. Decides nothing.
   */
  kbFlag: {
    params: FlagRequest;
    result: OutcomeFlagReport;
  };
  /**
   * Correct a fact wherever it is stated. Raw sources, the log and titles are only listed.
   */
  kbCorrect: {
    params: CorrectRequest;
    result: OutcomeCorrectReport;
  };
}
/**
 * Whatever these leave open comes back as questions.
 */
export interface FlagRequest {
  page: string;
  existing?: string;
  new?: string;
  source?: string;
  summary?: string;
  existing_sources?: string[];
  attended?: boolean;
  answers?: Answer[];
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeFlagReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: FlagReport | null;
  understood: Understood | null;
}
export interface FlagReport {
  page: string;
  kind: "callout" | "entry";
  added: boolean;
  source: string;
  existing_sources: string[];
}
export interface CorrectRequest {
  old: string;
  new: string;
  about?: string;
  at?: string;
  only?: string[] | null;
  attended?: boolean;
  value_only?: boolean;
  listing?: boolean;
  answers?: Answer[];
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeCorrectReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: CorrectReport | null;
  understood: Understood | null;
}

export const operations: Table<Operations> = {
  "kbFlag": {"name":"kbFlag","effect":"plan"},
  "kbCorrect": {"name":"kbCorrect","effect":"plan"},
};
