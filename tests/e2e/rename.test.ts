import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, launch } from "./harness";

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
  await app.modal.getByRole("textbox").fill("Ferry");
  await app.click("Continue");

  await app.modal.getByRole("alert").getByText("Ferry.md").waitFor();
  await app.screenshots("error");
  await app.click("Back");
  assert.equal(await app.modal.getByRole("textbox").inputValue(), "Ferry");
  await app.click("Cancel");
  assert.deepEqual(app.snapshot(), files);
});
