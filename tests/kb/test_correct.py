"""`kb correct`, the ledger, and the diagnostic for a value that comes back."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kb.resolving import TODAY, call, changed, varied
from tests.support.knowledge_base import ENTRY, LOG, OLD, OLD_SUMMARY, PAGE
from wikiwright.api.problems import fixes_between
from wikiwright.claims.corrections.change import change_between
from wikiwright.claims.corrections.finder import find_statements
from wikiwright.claims.figures import figures_in
from wikiwright.errors import RefusedError
from wikiwright.kb.verify.correction import correction_of
from wikiwright.markdown.splice import apply_splices
from wikiwright.vault.layout import LEDGER
from wikiwright.wiki.ledger import read_ledger

TOOLS = {"old": "19 tools", "new": "29 tools", "about": "Lantern"}
QUAY = "knowledge-base/wiki/entities/north-quay.md"
RELAPSE = "kb-corrected-value"
OTHERS = {"Beacon.md": "# Beacon\n", "Torch.md": "", "night-kit.md": "# Night kit\n"}


def corrected(make_vault, path, text, **correction):
    vault = make_vault({**OTHERS, path: text})
    report = call(vault, "kbCorrect", **(correction or TOOLS))["report"]
    return vault.read(path), report


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Lantern.md", "It has 19\r\ntools.\n\n> **19** tools"),
        ("Lantern.md", "A 19-tool server."),
        ("Lantern.md", "- **Tools:** 19"),
        ("Lantern.md", "\ufeff---\ntools: 19 # count\n---\n"),
        ("Lantern.md", "Currently exposes [[Beacon|19 tools]]."),
        ("Notes.md", "Lantern has 19 tools."),
        ("Notes.md", "Unlike Beacon, [[Lantern]] ships 19 tools."),
        ("Notes.md", "## Lantern\n\nOffers 19 tools."),
        ("Notes.md", "- Lantern\n  - 19 tools"),
        ("Notes.md", "- [[Lantern]] -- a server with 19 tools."),
        ("Notes.md", "| Name | Tools |\n|---|---|\n| Lantern | 19 |\n"),
        ("Notes.md", "| | Beacon | Lantern |\n|---|---|---|\n| Tools | 4 | 19 |\n"),
    ],
)
def test_the_old_words_under_the_subjects_name_are_corrected(make_vault, path, text):
    found, report = corrected(make_vault, path, text)
    assert found == text.replace("19", "29")
    assert (len(report["corrected"]), report["left"]) == (text.count("19"), [])


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("Lantern.md", "It has 119 tools, 19.5 tools, 2019 tools, on 2026-01-19.", None),
        ("Lantern.md", "It has 19 rooms.", None),
        ("Lantern.md", "It has 19 built-in tools.", "other words"),
        ("Notes.md", "We chose Lantern. It has 19 tools.", "may not be about"),
        ("Lantern.md", "The 19th tool is new.", None),
        ("Notes.md", "A shed holds 19 tools.", None),
        ("Lantern.md", "Beacon has 19 tools.", "Beacon"),
        ("Lantern.md", "Its rival Torch also has 19 tools.", "Torch"),
        ("Lantern.md", "The manual says Torch has 19 tools.", "Torch"),
        ("Lantern.md", "We prefer it to Torch, which has 19 tools.", "Torch"),
        ("Lantern.md", "It is smaller than Torch's set of 19 tools.", "Torch"),
        ("Lantern.md", "In the test (run twice) Torch 2 listed 19 tools.", "Torch"),
        ("Lantern.md", "Torch is older. It has 19 tools.", "Torch"),
        ("Lantern.md", "See the 19 tools of [[Beacon]].", "Beacon"),
        ("Lantern.md", "## Beacon\n\nOffers 19 tools.", "Beacon"),
        ("Notes.md", "Lantern is new, while Beacon has 19 tools.", "Beacon"),
        ("Notes.md", "Unlike Lantern, Torch offers 19 tools.", "Torch"),
        ("Notes.md", "Lantern is good.\n\nA shed holds 19 tools.", "may not be about Lantern"),
        ("Beacon.md", "It has 19 tools, fewer than Lantern.", "may not be about"),
        ("Notes.md", "| | Torch | Lantern |\n|---|---|---|\n| Tools | 19 | 4 |\n", "may not be"),
        ("Lantern.md", "| Name | Tools |\n|---|---|\n| Torch | 19 |\n", "Torch"),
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
    ],
)
def test_other_kinds_of_value(make_vault, old, new, text, expected):
    everything = {"places": "all"}
    found, _ = corrected(make_vault, "Note.md", text, old=old, new=new, answers=everything)
    assert found == expected


def reported(vault):
    return [(path, line) for path, line, code, _ in vault.problems() if code == RELAPSE]


@pytest.mark.parametrize("about", ["Mill", ""])
@pytest.mark.parametrize("old", ["1911", "11%", "11 m", "$11", "in 1911"])
def test_a_bare_value_in_two_wordings_is_a_question_even_with_yes(make_vault, old, about):
    vault = make_vault({"Mill.md": f"The wheel: {old}.\n\nThe sluice: {old}.\n"})
    before = vault.snapshot()
    flags = ("--old", old, "--new", old.replace("11", "12"), "--about", about, "--yes", "--json")
    asked = vault.run("kb", "correct", *flags)
    (question,) = asked.json["questions"]
    assert (asked.status, question["id"], question["suggested"]) == (1, "places", "")
    assert vault.snapshot() == before
    second = question["choices"][1]["value"]
    assert vault.run("kb", "correct", *flags, "--answer", "places", second).json["corrected"] == [
        {"path": "Mill.md", "line": 3}
    ]
    assert reported(vault) == []


MILL = {
    "Mill.md": "# Mill\n\nIn 2019 it ran at 90%. The pond was 90% full.\n\n"
    "In 2020 it ran at 90%.\n\n"
    "## The annex\n\nIn 2019 it ran at 90%.\n",
    "Forge.md": "# Forge\n\nIn 2019 it ran at 90%. It stands by the [[Mill]].\n",
    "Valley.md": "# Valley\n\n## Mill\n\nIn 2019 it ran at **90%**.\n",
}


def test_one_statement_and_its_copies_are_ticked_and_only_their_wording_is_watched(make_vault):
    vault = make_vault(MILL)
    report = call(vault, "kbCorrect", old="90%", new="99%", at="Mill.md:3:1")["report"]
    places = [(place["path"], place["line"], place["ticked"]) for place in report["places"]]
    assert places[:2] == [("Mill.md", 3, True), ("Valley.md", 5, True)]
    assert [ticked for *_, ticked in places[2:]] == [False] * 4
    assert vault.read("Mill.md") == MILL["Mill.md"].replace("90", "99", 1)
    assert reported(vault) == []
    vault.write("Valley.md", MILL["Valley.md"] + "\nIn 2019 it ran at 90% of its cost.\n")
    assert reported(vault) == [("Valley.md", 5)]


@pytest.mark.parametrize(
    ("text", "at", "expected"),
    [
        ("It ran\r\nat 90%.\r\n", "1", "It ran\r\nat 99%.\r\n"),
        ("Of 90%, 90% left.", "1:9", "Of 90%, 99% left."),
        ('He said "90%".', "1", 'He said "99%".'),
        ("| a | b |\n|-|-|\n| 90% | 90% |", "3:9", "| a | b |\n|-|-|\n| 90% | 99% |"),
        (
            "| a |\n|-|\n| 90% |\n\n| b |\n|-|\n| 90% |",
            "3",
            "| a |\n|-|\n| 99% |\n\n| b |\n|-|\n| 90% |",
        ),
        ("---\nuptime: 90%\nload: 90%\n---\n", "3", "---\nuptime: 90%\nload: 99%\n---\n"),
    ],
)
def test_at_picks_one_place_which_is_reported_if_it_returns(make_vault, text, at, expected):
    vault = make_vault({"A: b.md": text})
    flags = ("--old", "90%", "--new", "99%", "--at", f"A: b.md:{at}", "--yes")
    assert vault.run("kb", "correct", *flags).status == 0
    assert (vault.read("A: b.md"), reported(vault)) == (expected, [])
    vault.write("A: b.md", text)
    assert len(reported(vault)) == ('"' not in text)


def test_a_line_with_the_value_twice_is_a_question(make_vault):
    outcome = call(make_vault(MILL), "kbCorrect", old="90%", new="99%", at="Mill.md:3")
    assert [choice["label"][:9] for choice in outcome["questions"][0]["choices"][:2]] == [
        "Mill.md:3"
    ] * 2


@pytest.mark.parametrize(
    ("at", "why"),
    [
        ("Mill.md", "PATH:LINE"),
        ("Mill.md:0", "PATH:LINE"),
        ("Gone.md:1", "no note"),
        ("Mill.md:1", "does not say"),
        ("Mill.md:999:9", "does not say"),
        ("Top.md:1", "heading"),
    ],
)
def test_a_bad_place_is_refused_with_its_cause(make_vault, at, why):
    with pytest.raises(RefusedError, match=why):
        call(make_vault(MILL | {"Top.md": "## At 90%"}), "kbCorrect", old="90%", new="9%", at=at)


def test_a_sentence_that_opens_with_a_name_is_one_fact_in_every_note(make_vault):
    said = "Otter Weir was built in 1911.\n"
    vault = make_vault({"a.md": said, "b.md": said, "c.md": said.replace("Otter", "Mink")})
    report = call(vault, "kbCorrect", old="1911", new="1912", at="a.md:1")["report"]
    assert [place["path"] for place in report["corrected"]] == ["a.md", "b.md"]


def test_a_subject_goes_by_its_aliases(make_vault):
    vault = make_vault({"Lantern.md": "---\naliases: [LK]\n---\n", "A.md": "LK has 19 tools."})
    assert call(vault, "kbCorrect", **TOOLS)["report"]["corrected"] == [{"path": "A.md", "line": 1}]


def test_lines_without_a_wording_report_named_facts_and_no_bare_value(make_vault):
    lines = [
        "`90%` → `99%`",
        "`1911` → `1912` about `Mill`",
        "`3 wheels` → `4 wheels` about `Mill`",
    ]
    ledger = "## Corrections\n\n" + "".join(f"- [2026-01-01] {line}\n" for line in lines)
    vault = make_vault({LEDGER: ledger, "Mill.md": "Full to 90% in 1911.\n\nIt turns 3 wheels.\n"})
    assert len(read_ledger(vault.open()).corrections) == 3
    assert reported(vault) == [("Mill.md", 3)]


def test_a_whole_statement_follows_later_corrections(make_vault):
    vault = make_vault({"Mill.md": "It ran at 90%."})
    for old, new in (("90%", "95%"), ("95%", "99%")):
        call(vault, "kbCorrect", old=old, new=new, at="Mill.md:1")
    vault.write("Mill.md", "It ran at 90%.")
    assert "Write “99”" in vault.run("check", "--json").json["problems"][0]["message"]
    vault.write("Mill.md", "It ran at 99%.")
    call(vault, "kbCorrect", old="99%", new="90%", at="Mill.md:1")
    assert reported(vault) == []


@pytest.mark.parametrize(
    ("page", "source", "expected"),
    [
        ("It costs roughly $2.02 a run.", "$2.20", "It costs roughly $2.20 a run."),
        ("It has 400 users.", "about 500", "It has 500 users."),
        ("A 40-minute trip.", "55 minutes", "A 55-minute trip."),
        ("It takes about 40 minutes.", "over 2 hours", "It takes about 2 hours."),
        ("It takes under 40 minutes.", "over 50 minutes", "It takes over 50 minutes."),
        ("It has nearly 1.5 million.", "1,700,000", "It has nearly 1,700,000."),
        ("Out in May 2026.", "May 19, 2024", "Out in May 2024."),
        ("Out in May 2026.", "June 2024", "Out in June 2024."),
        ("Of 90% asked, 90% agreed.", "80%", "Of 80% asked, 90% agreed."),
    ],
)
def test_what_verify_offers_changes_only_the_value(make_vault, page, source, expected):
    own, given = (figures_in(text)[0] for text in (page, source))
    old, new = correction_of(page, own, given)
    found, _ = corrected(make_vault, "Note.md", page, old=old, new=new, at="Note.md:1:1")
    assert found == expected


def test_a_value_quoted_from_another_note_brings_none_of_its_words(make_vault):
    asked = {"old": "roughly $2.02", "new": "about $2.20", "value_only": True}
    assert corrected(make_vault, "A.md", "At roughly $2.02.", **asked)[0] == "At roughly $2.20."


@given(st.lists(st.text("19 tols.*`[]|\n-#:", max_size=12), min_size=3, max_size=3))
def test_any_wording_gives_splices_that_do_not_overlap(texts):
    old, new, filler = texts
    text = f"{filler}{old} {old}\n{filler}"
    change = change_between(old, new)
    found = list(find_statements(change, "Note.md", text)) if change else []
    apply_splices(text, [statement.splice for statement in found])
    assert len({statement.id for statement in found}) == len(found)


def test_one_plan_spares_sources_and_log_and_one_undo_reverts_it(make_vault):
    said = "\nThe island ferry takes 40 minutes.\n"
    files = varied(files={"Trip.md": said, "Bad.md": b"\xff\xfe\x00"})
    line = files[QUAY].count("\n") + 2
    files |= {
        path: files[path] + said for path in (QUAY, LOG, OLD_SUMMARY, f"knowledge-base/{OLD}")
    }
    vault = make_vault(files)
    before = vault.snapshot()
    flags = ("kb", "correct", "--old", "40 minutes", "--new", "55 minutes", "--at", "Trip.md:2")
    assert (vault.run(*flags).status, vault.snapshot()) == (1, before)
    report = vault.run(*flags, "--yes", "--json").json
    assert report["corrected"] == [{"path": "Trip.md", "line": 2}, {"path": QUAY, "line": line}]
    left = {place["path"] for place in report["left"]}
    assert left == {LOG, OLD_SUMMARY, f"knowledge-base/{OLD}", PAGE, "Bad.md"}
    assert changed(before, vault) == {"Trip.md", QUAY, LEDGER}
    assert ENTRY in vault.read(PAGE)
    change = f"`{said.strip()}` → `{said.strip().replace('40', '55')}` about `island ferry`"
    assert f"- [{TODAY}] {change}\n  - whole statement\n" in vault.read(LEDGER)
    assert [p for p in vault.problems() if p[2] == "kb-corrected-value" or p[0] == LEDGER] == []
    vault.run("undo", "--yes")
    assert vault.snapshot() == before


@pytest.mark.parametrize(
    ("wording", "said", "expected"),
    [
        ("The trip takes 40 minutes", "The crossing takes 40 minutes.", None),
        ("The crossing takes 55 minutes", "The crossing is calm.", None),
        ("The crossing takes 55 minutes", "The walk takes 40 minutes.", []),
        (
            "The crossing takes 50 minutes",
            "The crossing takes 40 minutes.",
            [{"path": "A.md", "line": 3}],
        ),
    ],
)
def test_resolve_looks_only_for_the_losing_value(make_vault, wording, said, expected):
    vault = make_vault(varied(files={"A.md": f"# Island ferry\n\n{said}\n"}))
    replace = [{"old": "The crossing takes 40 minutes", "new": wording}]
    asked = {"page": PAGE, "winner": "new", "rationale": "x", "replace": replace}
    found = call(vault, "resolve", everywhere=True, **asked)["report"].get("everywhere")
    assert (found and found["corrected"]) == expected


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
    text = "Torch has 19 tools.\n[[Lantern]] has 19 tools now.\n"
    vault.write("New.md", text)
    assert vault.problems() == [("New.md", 2, "kb-corrected-value", "19")]
    ((_, (fix,)),) = fixes_between(vault.open(), "New.md", 0, len(text))
    assert apply_splices(text, fix.splices) == text.replace("19 tools now", "29 tools now")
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
    asked = {"old": "19 tools", "new": "29 tools", "about": "MemPalace", "apply": False}
    assert call(vault, "kbCorrect", **asked)["questions"][0]["suggested"] == ""
    at = "wiki/concepts/mempalace-memory-system.md:46"
    places = call(vault, "kbCorrect", at=at, **asked)["report"]["places"]
    assert [place["ticked"] for place in places] == [True] + [False] * 15
