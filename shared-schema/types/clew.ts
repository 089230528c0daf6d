// Made from operations/clew.json by npm run schema. Do not edit.
import type { Table } from "../operation";
import type { Question, Answer } from "./shared";

export type { Question, Choice, Answer } from "./shared";

export interface Operations {
  /**
   * Audit the vault or a folder for export to Clew: state, counts, findings and questions.
   */
  clewAudit: {
    params: ClewAuditParams;
    result: ClewPreview;
  };
  /**
   * Write the audited package to a `.json` file. It replaces nothing but an earlier package.
   */
  clewSave: {
    params: ClewSaveParams;
    result: ClewDelivered;
  };
  /**
   * Import the audited package into a running Clew, as a new graph.
   */
  clewSend: {
    params: ClewDeliverParams;
    result: ClewDelivered;
  };
  /**
   * Check a Clew package: its shape, its ids and references, and cycles of prerequisites.
   */
  clewValidate: {
    params: ClewValidateParams;
    result: ClewValidation;
  };
}
export interface ClewAuditParams {
  request?: ClewRequest;
  picture?: boolean;
  zone?: string;
}
export interface ClewRequest {
  folder?: string;
  defaults?: boolean;
  zones?: ("auto" | "off" | "on") | null;
  placeholders?: boolean | null;
  artifacts?: boolean | null;
  clean_titles?: boolean | null;
  untyped?: ("bridges" | "extends" | "requires" | "reviews" | "supports") | "ask";
  orphans?: ("exclude" | "keep") | null;
  title?: string | null;
  language?: ("en" | "ru" | "uk") | null;
  picks?: ClewPick[];
  follow_obsidian?: boolean;
  approve?: string[];
  renames?: ClewRename[];
  exclude?: string[];
  split?: string[];
  answers?: Answer[];
}
export interface ClewPick {
  target: string;
  path?: string | null;
}
export interface ClewRename {
  path: string;
  title: string;
}
export interface ClewPreview {
  report: ClewReport;
  digest: string | null;
  asked: Question[];
  picture: ClewPicture | null;
  zone_titles: string[];
  file: string;
  address: string;
}
export interface ClewReport {
  state: "has-orphans" | "importable" | "missing-frame" | "missing-source" | "needs-choices" | "needs-reshaping";
  settings: ClewSettings;
  audit: ClewAudit;
  errors: ClewError[];
  warnings: ClewWarning[];
  questions: Question[];
  topics: number;
  edges: number;
  zones: number;
  orphans: string[];
  reshape: ClewReshape | null;
  ambiguities: ClewAmbiguity[];
}
/**
 * As they apply to this package. An open question shows its safe default.
 */
export interface ClewSettings {
  folder: string;
  title: string;
  language: "en" | "ru" | "uk";
  zones: boolean;
  descriptions: boolean;
  placeholders: boolean;
  artifacts: boolean;
  clean_titles: boolean;
  untyped: "bridges" | "extends" | "requires" | "reviews" | "supports";
  orphans: string;
  target: string;
  start: string;
  relations: {
    [k: string]: string;
  };
}
export interface ClewAudit {
  notes: number;
  folders: number;
  folder_depth: number;
  meaningful_folders: boolean;
  wikilinks: number;
  markdown_links: number;
  link_style: "both" | "markdown" | "none" | "wikilinks";
  unresolved_links: number;
  name_collisions: number;
  poor_titles: number;
  stubs: number;
  long_notes: number;
  relation_markers: number;
  orphans: number;
}
export interface ClewError {
  code: string;
  message: string;
  path: string;
  line: number;
  target: string;
  candidates: string[];
}
export interface ClewWarning {
  code: string;
  message: string;
  count: number;
  places: ClewPlace[];
}
export interface ClewPlace {
  path: string;
  line: number;
  target: string;
}
export interface ClewReshape {
  why: string[];
  moves: ClewMove[];
  leave: string[];
  approvals: string[];
}
export interface ClewMove {
  id: string;
  action: "collapse" | "rename" | "split" | "write";
  path: string;
  why: string;
  titles: string[];
}
export interface ClewAmbiguity {
  target: string;
  candidates: string[];
  open_links: number;
}
export interface ClewPicture {
  topics: ClewNode[];
  edges: ClewArrow[];
  zones: ClewLane[];
}
export interface ClewNode {
  title: string;
  path: string;
  line: number;
  zone: number | null;
  step: number;
  placeholder: boolean;
}
export interface ClewArrow {
  source: number;
  target: number;
  relation: "bridges" | "extends" | "requires" | "reviews" | "supports";
  in_cycle: boolean;
  path: string;
  line: number;
}
export interface ClewLane {
  title: string;
  color: string;
}
export interface ClewSaveParams {
  request: ClewRequest1;
  digest: string;
  to: string;
  replace?: boolean;
}
export interface ClewRequest1 {
  folder?: string;
  defaults?: boolean;
  zones?: ("auto" | "off" | "on") | null;
  placeholders?: boolean | null;
  artifacts?: boolean | null;
  clean_titles?: boolean | null;
  untyped?: ("bridges" | "extends" | "requires" | "reviews" | "supports") | "ask";
  orphans?: ("exclude" | "keep") | null;
  title?: string | null;
  language?: ("en" | "ru" | "uk") | null;
  picks?: ClewPick[];
  follow_obsidian?: boolean;
  approve?: string[];
  renames?: ClewRename[];
  exclude?: string[];
  split?: string[];
  answers?: Answer[];
}
export interface ClewDelivered {
  to: string;
  graph_id: string;
}
export interface ClewDeliverParams {
  request: ClewRequest1;
  digest: string;
  to: string;
}
export interface ClewValidateParams {
  path: string;
  text?: string | null;
}
export interface ClewValidation {
  errors: ClewError[];
  warnings: ClewWarning[];
  topics: number;
  edges: number;
  zones: number;
}

export const operations: Table<Operations> = {
  "clewAudit": {"name":"clewAudit","effect":"read"},
  "clewSave": {"name":"clewSave","effect":"write"},
  "clewSend": {"name":"clewSend","effect":"write"},
  "clewValidate": {"name":"clewValidate","effect":"read"},
};
