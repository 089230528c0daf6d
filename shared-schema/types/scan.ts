// Made from operations/scan.json by npm run schema. Do not edit.
import type { Table } from "../operation";

export interface Operations {
  /**
   * Find statements on different pages that contradict each other, grouped by disputed fact.
   *
   * Writes nothing. Follow a candidate with kbCorrect, kbFlag or kbDismiss.
   */
  kbScan: {
    params: ScanParams;
    result: ScanResult;
  };
}
export interface ScanParams {
  models?: boolean;
}
export interface ScanResult {
  candidates: Candidate[];
  facts: DisputedFact[];
  notes: number;
  statements: number;
  dismissed: number;
  judges: string[];
  notices: string[];
}
export interface Candidate {
  a: Stated;
  b: Stated;
  score: number;
  kind: "" | "acronym" | "amount" | "date" | "model" | "name" | "negation" | "opposite";
  about: string;
}
export interface Stated {
  path: string;
  line: number;
  text: string;
  value: string;
  date: string;
}
export interface DisputedFact {
  about: string;
  subject: string;
  kind: "" | "acronym" | "amount" | "date" | "model" | "name" | "negation" | "opposite";
  score: number;
  values: DisputedValue[];
  pairs: Candidate[];
}
export interface DisputedValue {
  value: string;
  wording: string;
  statements: Stated[];
}

export const operations: Table<Operations> = {
  "kbScan": {"name":"kbScan","effect":"read"},
};
