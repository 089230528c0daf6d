// Made from operations/scan.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { TextPlace } from "./shared";

export type { TextPlace } from "./shared";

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
  pages?: string[];
  leads?: number;
  models?: boolean;
}
export interface ScanResult {
  candidates: ConflictingPair[];
  facts: DisputedFact[];
  notes: number;
  statements: number;
  dismissed: number;
  notices: string[];
  leads: ScanLead[];
}
export interface ConflictingPair {
  a: Stated;
  b: Stated;
  score: number;
  kind: "amount" | "date";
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
  kind: "amount" | "date";
  score: number;
  values: DisputedValue[];
  pairs: ConflictingPair[];
}
export interface DisputedValue {
  value: string;
  wording: string;
  statements: Stated[];
}
export interface ScanLead {
  a: TextPlace;
  b: TextPlace;
  score: number;
  is_finding: boolean;
}

export const operations: Table<Operations> = {
  "kbScan": {"name":"kbScan","effect":"read"},
};
