"""`kb correct`, the ledger, and the diagnostic for a value that comes back."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kb.resolving import TODAY, call, changed, varied
from tests.support.knowledge_base import ENTRY, LOG, OLD, OLD_SUMMARY, PAGE
from wikiwright.api.problems import fixes_between
from wikiwright.claims.corrections.finder import Finder
from wikiwright.errors import RefusedError
from wikiwright.markdown.splice import apply_splices
from wikiwright.vault.layout import LEDGER
from wikiwright.wiki.ledger import read_ledger

TOOLS = {"old": "19 tools", "new": "29 tools", "about": "Lantern"}
OTHERS = {"Beacon.md": "# Beacon\n", "Torch.md": "", "night-kit.md": "# Night kit\n"}


def corrected(make_vault, path, text, **correction):
    vault = make_vault({**OTHERS, path: text})
    report = call(vault, "kbCorrect", **(correction or TOOLS))["report"]
    return vault.read(path), report


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Lantern.md", "It has 19 tools. All 19 tools work.\n\n- Exposes 19 tools\n> 19 tools"),
        ("Lantern.md", "A 19-tool server with **19** built-in tools, or 19\r\ntools."),
        ("Lantern.md", "- **Tools:** 19\n\nThe number of tools is 19.\n\nTools (19 total)"),
        ("Lantern.md", "| Fact | Value |\n|---|---|\n| Tools | 19 |\n"),
        ("Lantern.md", "\ufeff---\ntools: 19 # count\nblurb: 'Has 19 tools'\n---\n"),
        ("Lantern.md", "Beacon came first. The server has 19 tools, [[Beacon|19 tools]] in all."),
        ("Lantern.md", "Currently exposes 19 tools."),
        ("Notes.md", "Lantern has 19 tools."),
        ("Notes.md", "Unlike Beacon, [[Lantern]] ships 19 tools."),
        ("Notes.md", "We chose Lantern. It has 19 tools."),
        ("Notes.md", "There are 19 tools in Lantern."),
        ("Notes.md", "## Lantern\n\nOffers 19 tools."),
        ("Notes.md", "- Lantern\n  - 19 tools"),
        ("Notes.md", "- [[Lantern]] [entity] -- A server with 19 tools."),
        ("Notes.md", "| Name | Tools |\n|---|---|\n| Lantern | 19 |\n"),
        ("Notes.md", "| | Beacon | Lantern |\n|---|---|---|\n| Tools | 4 | 19 |\n"),
    ],
)
def test_every_statement_about_the_subject_is_corrected(make_vault, path, text):
    found, report = corrected(make_vault, path, text)
    assert found == text.replace("19", "29")
    assert (len(report["corrected"]), report["left"]) == (text.count("19"), [])


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("Lantern.md", "It has 119 tools, 19.5 tools, 2019 tools, 19 rooms, on 2026-01-19.", None),
        ("Lantern.md", "On 19 May the tools shipped. The 19th tool is new.", None),
        ("Notes.md", "A shed holds 19 tools.", None),
        ("Lantern.md", "Beacon has 19 tools.", "about Beacon"),
        ("Lantern.md", "Its rival Torch also has 19 tools.", "about Torch"),
        ("Lantern.md", "The manual says Torch has 19 tools.", "about Torch"),
        ("Lantern.md", "We prefer it to Torch, which has 19 tools.", "about Torch"),
        ("Lantern.md", "It is smaller than Torch's set of 19 tools.", "about Torch"),
        ("Lantern.md", "In the test (run twice) Torch 2 listed 19 tools.", "about Torch"),
        ("Lantern.md", "Torch is older. It has 19 tools.", "about Torch"),
        ("Lantern.md", "See the 19 tools of [[Beacon]].", "about Beacon"),
        ("Lantern.md", "## Beacon\n\nOffers 19 tools.", "about Beacon"),
        ("Notes.md", "Lantern is new, while Beacon has 19 tools.", "about Beacon"),
        ("Notes.md", "Unlike Lantern, Torch offers 19 tools.", "about Torch"),
        ("Notes.md", "Lantern is good.\n\nA shed holds 19 tools.", "may not be about Lantern"),
        ("Beacon.md", "It has 19 tools, fewer than Lantern.", "may not be about"),
        ("Notes.md", "| | Torch | Lantern |\n|---|---|---|\n| Tools | 19 | 4 |\n", "about Torch"),
        ("Lantern.md", "| Name | Tools |\n|---|---|\n| Torch | 19 |\n", "about Torch"),
        ("Lantern.md", "It grew from 19 tools to 29.", "new value"),
        ("Lantern.md", "It originally had 19 tools.", "once were"),
        ("Lantern.md", "It does not have 19 tools.", "denies"),
        ("Lantern.md", "Lantern's dock has 19 tools.", "about Lantern's dock"),
        ("Lantern.md", "See docs.example.com/19-tools now.", "address"),
        ("Lantern.md", "See [it](https://example.com/a_(b)/19-tools).", "address"),
        ("Lantern.md", "Open ~/kits/19-tools or 19-tools.pdf.", "address"),
        ("Lantern.md", "So $n = 19 tools$ holds.", "formula"),
        ("Lantern.md", "It is %% 19 tools? %% small.", "comment"),
        ("Lantern.md", "It is <!-- 19 tools --> small.", "comment"),
        ("Lantern.md", "It has ~~19 tools~~ many.", "struck"),
        ("Lantern.md", 'The leaflet says "19 tools".', "quotation"),
        ("Lantern.md", "```\n19 tools\n```\n\n`19 tools` %% 19 tools %%", "code"),
        ("Lantern.md", "# Lantern's 19 tools", "title"),
        ("Lantern.md", "---\ntitle: 19 tools\n---\n", "title"),
        ("Lantern.md", "## The 19 tools", "heading"),
        ("Lantern.md", "See [[19 tools]] and https://example.com/19-tools", "link"),
        ("Lantern.md", "> [!warning] Contradiction\n> 19 tools or more?", "record"),
        ("lantern-19-tools.md", "Nothing.", "file's name"),
    ],
)
def test_anything_else_is_left_and_says_why(make_vault, path, text, why):
    found, report = corrected(make_vault, path, text)
    assert (found, bool(report["left"])) == (text, bool(why))
    assert all(why in place["why"] for place in report["left"])


@pytest.mark.parametrize(
    ("old", "new", "text", "expected"),
    [
        (
            "open source",
            "not open source",
            "Open source. Not open source.",
            "Not open source. Not open source.",
        ),
        (
            "in Lyon",
            "in Lille",
            "Made in **Lyon**, in Lyonnais.",
            "Made in **Lille**, in Lyonnais.",
        ),
        ("red brick", "stone", "Of **red** brick, red *brick*.", "Of **stone**, *stone*."),
        ("Github", "GitHub", "Github, GitHub, github", "GitHub, GitHub, github"),
        ("1200 seats", "900 seats", "1,200 seats", "900 seats"),
        ("GPT-4", "GPT-5", "GPT-4 has 4 modes.", "GPT-5 has 4 modes."),
        ("version 2", "version 3", "Version 2 has 2 modes.", "Version 3 has 2 modes."),
        ("19", "29", "On 19 May it had 19.", "On 19 May it had 29."),
        ("$5", "$7", "It costs $5, not $50 or 5 days.", "It costs $7, not $50 or 5 days."),
        ("v1.2", "v1.3", "v1.2. v1.2.1 v1.25", "v1.3. v1.2.1 v1.25"),
        (
            "2026-04-07",
            "2026-04-08",
            "---\ncreated: 2026-04-07\n---\nOn 2026-04-07.",
            "---\ncreated: 2026-04-07\n---\nOn 2026-04-08.",
        ),
        ("19个工具", "29个工具", "它有19个工具。", "它有29个工具。"),
        ("C++", "a|b <i>", "| x |\n|---|\n| C++ |", "| x |\n|---|\n| a\\|b \\<i> |"),
        ("red", "a: b", "---\ncolour: red\n---\nred", "---\ncolour: red\n---\na: b"),
        (
            "The crossing takes 40 minutes",
            "The crossing takes 55 minutes",
            "A 40-minute crossing. The walk takes 40 minutes.",
            "A 55-minute crossing. The walk takes 40 minutes.",
        ),
        (
            "Lantern was founded in 1998",
            "Lantern was founded in 1999",
            "Founded in 1998, Lantern grew. Lantern moved in 1998. Torch was founded in 1998.",
            "Founded in 1999, Lantern grew. Lantern moved in 1998. Torch was founded in 1998.",
        ),
    ],
)
def test_other_kinds_of_value(make_vault, old, new, text, expected):
    assert corrected(make_vault, "Note.md", text, old=old, new=new)[0] == expected


@pytest.mark.parametrize(
    ("old", "same", "other"),
    [
        ("opened in 1911", "It was opened to all in 1911.", "It opened late; it shut in 1911."),
        ("11 metres deep", "It is an 11-metre deep pit.", "It is 11 metres long."),
        ("weighs 11 kg", "It weighs about 11 kg.", "It lifts 11 kg."),
        ("11 calls per minute", "Up to 11 calls per minute.", "It allows 11 calls per day."),
        ("11 USB ports", "It has 11 ports.", "It has 11 HDMI ports."),
        ("11 producers", "It has an 11-producer team.", "It has 11 products."),
    ],
)
def test_the_same_figure_for_another_matter_is_left(make_vault, old, same, other):
    correction = {"old": old, "new": old.replace("11", "12"), "about": "Lantern"}
    found, _ = corrected(make_vault, "Lantern.md", f"{same}\n\n{other}", **correction)
    assert found == f"{same.replace('11', '12')}\n\n{other}"


@pytest.mark.parametrize(
    ("old", "said"),
    [("Lantern has 19 tools", "of Lantern"), ("19 tools", "whatever it is said of")],
)
def test_the_subject_to_watch_for_is_said_before_the_plan(make_vault, old, said):
    vault = make_vault({"Lantern.md": "Lantern has 19 tools."})
    flags = ("--old", old, "--new", old.replace("19", "29"), "--dry-run")
    assert said in vault.run("kb", "correct", *flags).out


@pytest.mark.parametrize("about", ["Lantern Kit (LK)", "LK (Lantern Kit)", "Lantern server"])
def test_a_subject_is_found_by_the_parts_of_its_name(make_vault, about):
    text = "# Lantern Kit\n\nThe server has 19 tools.\n"
    found, _ = corrected(make_vault, "Note.md", text, **TOOLS | {"about": about})
    assert found == text.replace("19", "29")


@given(st.lists(st.text("19 tols.*`[]|\n-#:", max_size=12), min_size=3, max_size=3))
def test_any_wording_gives_splices_that_do_not_overlap(make_vault, texts):
    old, new, filler = texts
    text = f"{filler}{old} {old}\n{filler}"
    found = Finder(make_vault().open(), old, new, filler).statements("Note.md", text)
    apply_splices(text, [statement.splice for statement in found])
    assert len({statement.id for statement in found}) == len(found)


def test_one_plan_spares_sources_and_log_and_one_undo_reverts_it(make_vault):
    said = "\nThe island ferry takes 40 minutes.\n"
    files = varied(files={"Trip.md": said, "Bad.md": b"\xff\xfe\x00"})
    files |= {path: files[path] + said for path in (LOG, OLD_SUMMARY, f"knowledge-base/{OLD}")}
    vault = make_vault(files)
    before = vault.snapshot()
    flags = (
        "kb",
        "correct",
        "--old",
        "40 minutes",
        "--new",
        "55 minutes",
        "--about",
        "Island ferry",
    )
    assert (vault.run(*flags).status, vault.snapshot()) == (1, before)
    report = vault.run(*flags, "--yes", "--json").json
    assert report["corrected"] == [{"path": "Trip.md", "line": 2}, {"path": PAGE, "line": 21}]
    left = {place["path"] for place in report["left"]}
    assert left == {LOG, OLD_SUMMARY, f"knowledge-base/{OLD}", PAGE, "Bad.md"}
    assert changed(before, vault) == {"Trip.md", PAGE, LEDGER}
    assert ENTRY in vault.read(PAGE)
    assert f"- [{TODAY}] `40 minutes` → `55 minutes` about `Island ferry`\n" in vault.read(LEDGER)
    assert [p for p in vault.problems() if p[2] == "kb-corrected-value" or p[0] == LEDGER] == []
    vault.run("undo", "--yes")
    assert vault.snapshot() == before


def test_ticks_choose_and_never_land_on_a_changed_sentence(make_vault):
    vault = make_vault({"Lantern.md": "It has 19 tools. It originally had 19 tools."})
    sure, doubtful = call(vault, "kbCorrect", apply=False, **TOOLS)["report"]["places"]
    assert (sure["ticked"], doubtful["ticked"]) == (True, False)
    call(vault, "kbCorrect", only=[doubtful["id"]], **TOOLS)
    assert vault.read("Lantern.md") == "It has 19 tools. It originally had 29 tools."
    with pytest.raises(RefusedError, match="has changed"):
        call(vault, "kbCorrect", only=[doubtful["id"]], **TOOLS)


@pytest.mark.parametrize(("old", "new"), [("", "x"), ("x", " "), ("x", "x"), ("...", "x")])
def test_a_correction_needs_two_wordings(make_vault, old, new):
    with pytest.raises(RefusedError, match="differ"):
        call(make_vault(), "kbCorrect", old=old, new=new)


def test_a_value_written_again_is_reported_with_its_fix_and_by_the_hook(make_vault):
    vault = make_vault({"Lantern.md": "It has 19 tools."})
    call(vault, "kbCorrect", **TOOLS)
    text = "Torch has 19 tools.\n[[Lantern]] has 19 handy tools.\n"
    vault.write("New.md", text)
    assert vault.problems() == [("New.md", 2, "kb-corrected-value", "19")]
    ((_, (fix,)),) = fixes_between(vault.open(), "New.md", 0, len(text))
    assert apply_splices(text, fix.splices) == text.replace("19 handy", "29 handy")
    event = {"tool_name": "Write", "tool_input": {"file_path": str(vault.root / "New.md")}}
    told = vault.run("check", "--hook", stdin=json.dumps(event)).json["hookSpecificOutput"]
    assert "corrected to “29 tools”" in told["additionalContext"]


def test_a_later_correction_overrides_an_earlier_one(make_vault):
    vault = make_vault({"Lantern.md": "It has 19 tools."})
    call(vault, "kbCorrect", **TOOLS)
    call(vault, "kbCorrect", old="29 tools", new="31 tools", about="Lantern")
    vault.write("New.md", "Lantern has 19 tools.")
    assert "Write “31”" in vault.run("check", "--json").json["problems"][0]["message"]
    call(vault, "kbCorrect", old="31 tools", new="19 tools", about="Lantern")
    assert vault.problems() == []


def pair(a, b):
    return [{"a": {"path": "A.md", "text": a}, "b": {"path": "B.md", "text": b}}]


def test_a_dismissal_is_for_good_and_stays_text(make_vault):
    vault, a, b = make_vault(), "It has `19` tools, see [[Gone]].", "## It has\n29 tools"
    assert call(vault, "kbDismiss", pairs=pair(a, b))["report"]["dismissed"] == 1
    assert call(vault, "kbDismiss", pairs=pair(b, a))["plan"] is None
    vault.write(LEDGER, "\ufeff" + vault.read(LEDGER).replace("\n- ", "\n* ").replace("\n", "\r\n"))
    ledger = read_ledger(vault.open())
    assert ledger.is_dismissed(b, a)
    assert not ledger.is_dismissed(a, "It has 31 tools")
    assert vault.problems() == []


def test_a_conflict_copy_counts_and_a_newer_ledger_is_not_written(make_vault):
    vault = make_vault()
    call(vault, "kbDismiss", pairs=pair("one", "two"))
    vault.write("wikiwright-ledger (conflicted copy).md", vault.read(LEDGER).replace("two", "six"))
    assert read_ledger(vault.open()).is_dismissed("one", "six")
    vault.write(LEDGER, vault.read(LEDGER).replace("ledger: 1", "ledger: 2"))
    with pytest.raises(RefusedError, match="newer"):
        call(vault, "kbDismiss", pairs=pair("three", "four"))


def test_the_tool_count_in_a_real_wiki(real_vault):
    vault = real_vault("labs-wiki")
    report = call(vault, "kbCorrect", old="19 tools", new="29 tools", about="MemPalace")["report"]
    assert (len(report["corrected"]), len({p["path"] for p in report["corrected"]})) == (10, 5)
    assert all(place["path"].startswith("wiki/sources/") for place in report["left"])
