// Made from operations/links.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, Answer, LeftNote } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, Answer, LeftNote } from "./shared";

export interface Operations {
  /**
   * Plan every link fix that has one certain answer, keeping the text that readers see.
   */
  fix: {
    params: FixParams;
    result: OutcomeFixReport;
  };
  /**
   * List the ways to fix the problem at one place, best first.
   */
  fixes: {
    params: ProblemPlace;
    result: FixChoices;
  };
  /**
   * Plan one of the fixes that `fixes` lists.
   */
  fixOne: {
    params: FixOneParams;
    result: OutcomeFixChoice;
  };
  /**
   * Plan moving a note, attachment or folder, and rewriting every link that it concerns.
   */
  rename: {
    params: RenameParams;
    result: OutcomeRenameReport;
  };
}
export interface FixParams {
  paths?: string[];
  causes?: string[] | null;
  picks?: Pick[];
  places?: ProblemPlace[] | null;
}
export interface Pick {
  target: string;
  path: string;
}
/**
 * A problem's `path`, `line` and `column`.
 */
export interface ProblemPlace {
  path: string;
  line: number;
  column: number;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeFixReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: FixReport | null;
  understood: Understood | null;
}
export interface FixReport {
  fixed: number;
  remaining: number;
  skipped: string[];
}
export interface FixChoices {
  fixes: FixChoice[];
}
export interface FixChoice {
  title: string;
  certain: boolean;
}
export interface FixOneParams {
  path: string;
  line: number;
  column: number;
  title: string;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeFixChoice {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: FixChoice | null;
  understood: Understood | null;
}
export interface RenameParams {
  old: string;
  new: string;
  answers?: Answer[];
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeRenameReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: RenameReport | null;
  understood: Understood | null;
}
export interface RenameReport {
  moved: Moved[];
  links: number;
  left: LeftNote[];
}
export interface Moved {
  old: string;
  new: string;
}

export const operations: Table<Operations> = {
  "fix": {"name":"fix","effect":"plan"},
  "fixes": {"name":"fixes","effect":"read"},
  "fixOne": {"name":"fixOne","effect":"plan"},
  "rename": {"name":"rename","effect":"plan"},
};
