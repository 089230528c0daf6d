// Made from operations/pages.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, Problem, DuplicatePair, TextPlace, VerifiedClaim } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, Problem, DuplicatePair, TextPlace, VerifiedClaim, SourceSentence, Difference } from "./shared";

export interface Operations {
  /**
   * Read a page's whole Markdown.
   */
  kbRead: {
    params: ReadParams;
    result: PageText;
  };
  /**
   * Write a page whole, and keep the index and the log.
   *
   * Read the report before you apply: it has the broken links, the claims that differ from their
   * sources, and the statements elsewhere that the new text may contradict.
   */
  kbWrite: {
    params: WriteParams;
    result: OutcomeWriteReport;
  };
}
export interface ReadParams {
  page: string;
}
export interface PageText {
  path: string;
  text: string;
  digest: string;
}
export interface WriteParams {
  page: string;
  text: string;
  digest?: string;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeWriteReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: WriteReport | null;
  understood: Understood | null;
}
/**
 * About what is new in the text, at its lines.
 */
export interface WriteReport {
  path: string;
  problems: Problem[];
  claims: VerifiedClaim[];
  leads: WrittenLead[];
  duplicates: DuplicatePair[];
}
export interface WrittenLead {
  a: TextPlace;
  b: TextPlace;
  score: number;
}

export const operations: Table<Operations> = {
  "kbRead": {"name":"kbRead","effect":"read"},
  "kbWrite": {"name":"kbWrite","effect":"plan"},
};
