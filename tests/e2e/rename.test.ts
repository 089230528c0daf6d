import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, launch, type Obsidian } from "./harness";

const files = { "Ferry.md": "From [[Quay#Tickets]].\r\n", "places/Quay.md": "## Tickets\n" };

test("rename previews the links, keeps what was just typed, and reopens the note", async (t) => {
  const app = await launch(t, { files });
  await app.open("places/Quay.md");
  await app.type("Cash only.");

  await app.command("Rename this file with a preview");
  assert.equal(await app.modal.getByLabel("New path").last().inputValue(), "places/Quay");
  await app.modal.getByRole("textbox").fill("places/North quay");
  await app.screenshots("rename");
  await app.page.keyboard.press("Enter");
  await app.modal.getByText("1 link will be rewritten").waitFor();
  await app.click("Rename");
  await app.click("Done");

  assert.deepEqual(app.snapshot(), {
    "Ferry.md": "From [[North quay#Tickets]].\r\n",
    "places/North quay.md": "## Tickets\nCash only.",
  });
  await eventually(async () => assert.equal(await app.activePath(), "places/North quay.md"));
});

test("a name that is taken is refused, and can be corrected", async (t) => {
  const app = await launch(t, { files });
  await app.fileMenu("places/Quay.md", "Rename with a preview");
  await app.modal.getByRole("textbox").fill("/Ferry");
  await app.click("Continue");

  await app.modal.getByRole("alert").getByText("Ferry.md").waitFor();
  await app.screenshots("error");
  await app.click("Back");
  assert.equal(await app.modal.getByRole("textbox").inputValue(), "/Ferry");
  await app.click("Cancel");
  assert.deepEqual(app.snapshot(), files);
});

const tabs = (app: Obsidian) =>
  app.page.locator(".mod-root .workspace-tab-header-inner-title").evaluateAll((all) => all.map((el) => el.dataset.title));

test("a name alone stays in its folder, and a tab in the background follows", async (t) => {
  const app = await launch(t, { files });
  await app.open("places/Quay.md");
  await app.open("Ferry.md", "live", true);
  await app.fileMenu("places/Quay.md", "Rename with a preview");
  await app.modal.getByRole("textbox").fill("Pier");
  for (const button of ["Continue", "Rename"]) await app.click(button);

  await eventually(async () => assert.deepEqual(await tabs(app), ["Pier", "Ferry"]));
  assert.ok(app.exists("places/Pier.md"));
  assert.equal(await app.activePath(), "Ferry.md");

  app.write("Later.md", "[[Pier]]");
  await app.click("Undo");
  await app.modal.getByText('Later.md: its link to "Pier" would break.').waitFor();
  await app.screenshots("undo-warning");
  await app.click("Undo anyway");
  await eventually(async () => assert.deepEqual(await tabs(app), ["Quay", "Ferry"]));
});

test("a folder is merged only when asked, and its open notes follow", async (t) => {
  const more = { "spots/Beach.md": "", "Map.base": 'filters: file.inFolder("places")' };
  const app = await launch(t, { files: { ...files, ...more } });
  await app.open("places/Quay.md");
  await app.fileMenu("places", "Rename with a preview");
  await app.modal.getByRole("textbox").fill("spots");
  await app.click("Continue");
  await app.modal.getByLabel("Merge its files into spots").check();
  await app.click("Continue");
  await app.modal.locator(".mod-warning", { hasText: "Map.base" }).waitFor();
  await app.screenshots("rename-folder");
  await app.click("Rename");

  await eventually(async () => assert.equal(await app.activePath(), "spots/Quay.md"));
  assert.equal(app.exists("places"), false);
});

test("a new name that a folder has is a question", async (t) => {
  const app = await launch(t, { files });
  await app.fileMenu("Ferry.md", "Rename with a preview");
  await app.modal.getByRole("textbox").fill("places");
  await app.click("Continue");
  await app.modal.getByLabel("Rename it to places.md").check();
  await app.screenshots("rename-folder");
  for (const button of ["Continue", "Rename", "Done"]) await app.click(button);
  assert.deepEqual(Object.keys(app.snapshot()).sort(), ["places.md", "places/Quay.md"]);
});
