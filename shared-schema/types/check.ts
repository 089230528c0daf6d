// Made from operations/check.json by npm run schema. Do not edit.
import type {Table} from "../operation";

export interface Operations {
  /**
   * Find broken links and other problems, each with its place and its likely target.
   */
  check: {
    params: CheckParams;
    result: CheckResult;
  };
}
export interface CheckParams {
  paths?: string[];
}
export interface CheckResult {
  notes: number;
  links: number;
  problems: Problem[];
  causes: Cause[];
}
/**
 * Lines and columns count from 1, in code points. The end is exclusive.
 */
export interface Problem {
  path: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  code: string;
  severity: "error" | "information" | "warning";
  target: string;
  message: string;
  suggestion: string | null;
  cause: string;
  source: string;
  source_column: number;
}
export interface Cause {
  id: string;
  title: string;
  count: number;
  certain: boolean;
  target: string | null;
  choices: string[];
}

export const operations: Table<Operations> = {
  "check": {"name":"check","effect":"read"},
};
