// Made from operations/history.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, NoParams, LeftNote } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, NoParams, LeftNote } from "./shared";

export interface Operations {
  /**
   * Write exactly the plan that was previewed, whole or not at all. A stale plan is refused.
   */
  apply: {
    params: ApplyParams;
    result: Applied;
  };
  /**
   * Plan restoring every byte that a change wrote. Refused if a file was edited since.
   */
  undo: {
    params: UndoParams;
    result: OutcomeUndoReport;
  };
  /**
   * List the changes applied to the vault on this device, newest first.
   */
  history: {
    params: NoParams;
    result: History;
  };
}
export interface ApplyParams {
  plan: string;
}
export interface Applied {
  change: number;
  title: string;
  paths: string[];
  notices: string[];
}
export interface UndoParams {
  change?: number | null;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeUndoReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: UndoReport | null;
  understood: Understood | null;
}
export interface UndoReport {
  undone: Change;
  left: LeftNote[];
}
export interface Change {
  id: number;
  title: string;
  time: string;
  paths: string[];
  undone: boolean;
}
export interface History {
  history: Change[];
}

export const operations: Table<Operations> = {
  "apply": {"name":"apply","effect":"write"},
  "undo": {"name":"undo","effect":"plan"},
  "history": {"name":"history","effect":"read"},
};
