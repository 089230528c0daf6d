// Made from operations/duplicates.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, NoParams, DuplicatePair } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, NoParams, DuplicatePair } from "./shared";

export interface Operations {
  /**
   * Rank the pairs of pages that may have one subject. Follow one with kbMerge.
   */
  kbDuplicates: {
    params: NoParams;
    result: DuplicatesResult;
  };
  /**
   * Merge one page into another: its text and properties move, and links to it follow.
   */
  kbMerge: {
    params: MergeRequest;
    result: OutcomeMergeReport;
  };
}
export interface DuplicatesResult {
  pairs: DuplicatePair[];
  notices: string[];
}
export interface MergeRequest {
  page: string;
  into: string;
  text?: string;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeMergeReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: MergeReport | null;
  understood: Understood | null;
}
export interface MergeReport {
  into: string;
  links: number;
  contradictions: number;
  left_out: LeftOut[];
}
/**
 * Text that a plan does not carry over, for its preview.
 */
export interface LeftOut {
  path: string;
  line: number;
  text: string;
  headings: string[];
  why: string;
}

export const operations: Table<Operations> = {
  "kbDuplicates": {"name":"kbDuplicates","effect":"read"},
  "kbMerge": {"name":"kbMerge","effect":"plan"},
};
