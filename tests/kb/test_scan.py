import os

import pytest

NOTES = {
    "Tidewatch.md": "---\nupdated: 2025-03-02\n---\nTidewatch has 19 tools.\n",
    "Agents.md": "Agents call servers.\n\nTidewatch has 19 tools.\n",
    "Setup.md": "Tidewatch has nineteen tools.\n",
    "Inventory.md": "---\nupdated: 2025-08-20\n---\nTidewatch has 29 tools.\n",
}


def scan(vault, *arguments, **env):
    return vault.run("kb", "scan", "--json", *arguments, env={**os.environ, **env})


def test_groups_repeated_values_and_writes_nothing(make_vault):
    vault = make_vault(NOTES)
    before, done = vault.snapshot(), scan(vault)
    (fact,) = done.json["facts"]
    assert (done.status, vault.snapshot(), fact["about"]) == (1, before, "Tidewatch: tools")
    assert [
        (v["wording"], [(s["path"], s["line"]) for s in v["statements"]]) for v in fact["values"]
    ] == [
        ("19 tools", [("Agents.md", 3), ("Setup.md", 1), ("Tidewatch.md", 4)]),
        ("29 tools", [("Inventory.md", 4)]),
    ]
    assert fact["values"][1]["statements"][0]["date"] == "2025-08-20"
    assert {c[side]["path"] for c in done.json["candidates"] for side in "ab"} == set(NOTES)
    shown = vault.run("kb", "scan").out
    assert "19 — 3 pages" in shown and "Inventory.md:4  2025-08-20" in shown


def test_an_empty_vault_and_an_unreadable_note(make_vault):
    assert scan(make_vault()).status == 0
    done = scan(make_vault({**NOTES, "Bad.md": b"caf\xe9", "Yaml.md": "---\na: [\n---\nText."}))
    assert len(done.json["facts"]) == 1 and "Bad.md" in done.json["notices"][0]


@pytest.mark.parametrize(
    "path",
    [
        "raw/notes/one.md",
        "wiki/sources/one-summary.md",
        "log.md",
        "index.md",
        "wikiwright-ledger.md",
        "ignored/one.md",
        "wiki/Mars.sync-conflict-20250101-120000-ABCDEFG.md",
    ],
)
def test_leaves_out_what_is_no_page(make_vault, path):
    files = {
        "wiki/concepts/mars.md": "Mars has two moons.",
        ".wikiwright.toml": 'ignore = ["ignored/**"]',
    }
    assert scan(make_vault({**files, path: "Mars has three moons."})).json["candidates"] == []


def test_one_dismissal_covers_every_repetition(make_vault, start_lsp):
    vault = make_vault(NOTES)
    sidecar = start_lsp(vault)
    (fact,) = sidecar.request("wikiwright/kbScan", {})["facts"]
    plan = sidecar.request("wikiwright/kbDismiss", {"pairs": fact["pairs"]})["plan"]
    sidecar.request("wikiwright/apply", {"plan": plan["id"]})
    vault.write("New.md", "Tidewatch has 19 tools.")
    assert (scan(vault).json["candidates"], scan(vault).json["dismissed"]) == ([], 1)
    vault.write("Newer.md", "Tidewatch has 35 tools.")
    assert scan(vault).status == 1


def test_text_from_a_note_cannot_steer_the_terminal(make_vault):
    vault = make_vault({"Mars.md": "Mars has two moons.\x1b[", "b.md": "Mars has 3 moons.\x1b["})
    shown = vault.run("kb", "scan").out
    assert "1 disputed fact" in shown and "\x1b" not in shown


def test_untouched_vaults_have_next_to_no_findings(real_vault):
    names = "obsidian-help", "labs-wiki", "ai-wiki"
    assert sum(len(scan(real_vault(name)).json["facts"]) for name in names) <= 3


def test_pages_of_two_languages_are_not_compared(make_vault):
    pages = {
        f"wiki-{language}/{path}": text
        for language, count in (("en", 19), ("de", 29))
        for path, text in {
            "index.md": "# Index\n",
            "log.md": "# Log\n",
            "concepts/tidewatch.md": f"Tidewatch has {count} tools.\n",
        }.items()
    }
    vault = make_vault(pages | {"raw/a.md": "A source.\n"})
    assert scan(vault).json["candidates"] == []
    vault.write("wiki-de/concepts/tools.md", "Tidewatch has 40 tools.\n")
    [pair] = scan(vault).json["candidates"]
    assert {pair[side]["value"] for side in "ab"} == {"29", "40"}


PRESS = {
    "Cider Press.md": "It is built of oak.\n\nThe Cider Press gives about 170 litres of juice.\n",
    "Harvest.md": "We pick in autumn.\n\nThe [[Cider Press]] gives 900 litres"
    " of juice.\n\nThe [[Cider Press]] is built of steel.\n",
    "Cellar.md": "The barrels are built of oak.\n",
}


def sides(lead):
    return [(lead[side]["path"], lead[side]["line"]) for side in "ab"]


def test_leads_follow_the_findings_and_only_findings_fail(make_vault):
    vault = make_vault(PRESS)
    assert "leads" not in scan(vault).json
    finding, lead = scan(vault, "Harvest", "--leads", "2").json["leads"]
    assert sides(finding) == [("Harvest.md", 3), ("Cider Press.md", 3)] and finding["is_finding"]
    assert sides(lead) == [("Harvest.md", 5), ("Cider Press.md", 1)] and not lead["is_finding"]
    assert "built of steel" in vault.run("kb", "scan", "--leads", "2").out
    assert sides(scan(vault, "Cider Press.md").json["candidates"][0])[0] == ("Cider Press.md", 3)
    assert scan(vault, "Cellar", "--leads", "5").status == 0
    vault.write("Harvest.md", PRESS["Harvest.md"].replace("900", "170"))
    assert scan(vault, "--leads", "5").status == 0


@pytest.mark.parametrize(
    "text",
    [
        "Before the repair, the [[Cider Press]] gave 90 litres of juice from a pressing.",
        "With Bramley apples, a pressing in the [[Cider Press]] gives 90 litres of juice.",
        "A pressing in the [[Cider Press]] might give 900 litres of juice.",
        "The [[Cider Press]] takes 900 litres of water to clean.",
    ],
)
def test_another_time_condition_or_measure_is_no_finding(make_vault, text):
    assert scan(make_vault({**PRESS, "Harvest.md": text})).json["candidates"] == []


@pytest.mark.parametrize("arguments", [["Nowhere"], ["--leads", "-1"], ["wikiwright-ledger.md"]])
def test_refuses_what_is_no_page_or_no_count(make_vault, arguments):
    done = make_vault({**PRESS, "wikiwright-ledger.md": ""}).run("kb", "scan", *arguments)
    assert done.status and not done.out and arguments[-1] in done.err
