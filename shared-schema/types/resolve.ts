// Made from operations/resolve.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, Answer, CorrectReport, Replacement } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, Answer, CorrectReport, Corrected, Left, Place, Replacement } from "./shared";

export interface Operations {
  /**
   * List the open contradictions, each with both claims and their sources.
   */
  contradictions: {
    params: ContradictionsParams;
    result: Contradictions;
  };
  /**
   * Read a source that one side of an open contradiction rests on.
   */
  contradictionSource: {
    params: SourceParams;
    result: SourceText;
  };
  /**
   * Settle one contradiction. Returns questions until all is settled, and then the plan.
   */
  resolve: {
    params: ResolveRequest;
    result: OutcomeResolveReport;
  };
}
export interface ContradictionsParams {
  page?: string | null;
  as_saved?: boolean;
}
export interface Contradictions {
  contradictions: Contradiction[];
  skipped: Skipped[];
}
export interface Contradiction {
  page: string;
  entry: number;
  date: string;
  summary: string;
  existing: Claim;
  new: Claim;
  line: number;
  text: string;
  digest: string;
  kind: "callout" | "entry";
  also_on: OtherRecord[];
}
export interface Claim {
  claim: string;
  sources: string[];
}
export interface OtherRecord {
  page: string;
  line: number;
  text: string;
}
export interface Skipped {
  page: string;
  message: string;
}
export interface SourceParams {
  page: string;
  source: string;
}
export interface SourceText {
  path: string;
  text: string;
}
/**
 * Whatever these leave open comes back as questions.
 */
export interface ResolveRequest {
  page?: string | null;
  entry?: number | null;
  digest?: string | null;
  answers?: Answer[];
  decision?: string | null;
  winner?: ("both" | "dispute" | "existing" | "neither" | "new" | "outdated") | null;
  replace?: Replacement[];
  keep_body?: boolean;
  choose_passages?: boolean;
  endorse?: string[];
  demote?: string[];
  keep_cited?: boolean | null;
  drafts?: Answer[];
  rationale?: string | null;
  remove_callout?: boolean;
  everywhere?: boolean;
  attended?: boolean;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeResolveReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: ResolveReport | null;
  understood: Understood | null;
}
export interface ResolveReport {
  page: string;
  remaining: number;
  endorsed: string[];
  demoted: string[];
  amended: string[];
  skipped: string[];
  markers: Markers;
  notes: string[];
  warnings: string[];
  still_needed: string[];
  everywhere: CorrectReport | null;
  winner: ("both" | "dispute" | "existing" | "neither" | "new" | "outdated") | null;
  also_on: string[];
  text: string;
}
export interface Markers {
  added: number;
  present: number;
  missing: number;
}

export const operations: Table<Operations> = {
  "contradictions": {"name":"contradictions","effect":"read"},
  "contradictionSource": {"name":"contradictionSource","effect":"read"},
  "resolve": {"name":"resolve","effect":"plan"},
};
