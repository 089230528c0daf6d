import assert from "node:assert/strict";
import { test } from "node:test";

import { launch } from "./harness";

const files = {
  "Ferry.md": "# Ferry\n\nThe crossing takes 40 minutes. Allow **40 minutes** each way.\r\n",
  "Trips/Island day.md": "The [[Ferry]] needs 40 minutes.\n\nThe walk to the light takes 40 minutes.\n",
  "Ferry in 40 minutes.md": "A poem.\n",
  "Harbour office.md": "They say 55 minutes.\n",
};

test("a selected sentence is flagged against a chosen note", async (t) => {
  const app = await launch(t, { files });
  await app.open("Ferry.md");
  await app.select("The crossing takes 40 minutes.");
  const editor = app.note.locator(".cm-content");
  await editor.evaluate((el) => el.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, clientX: 400, clientY: 200 })));
  await app.menuItem("Flag a contradiction").click();

  await app.modal.getByLabel("What contradicts it").fill("It takes 55 minutes.");
  await app.modal.getByLabel("Where that is said").fill("Nowhere");
  await app.click("Preview");
  await app.modal.getByText("Fill this in to go on.").waitFor();
  await app.modal.getByLabel("The conflict, in one line").fill("Length of the crossing");
  await app.screenshots("flag");
  await app.click("Preview");
  await app.modal.getByText("Nowhere is neither a raw source nor a page").waitFor();
  await app.click("Back");
  await app.modal.locator("[data-field=source] button").click();
  await app.page.locator(".suggestion-item", { hasText: "Harbour office" }).click();
  await app.click("Preview");
  await app.modal.locator(".mod-added", { hasText: "[!warning]" }).waitFor();
  await app.screenshots("flag-preview");
  await app.click("Flag");

  await app.modal.getByText("Done.").waitFor();
  assert.match(app.read("Ferry.md"), /Existing claim:\*\* The crossing takes 40 minutes\.\r\n.*55 minutes\. -- source: \[\[Harbour office\]\]\r\n$/);
});

test("only the ticked statements are corrected, and one undo restores them", async (t) => {
  const app = await launch(t, { files });
  await app.open("Ferry.md");
  await app.select("40 minutes");
  await app.command("Correct a fact everywhere");
  await app.page.keyboard.type("55 minutes");
  assert.equal(await app.modal.getByLabel("Right").inputValue(), "55 minutes");
  await app.modal.getByText("Starts from Ferry.md, line 3.").waitFor();
  await app.screenshots("correct-form");
  await app.modal.getByLabel("Right").press("Enter");

  await app.modal.getByText("1 of 4 statements will be corrected.").waitFor();
  await app.modal.getByText("it is in the file's name").waitFor();
  await app.screenshots("correct");
  await app.modal.getByLabel("needs").check();
  await app.click("Preview");
  await app.modal.getByText("Back to the statements").click();
  await app.modal.getByText("2 of 4 statements will be corrected.").waitFor();

  // A note's name opens the note in plain sight, and the dialog goes on in the side panel.
  await app.modal.getByText("Island day", { exact: true }).click();
  await app.note.getByText("The walk to the light").click();
  assert.equal(await app.modal.count(), 0);
  await app.screenshots("correct-aside");
  await app.click("Back to health");
  await app.panel.getByText("Still open").click();
  assert.ok(!(await app.panel.getByLabel("each way").isChecked()));
  await app.click("Preview");
  await app.click("Apply");

  await app.panel.getByText("Corrected 2 statements.").waitFor();
  await app.screenshots("correct-done");
  assert.equal(app.read("Ferry.md"), files["Ferry.md"].replace("40", "55"));
  assert.equal(app.read("Trips/Island day.md"), files["Trips/Island day.md"].replace("40", "55"));
  await app.click("Undo");
  await app.panel.getByText("Undone.").waitFor();
  assert.deepEqual(app.snapshot(), files);
  await app.click("Done");
  await app.panel.getByText("Broken links and other faults").waitFor();
  assert.equal(await app.panel.getByText("Still open").count(), 0);
});

test("a value that is stated nowhere says so, and the form outlasts Back and Escape but not Cancel", async (t) => {
  const app = await launch(t, { files });
  await app.command("Correct a fact everywhere");
  await app.modal.getByLabel("Wrong").fill("9 hours");
  await app.modal.getByLabel("Right").fill("8 hours");
  await app.click("Find statements");
  await app.modal.getByText("No statement to correct").waitFor();
  await app.click("Back");
  assert.equal(await app.modal.getByLabel("Wrong").inputValue(), "9 hours");
  await app.page.keyboard.press("Escape");
  await app.command("Correct a fact everywhere");
  assert.equal(await app.modal.getByLabel("Right").inputValue(), "8 hours");
  await app.click("Cancel");
  await app.command("Correct a fact everywhere");
  assert.equal(await app.modal.getByLabel("Right").inputValue(), "");
});

test("with no statement to start from, a bare value in several wordings ticks nothing", async (t) => {
  const app = await launch(t, { files });
  await app.command("Correct a fact everywhere");
  await app.modal.getByLabel("Wrong").fill("40 minutes");
  await app.modal.getByLabel("Right").fill("55 minutes");
  await app.click("Find statements");
  await app.modal.getByText("0 of 4 statements will be corrected.").waitFor();
  await app.modal.getByText("These may state different facts.").waitFor();
  assert.ok(await app.modal.getByRole("button", { name: "Preview" }).isDisabled());
});

test("a hover's fix ticks its own sentence, keeps its hedge, and leaves the same value elsewhere", async (t) => {
  const page = "knowledge-base/wiki/Heron Bridge.md";
  const text = "---\nsources: [raw/leaflet.md]\n---\n\nThe Heron Bridge is roughly 330 metres long.\n\nThe inn stands 330 metres away.\n";
  const leaflet = "# Leaflet\n\nThe Heron Bridge is 210 metres long.\n";
  const app = await launch(t, { files: { [page]: text, "knowledge-base/raw/leaflet.md": leaflet } });
  await app.open(page);
  await app.note.locator(".wikiwright-mark", { hasText: "330 metres" }).first().hover();
  await app.page.locator(".wikiwright-verify-hover").getByRole("button", { name: "Correct to 210 metres" }).click();
  await app.modal.getByText("1 of 2 statements will be corrected.").waitFor();
  await app.screenshots("correct-hover");
  await app.click("Preview");
  await app.click("Apply");
  await app.modal.getByText("Corrected 1 statement").waitFor();
  assert.equal(app.read(page), text.replace("330", "210"));
});
