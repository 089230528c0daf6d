// Made from operations/evidence.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, PlanPreview, Understood, NoParams } from "./shared";

export type { Question, Choice, PlanPreview, FileChange, Understood, NoParams } from "./shared";

export interface Operations {
  /**
   * Give a MemoryLane page as its frontend's evidence JSON, or an object with `error`.
   */
  evidence: {
    params: EvidenceParams;
    result: {};
  };
  /**
   * Give the evidence of the page at a path, ready to draw, with the files that it links to.
   */
  evidenceSheet: {
    params: SheetParams;
    result: Sheet;
  };
  /**
   * Plan writing a MemoryLane vault's nodes and edges to `_meta/graph.json`.
   */
  graph: {
    params: NoParams;
    result: OutcomeGraphReport;
  };
}
export interface EvidenceParams {
  block_id?: string;
  node_type?: string | null;
}
export interface SheetParams {
  path: string;
}
export interface Sheet {
  type_label: string;
  title: string;
  tone: string;
  status_warning: string | null;
  properties: SheetProperty[];
  blocks: SheetBlock[];
  connected: SheetLink[];
  json: string;
}
export interface SheetProperty {
  name: string;
  value: string;
}
export interface SheetBlock {
  kind: "h1" | "h2" | "links" | "p" | "quote";
  text: string;
  links: SheetLink[];
  parts: (string | SheetLink)[];
}
export interface SheetLink {
  text: string;
  path: string | null;
}
/**
 * Either questions, or a report with the plan that makes it true (none if nothing changes).
 */
export interface OutcomeGraphReport {
  questions: Question[];
  digest: string;
  plan: PlanPreview | null;
  report: GraphReport | null;
  understood: Understood | null;
}
export interface GraphReport {
  path: string;
  nodes: number;
  edges: number;
  skipped: string[];
}

export const operations: Table<Operations> = {
  "evidence": {"name":"evidence","effect":"read"},
  "evidenceSheet": {"name":"evidenceSheet","effect":"read"},
  "graph": {"name":"graph","effect":"plan"},
};
