// Made from operations/setup.json by npm run schema. Do not edit.
import type {Table} from "../operation";

export interface Operations {
  /**
   * Plan copying the Obsidian plugin that this sidecar carries into the vault, turned on.
   */
  installPlugin: {
    params: NoParams;
    result: OutcomeInstallation;
  };
  /**
   * Examine this device's set-up and the vault's, and say how to mend each fault.
   */
  doctor: {
    params: NoParams;
    result: Diagnosis;
  };
}
export interface NoParams {}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeInstallation {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: Installation | null;
}
/**
 * One thing that the user must settle. Its answer comes back under `id`, as text.
 */
export interface Question {
  id: string;
  text: string;
  why: string;
  suggested: string | null;
  choices: Choice[];
  multiple: boolean;
  context: string;
}
export interface Choice {
  value: string;
  label: string;
}
export interface PlanPreview {
  id: string;
  title: string;
  files: FileChange[];
}
export interface FileChange {
  path: string;
  kind: "create" | "delete" | "edit" | "move";
  diff: string;
  added: number;
  removed: number;
  to: string | null;
}
export interface Installation {
  folder: string;
  version: string;
  enabled: boolean;
}
export interface Diagnosis {
  ok: boolean;
  checks: Checkup[];
}
export interface Checkup {
  name: string;
  status: "note" | "ok" | "problem";
  message: string;
}

export const operations: Table<Operations> = {
  "installPlugin": {"name":"installPlugin","effect":"plan"},
  "doctor": {"name":"doctor","effect":"read"},
};
