// The messages that are not operations, and so have no generated types.
import type { PlanPreview, Question, Understood } from "@schema/shared";

export type { Applied } from "@schema/history";
export type { Answer } from "@schema/resolve";
export type { FileChange, PlanPreview, Question, Understood } from "@schema/shared";

/** What every planning operation returns: questions, or a report with its plan. */
export interface Outcome<Report> {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: Report | null;
  understood?: Understood | null;
}

export interface Progress {
  operation: string;
  message: string;
  done: number;
  total: number;
  /** The fields of the result that are known already. */
  known?: object;
}

/** The files that changed, and those whose problems may have. */
export interface Changed {
  paths: string[];
  everything: boolean;
  /** Those whose text is new: not a note that was only opened, saved or closed. */
  edited?: string[];
}

/** From 0, in UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Diagnostic {
  range: Range;
  severity: number;
  code: string;
  message: string;
}

export interface Published {
  uri: string;
  version?: number;
  diagnostics: Diagnostic[];
}

export interface CodeAction {
  title: string;
  isPreferred?: boolean;
  diagnostics?: Diagnostic[];
  edit?: { changes: Record<string, { range: Range; newText: string }[]> };
  /** For a fix that writes other files. Its argument is what `fixOne` takes. */
  command?: { arguments: [{ path: string; line: number; column: number; title: string }] };
}
