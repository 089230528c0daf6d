// Made from operations/setup.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, NoParams } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, NoParams } from "./shared";

export interface Operations {
  /**
   * Plan copying the Obsidian plugin that this sidecar carries into the vault, turned on.
   */
  installPlugin: {
    params: NoParams;
    result: OutcomeInstallation;
  };
  /**
   * Examine this device's set-up and the vault's, and say how to fix each fault.
   */
  doctor: {
    params: NoParams;
    result: Diagnosis;
  };
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeInstallation {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: Installation | null;
  understood: Understood | null;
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
