import assert from "node:assert/strict";
import { test } from "node:test";

import { launch } from "./harness";

const PAGE = "knowledge-base/wiki/Heron Bridge.md";
const RAW = "knowledge-base/raw/leaflet.md";
const files = {
  [RAW]: "# Leaflet\n\nThe Heron Bridge is 310 metres long.\n\nTwenty lamps light the oak handrail.\n",
  [PAGE]: [
    "---\nsources: [raw/leaflet.md]\n---",
    "Lamps light the handrail.",
    "Painters love the bridge.",
    "20 lamps light the oak handrail.",
    "The Heron Bridge is 330 metres long.\n",
  ].join("\n\n"),
};

async function opened(t: Parameters<typeof launch>[0]) {
  const app = await launch(t, { files });
  await app.open(PAGE);
  await app.note.locator(".wikiwright-mark", { hasText: "330 metres" }).waitFor();
  return app;
}

test("a hover marks the words that differ, and a click opens the source", async (t) => {
  const app = await opened(t);
  await app.note.getByText("Lamps light the handrail.").hover({ position: { x: 30, y: 10 } });
  const card = app.page.locator(".wikiwright-verify-hover");
  await card.getByText("Close to this passage").waitFor();
  assert.deepEqual(await card.locator("mark").allTextContents(), ["Twenty", "oak"]);
  await card.locator(".wikiwright-quote").click();
  await app.note.getByText("Twenty lamps").waitFor();
  assert.equal(await app.activePath(), RAW);
});

test("in a table's cell, a hover shows the source of that row", async (t) => {
  const table = "| Part | Fact |\n|---|---|\n| Handrail | Twenty lamps light the oak handrail. |\n";
  const app = await launch(t, { files: { ...files, [PAGE]: `${files[PAGE]}\n${table}` } });
  await app.open(PAGE);
  await app.note.locator(".wikiwright-mark", { hasText: "330 metres" }).waitFor();
  await app.select("Twenty");
  await app.note.locator(".table-cell-wrapper .cm-line").hover({ position: { x: 30, y: 10 } });
  await app.page.locator(".wikiwright-verify-hover mark", { hasText: "Handrail" }).waitFor();
});

test("a source that has the figure can be cited from the finding", async (t) => {
  const app = await launch(t, { files: { ...files, "knowledge-base/raw/survey.md": "The Heron Bridge is 330 metres long.\n" } });
  await app.open(PAGE);
  await app.command("Verify this page against its sources");
  await app.page.getByRole("button", { name: "Cite survey" }).click();
  await app.page.getByRole("button", { name: "Cite", exact: true }).waitFor();
  await app.page.getByRole("button", { name: "Cite", exact: true }).click();
  await app.click("Done");
  assert.match(app.read(PAGE), /sources: \[raw\/leaflet.md, raw\/survey.md\]/);
  await app.click("Verify the open page");
  await app.page.getByText("Found\u00a02").waitFor();
});

test("the command does the same from the keyboard", async (t) => {
  const app = await opened(t);
  await app.select("light the");
  await app.command("Show the source of this sentence");
  await app.modal.getByText("Close to this passage").waitFor();
  await app.page.keyboard.press("Enter");
  await app.modal.waitFor({ state: "detached" });
  await app.note.getByText("oak handrail").waitFor();
  await app.command("Show the source of this sentence");
  await app.page.getByText("There is no claim").waitFor();
});

test("a dropped file with a known title can revise that source", async (t) => {
  const app = await launch(t, { files });
  await app.command("Drop a web page, file or text as a source");
  const buffer = Buffer.from("# Leaflet\n\nThe Heron Bridge is 310 metres long.\n");
  await app.modal.locator("input[type=file]").setInputFiles({ name: "leaflet.md", mimeType: "text/markdown", buffer });
  await app.click("Revise that source");
  await app.modal.getByText("2 claims rested on a passage").waitFor();
  await app.screenshots("revise");
  await app.click("Apply");
  await app.modal.getByText("Done.").waitFor();
  assert.doesNotMatch(app.read(RAW), /lamps/);
});

test("the panel lists findings first, and corrects one", async (t) => {
  const app = await opened(t);
  await app.command("Verify this page against its sources");
  await app.panel.getByText("Differs 1 · Unsure 2 · Found 1").waitFor();
  assert.deepEqual(await app.panel.locator(".wikiwright-tag").allTextContents(), ["Differs", "Unsure", "Close to this passage", "Found"]);
  await app.screenshots("verify");
  await app.docsImage("verify");
  await app.click("Correct to 310 metres");
  await app.click("Preview");
  await app.click("Apply");
  await app.modal.getByText("Corrected 1 statement").waitFor();
  assert.match(app.read(PAGE), /is 310 metres long/);
  await app.page.keyboard.press("Escape");
  await app.panel.getByText("Notes have changed since.").waitFor();
  await app.note.getByText("is 310 metres long").waitFor();
  await app.note.locator(".wikiwright-mark").waitFor({ state: "detached" });
  await app.command("Verify the wiki against its sources");
  await app.panel.getByText("Nothing differs from its sources").waitFor();
});
