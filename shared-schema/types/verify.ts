// Made from operations/verify.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { VerifiedClaim, ClaimCounts } from "./shared";

export type { VerifiedClaim, SourceSentence, Difference, ClaimCounts } from "./shared";

export interface Operations {
  /**
   * Check each claim of some pages against the sources that they cite. Writes nothing.
   *
   * `differs` is a finding: fix it with kbCorrect, or record it with kbFlag. `unsure` is only a
   * lead. The sources' own words are shown only while the user has opened the source gate.
   */
  kbVerify: {
    params: VerifyParams;
    result: VerifyResult;
  };
  /**
   * Check the one claim at a place of a page.
   */
  kbVerifyAt: {
    params: ClaimAtParams;
    result: ClaimAt;
  };
}
export interface VerifyParams {
  pages?: string[];
  statuses?: ("differs" | "found" | "unchecked" | "unsure")[];
  sources?: boolean | null;
  models?: boolean;
}
export interface VerifyResult {
  claims: VerifiedClaim[];
  counts: ClaimCounts;
  pages: number;
  notices: string[];
}
export interface ClaimAtParams {
  path: string;
  line: number;
  column: number;
}
export interface ClaimAt {
  claim: VerifiedClaim | null;
}

export const operations: Table<Operations> = {
  "kbVerify": {"name":"kbVerify","effect":"read"},
  "kbVerifyAt": {"name":"kbVerifyAt","effect":"read"},
};
