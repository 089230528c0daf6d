import assert from "node:assert/strict";
import { test } from "node:test";

import { launch } from "./harness";

/** As of the release a156943. Hotkeys, saved layouts and stored settings refer to these. */
const RELEASED = {
  commands: `ask ask-about-selection check-vault correct-everywhere enroll-repository export-evidence-graph
    export-folder-to-clew export-to-clew fix-all fix-at-cursor fix-note flag-contradiction kb-drop kb-drop-note
    kb-drop-selection kb-ingest kb-init lint-knowledge-base next-problem previous-problem rename resolve
    resolve-on-page restart-sidecar scan search-memory show-evidence show-problems undo-earlier-change
    undo-last-change validate-clew-package`,
  views: `wikiwright-ask wikiwright-clew wikiwright-contradictions wikiwright-evidence wikiwright-problems
    wikiwright-scan`,
  settings: "alwaysAllowSources clewUrl embeddingModel modelApi modelKey modelName modelUrl sidecarPath",
};

test("every released command, view and setting is still there", async (t) => {
  const app = await launch(t);
  const now = await app.page.evaluate(() => window.obsidian.registered());
  for (const kind of ["commands", "views", "settings"] as const) {
    const missing = RELEASED[kind].split(/\s+/).filter((name) => !now[kind].includes(name));
    assert.deepEqual(missing, [], kind);
  }
});

test("saved settings that name the former entailment model still open", async (t) => {
  const app = await launch(t, { files: { "a.md": "See [[nowhere]].\n" }, settings: { entailmentModel: true } });
  await app.command("Scan for contradictions");
  await app.panel.getByText("No contradictions found").waitFor();
});
