// Made from operations/sources.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, NoParams } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, NoParams } from "./shared";

export interface Operations {
  /**
   * Plan the folders, indexes and log of a new knowledge base. Overwrites nothing.
   */
  kbInit: {
    params: NoParams;
    result: OutcomeInitReport;
  };
  /**
   * Plan a pending raw source from a vault file, text, a URL, or a file's bytes.
   *
   * A URL is fetched from the network. A duplicate is refused. Ingest the source afterwards.
   * One that cannot be read now, such as a scan, is kept pending with the reason in `unread`.
   */
  kbDrop: {
    params: DropRequest;
    result: OutcomeDropReport;
  };
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeInitReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: InitReport | null;
  understood: Understood | null;
}
export interface InitReport {
  root: string;
  created: string[];
}
/**
 * Give one of `note`, `text`, `url` and `data`. No field can name a file outside the vault.
 */
export interface DropRequest {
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
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeDropReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: DropReport | null;
  understood: Understood | null;
}
export interface DropReport {
  path: string;
  title: string;
  type: "article" | "misc" | "note" | "paper";
  words: number;
  warnings: string[];
  unread: Unread | null;
  guessed_encoding: string;
  same_title: string;
}
export interface Unread {
  code: string;
  message: string;
}

export const operations: Table<Operations> = {
  "kbInit": {"name":"kbInit","effect":"plan"},
  "kbDrop": {"name":"kbDrop","effect":"plan"},
};
