import assert from "node:assert/strict";
import { test } from "node:test";

import { launch } from "./harness";

const starter =
  "A starter is a culture of wild yeast and lactic bacteria, kept alive in flour and water. " +
  "Bakers feed it daily, discard half, and use the rest to leaven dough slowly overnight.\n";
const files = {
  "raw/bridge.md": "The Heron Bridge opened in 1932. A toll was charged to travellers until the war.\n",
  "wiki/index.md": "# Index\n",
  "wiki/log.md": "# Log\n",
  "wiki/entities/heron-bridge.md":
    "---\nsources: [raw/bridge.md]\n---\n# Heron Bridge\n\nThe Heron Bridge opened in 1932.\n\nTravellers once had to hand over money before they could pass.\n",
  "wiki/concepts/crossings.md": "# Crossings\n\n[[heron-bridge|Heron Bridge]] opened in 1934.\n\nSee [[Ferries]] and [[Fords]].\n",
  "wiki/concepts/sourdough-starter.md": `${starter}\nIt is kept in a jar.\n`,
  "wiki/entities/starter-sourdough.md": starter,
};
const LEDGER = "wikiwright-ledger.md";

test("judges by keyboard, undoes, and goes on to resolve and to merge", async (t) => {
  const app = await launch(t, { files });
  const { keyboard } = app.page;
  await app.command("Review leads");
  await app.panel.getByText("contradict each other?").waitFor();
  await app.screenshots("review");
  await keyboard.press("2");
  await app.panel.getByText("Recorded: Both can hold.").waitFor();
  assert.match(app.read(LEDGER), /is `compatible`, says `user`/);
  await keyboard.press("u");
  await app.panel.getByText("opened in 1934").waitFor();
  assert.ok(!app.exists(LEDGER));

  await keyboard.press("1");
  await app.click("Apply");
  await app.panel.getByRole("button", { name: "Resolve" }).waitFor();
  assert.match(app.cli(["contradictions", "--json"]).stdout, /1934/);
  await app.panel.getByText("same subject?").waitFor();
  await keyboard.press("1");
  await app.click("Merge…");
  await app.click("Continue");
  await app.modal.getByText("Left out of wiki/entities/starter-sourdough.md:1 (the same stands there): A starter").waitFor();
  await app.screenshots("merge");
  await app.modal.getByRole("button", { name: "Merge", exact: true }).click();
  await app.modal.getByText("Merged into").waitFor();
  assert.ok(!app.exists("wiki/entities/starter-sourdough.md"));
  await app.modal.getByText("1 piece left out").click();
  await app.screenshots("merged");
  await app.modal.getByRole("button", { name: "Undo" }).click();
  await app.modal.getByText("Undone.").waitFor();
  assert.equal(app.read("wiki/entities/starter-sourdough.md"), starter);
});

test("a typed quote outlasts a refusal, a skip and another page", async (t) => {
  const app = await launch(t, { files });
  await app.command("Review leads");
  await app.panel.getByLabel("Kind of lead").selectOption("support");
  const box = app.page.locator(".wikiwright-review-card textarea");
  await box.fill("1 penny was paid");
  await app.click("1 Supported");
  await app.page.getByText("The quote is in none of the sources").waitFor();
  await app.click("Skip →");
  await app.click("Back to health");
  await app.panel.getByText("Leads for you to judge").click();
  assert.equal(await box.inputValue(), "1 penny was paid");
  await app.screenshots("review-support");
  await box.fill("A toll was charged");
  await app.click("1 Supported");
  await app.click("Look for more");
  await app.panel.getByText("No claims that may lack support").waitFor();

  // The first page's figures open their own lists.
  await app.click("Back to health");
  await app.panel.getByText("Pairs of pages on one subject").click();
  await app.panel.getByText("same subject?").waitFor();
  await app.click("Back to health");
  await app.panel.getByText("Leads for you to judge").click();
  await app.panel.getByLabel("Kind of lead").locator(":checked", { hasText: "Findings and claims" }).waitFor({ state: "attached" });
});

test("health and review say when the ledger's verdicts could not be used", async (t) => {
  const app = await launch(t, { files: { ...files, [LEDGER]: "---\nwikiwright-ledger: 99\n---\n" } });
  for (const command of ["Show the wiki's health", "Review leads"]) {
    await app.command(command);
    await app.panel.locator(".wikiwright-banner:visible", { hasText: LEDGER }).waitFor();
  }
});

for (const way of ["the key O", "a click on its link"]) {
  test(`a verdict's number is not typed into the page shown by ${way}`, async (t) => {
    const app = await launch(t, { files });
    await app.command("Review leads");
    await app.panel.getByText("contradict each other?").waitFor();
    if (way === "the key O") await app.page.keyboard.press("o");
    else await app.panel.locator(".wikiwright-review-place").getByRole("link").first().click();
    await app.note.getByText("opened in 193").waitFor();
    const text = await app.text();
    await app.screenshots("review-shown");
    await app.page.keyboard.press("2");
    await app.panel.getByText("Recorded: Both can hold.").waitFor();
    assert.equal(await app.text(), text);
  });
}
