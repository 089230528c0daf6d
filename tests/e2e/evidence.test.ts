import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { REPOSITORY, eventually, expectTexts, launch } from "./harness";

const from = join(REPOSITORY, "examples", "memorylane");

test("the sheet shows a page's evidence, copies its JSON and opens a connected page", async (t) => {
  const app = await launch(t, { from });
  const before = app.snapshot();
  await app.open("moments/walk01_000047.md");
  await app.command("Show evidence");

  await app.panel.getByText("memory · moment").waitFor();
  await app.panel.getByText("Ingest is still pending").waitFor();
  await expectTexts(app.panel.locator('[data-kind="quote"]'), ["There, under the willow. Did you see it?"]);
  await expectTexts(app.panel.locator("tr", { hasText: "emotion" }).locator("td"), ["positive"]);
  const tone = await app.panel.locator(".wikiwright-evidence-header").evaluate((el) => getComputedStyle(el).borderLeftColor);
  assert.equal(tone, "rgb(123, 154, 120)");
  await expectTexts(app.panel.locator('[data-kind="p"]').getByRole("link"), ["Millpond", "Binoculars"]);
  assert.doesNotMatch((await app.panel.textContent()) ?? "", /\[\[|early-walks/);
  await app.screenshots("evidence");

  await app.click("Copy JSON");
  const printed = app.cli(["evidence", "walk01_000047"]).stdout;
  await eventually(async () => assert.equal(`${await app.page.evaluate(() => navigator.clipboard.readText())}\n`, printed));

  await app.panel.locator(".mod-connected").getByText("Millpond", { exact: true }).click();
  await app.panel.getByText("place · outdoor").waitFor();
  assert.equal(await app.activePath(), "entities/places/millpond.md");
  assert.deepEqual(app.snapshot(), before);
});

test("the sheet follows edits, keeps markup as text, and says why a page has no evidence", async (t) => {
  const app = await launch(t, { from });
  await app.open("AGENTS.md");
  await app.command("Show evidence");
  await app.panel.getByText("AGENTS.md has no evidence").waitFor();
  await app.screenshots("evidence-none");

  await app.open("sessions/walk01.md");
  await app.panel.getByText("session · source").waitFor();
  await expectTexts(app.panel.locator('[data-kind="links"]').getByRole("link"), ["Reached the millpond", "Saw the kingfisher"]);
  await app.type("\n<img src=x onerror=alert(1)>");
  await expectTexts(app.panel.locator('[data-kind="p"]'), ["<img src=x onerror=alert(1)>"]);

  app.write("sessions/walk01.md", "---\ntitle: [\n---\n");
  await app.panel.getByText("are not valid YAML").waitFor();
});
