// Made from operations/ask.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood } from "./shared";

export interface Operations {
  /**
   * Where a passage that an answer quoted stands on its page now.
   */
  findQuote: {
    params: FindQuoteParams;
    result: QuotePlace;
  };
  /**
   * Answer a question with whole passages of the wiki, each with its citation.
   *
   * Where `sure` is false they are only the nearest, and may not answer.
   * Source summaries are read only with the user's permission; `gate` says whether they would help.
   */
  ask: {
    params: AskParams;
    result: WikiAnswer;
  };
  /**
   * Plan a new wiki page from the answer to a question, with its index and log entries.
   */
  fileAnswer: {
    params: FileAnswerParams;
    result: OutcomeFiled;
  };
}
export interface FindQuoteParams {
  quote: QuoteInput;
}
export interface QuoteInput {
  text: string;
  path: string;
  name: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  date: string;
  heading?: string;
  wording?: string;
  markdown?: string;
  headings?: string[];
  marks?: string[];
  key_sentences?: string[];
  digest?: string;
}
/**
 * All but `path` are null where the page no longer has the passage.
 */
export interface QuotePlace {
  path: string;
  line: number | null;
  column: number | null;
  end_line: number | null;
  end_column: number | null;
}
export interface AskParams {
  question: string;
  sources?: boolean | null;
}
export interface WikiAnswer {
  question: string;
  status: "answered" | "empty" | "no-match" | "too-broad";
  sure: boolean;
  markdown: string;
  message: string;
  quotes: Quote[];
  disputes: ShownDispute[];
  pages: CitedPage[];
  findings: SourceFinding[];
  summaries: string[];
  gaps: string[];
  topics: string[];
  notices: string[];
  gate: Gate;
  model: string | null;
  can_rerank: boolean;
  can_file: boolean;
  filed: string | null;
}
export interface Quote {
  text: string;
  path: string;
  name: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  date: string;
  heading: string;
  wording: string;
  markdown: string;
  headings: string[];
  marks: string[];
  key_sentences: string[];
  digest: string;
}
export interface ShownDispute {
  kind: "open" | "standing" | "unflagged";
  about: string;
  views: View[];
}
export interface View {
  quote: Quote;
  confidence: string;
}
export interface CitedPage {
  path: string;
  confidence: string | null;
  name: string;
  title: string;
  date: string;
  contribution: string;
}
export interface SourceFinding {
  quote: Quote;
  relation: "adds" | "challenges" | "listed" | "validates";
  demoted: boolean;
  claim: Quote | null;
}
export interface Gate {
  wanted: boolean;
  reason: string;
  granted: boolean;
}
export interface FileAnswerParams {
  question: string;
  sources?: boolean | null;
  title?: string | null;
  quotes?: QuoteInput[];
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeFiled {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: Filed | null;
  understood: Understood | null;
}
export interface Filed {
  filed: string;
}

export const operations: Table<Operations> = {
  "findQuote": {"name":"findQuote","effect":"read"},
  "ask": {"name":"ask","effect":"read"},
  "fileAnswer": {"name":"fileAnswer","effect":"plan"},
};
