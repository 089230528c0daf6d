"""The specification's steps, mutations and error cases, through the real command."""

import pytest

from tests.kb.resolving import NEW_WINS, TODAY, asked, call, changed, offered_for, resolve, varied
from tests.support.knowledge_base import (
    ENTRY,
    FILES,
    LOG,
    NEW,
    NEW_SUMMARY,
    OLD,
    OLD_SUMMARY,
    PAGE,
    PAGE_TEXT,
    SOURCE_INDEX,
)
from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import read_properties

KB = "knowledge-base/"
SECOND = ENTRY.replace("Length of the crossing", "Fares").replace(
    "The leaflet and", "Fares: it and"
)
QUAY = KB + "wiki/entities/north-quay.md"


def sources_of(vault, page=PAGE):
    properties = read_properties(vault.read(page))
    mirror = [f"wiki/sources/{p.split('/')[-1][:-3]}-summary.md" for p in properties["sources"]]
    assert properties["source_summaries"] == mirror
    return properties["sources"]


def test_every_mutation_to_the_byte_and_undo(make_vault):
    vault = make_vault(FILES)
    before = vault.snapshot()
    done = vault.run("resolve", "island-ferry", "--yes", "--decision", "B is right", *NEW_WINS[2:])
    assert done.status == 0
    assert changed(before, vault) == {PAGE, OLD_SUMMARY, SOURCE_INDEX, LOG}
    assert vault.read(PAGE) == (
        PAGE_TEXT.replace(f"## Contradictions\n\n{ENTRY}\n", "")
        .replace("40 minutes", "55 minutes")
        .replace(OLD, NEW)
        .replace("2026-01-10-ferry-leaflet-summary", "2026-03-02-harbour-office-summary")
        .replace("has_contradiction: true", "has_contradiction: false")
        .replace("updated: 2026-03-02", f"updated: {TODAY}")
    )
    assert vault.read(OLD_SUMMARY) == FILES[OLD_SUMMARY].replace(
        "---\n\n",
        f"has_demoted_or_debunk_claim: true\n---\n> **Amendment -- [{TODAY}]:** A claim from this "
        "source was demoted during contradiction resolution.\n"
        "> - **Claim demoted/rejected:** The crossing takes 40 minutes\n"
        "> - **Wiki page(s) affected:** [[island-ferry]]\n"
        f"> - **Resolution favored:** `{NEW}` (the claim that stands: The crossing takes 55 "
        "minutes)\n> - **Rationale:** Slower boat.\n\n",
    )
    assert vault.read(SOURCE_INDEX) == (
        FILES[SOURCE_INDEX]
        .replace("[medium] [2026-01-10]", "[medium] [demoted] [2026-01-10]")
        .replace("Demoted: 0", "Demoted: 1")
        .replace("updated: 2026-03-02", f"updated: {TODAY}")
    )
    assert vault.read(LOG) == FILES[LOG].replace(
        "Log\n\n",
        f"Log\n\n## [{TODAY}] resolve | island-ferry\n- **Page:** wiki/entities/island-ferry.md\n"
        "- **Summary:** The leaflet and the harbour office disagree on the crossing time.\n"
        f"- **Decision:** B is right\n- **Sources endorsed:** {NEW}\n"
        f"- **Sources demoted:** {OLD}\n\n",
    )
    assert done.out.endswith(
        "Resolution applied:\n"
        "  Page:               wiki/entities/island-ferry.md\n"
        "  Contradictions remaining on this page: 0\n"
        f"  Sources endorsed:   {NEW}\n"
        f"  Sources demoted:    {OLD}\n"
        f"  Summaries amended:  {OLD_SUMMARY.removeprefix(KB)}\n"
        "  Summaries skipped:  none\n"
        "  Source index:       1 [demoted] marker(s) added, 0 already present, 0 entries missing "
        "(see above)\n\nNext: run wikiwright kb lint to verify structural integrity.\n"
    )
    assert vault.run("undo", "--yes").status == 0
    assert vault.snapshot() == before


def test_undo_refuses_a_file_edited_since_by_name(make_vault):
    vault = make_vault(FILES)
    resolve(vault, *NEW_WINS)
    vault.write(LOG, vault.read(LOG) + "mine\n")
    before, done = vault.snapshot(), vault.run("undo", "--yes")
    assert (done.status, vault.snapshot()) == (1, before)
    assert LOG in done.err


@pytest.mark.parametrize(
    ("flags", "sources", "demoted"),
    [
        (("--winner", "existing"), [OLD], [NEW]),
        (("--winner", "both"), [OLD, NEW], []),
        (("--winner", "outdated"), [OLD, NEW], []),
        (("--winner", "new", "--endorse", OLD), [OLD, NEW], []),
        (("--winner", "both", "--demote", KB + NEW), [OLD], [NEW]),
        (("--winner", "neither", "--answer", "sources", "none"), [], [OLD, NEW]),
        (("--winner", "neither", "--demote", OLD, "--endorse", NEW), [NEW], [OLD]),
    ],
)
def test_sources_follow_the_outcome_in_lockstep(make_vault, flags, sources, demoted):
    vault = make_vault(FILES)
    report = resolve(vault, *flags, "--keep-body", "--rationale", "Checked.").json
    assert sources_of(vault) == sources
    assert (report["page"], report["remaining"]) == (PAGE, 0)
    assert report["demoted"] == [KB + raw for raw in demoted]
    assert len(report["amended"]) == vault.read(SOURCE_INDEX).count("[demoted]") == len(demoted)
    assert f"- **Sources demoted:** {', '.join(demoted) or 'none'}\n" in vault.read(LOG)


def test_a_standing_dispute_stays_but_is_not_open(make_vault):
    vault = make_vault(FILES)
    before = vault.snapshot()
    assert resolve(vault, "--decision", "Leave it as a standing dispute.").json["remaining"] == 0
    assert changed(before, vault) == {PAGE, LOG}
    kept = ENTRY.replace("open", "standing dispute")
    assert f"{kept}- **Decision:** [{TODAY}] Leave it as a standing dispute.\n\n" in vault.read(
        PAGE
    )
    assert read_properties(vault.read(PAGE))["has_contradiction"] is False
    assert vault.run("contradictions", "--json").json == {"contradictions": [], "skipped": []}


def test_list_and_targeted_modes(make_vault):
    concept = KB + "wiki/concepts/island-ferry.md"
    comparison = KB + "wiki/comparisons/boat-vs-bridge.md"
    files = {concept: PAGE_TEXT, comparison: PAGE_TEXT}
    vault = make_vault(varied(ENTRY, f"{ENTRY}\n{SECOND}", files=files))
    lines = vault.run("contradictions").out.splitlines()
    assert lines[0].startswith("1. wiki/concepts/island-ferry.md -- [2026-03-02] The leaflet and")
    found = vault.run("contradictions", "--json").json["contradictions"]
    numbers = [(entry["page"], entry["entry"]) for entry in found]
    assert numbers == [(concept, 1), (PAGE, 1), (PAGE, 2), (comparison, 1)]
    assert found[0]["existing"] == {"claim": "The crossing takes 40 minutes", "sources": [KB + OLD]}
    for target, count in (((), 4), (("entities/island-ferry",), 2)):
        done = vault.run("resolve", *target, "--json")
        assert (done.status, len(asked(done.json)["entry"]["choices"])) == (1, count)
    assert resolve(vault, *NEW_WINS).json["page"] == concept
    assert vault.run("resolve", "boat-vs-bridge", "--yes", *NEW_WINS).status == 0
    assert sources_of(vault, comparison) == [NEW]


def test_other_entries_stay_and_a_second_demotion_stacks(make_vault):
    vault = make_vault(varied(ENTRY, f"{ENTRY}\n{SECOND}"))
    assert resolve(vault, "--entry", "1", *NEW_WINS).json["remaining"] == 1
    assert f"## Contradictions\n\n{SECOND}\n## See Also" in vault.read(PAGE)
    assert "has_contradiction: true" in vault.read(PAGE)
    report = resolve(vault, "--winner", "new", "--keep-body", "--rationale", "Again.").json
    assert report["markers"] == {"added": 0, "present": 1, "missing": 0}
    summary, index = vault.read(OLD_SUMMARY), vault.read(SOURCE_INDEX)
    assert summary.index("Again.\n\n> **Amendment") < summary.index("Slower boat.\n\n# Ferry")
    assert summary.count("has_demoted_or_debunk_claim") == index.count("[demoted]") == 1
    assert "Demoted: 1" in index


DRIFT = (
    "wiki/entities/island-ferry.md has inconsistent contradiction state — run wikiwright kb lint "
    "to surface and fix before resolving."
)
NO_SUMMARY = (
    f"Winner source {NEW} has no summary page at {NEW_SUMMARY.removeprefix(KB)} — refusing to "
    "proceed. Run wikiwright kb lint or reconcile manually."
)
WINS = ("--winner", "new", "--rationale", "x")


@pytest.mark.parametrize(
    ("files", "flags", "message"),
    [
        (varied("has_contradiction: true", "has_contradiction: false"), NEW_WINS, DRIFT),
        (varied("has_contradiction: true\n", ""), NEW_WINS, DRIFT),
        (varied(ENTRY, ""), NEW_WINS, DRIFT),
        (varied(without=[NEW_SUMMARY]), NEW_WINS, NO_SUMMARY),
        (varied(without=[NEW_SUMMARY]), ("--winner", "new"), NO_SUMMARY),
        (varied(without=[PAGE]), (), "No page found for slug 'island-ferry'."),
        (varied(ENTRY, "", ": true", ": false"), (), "island-ferry.md has no open contradictions."),
        (FILES, ("--decision", "Never mind."), "Resolution cancelled. No changes written."),
        (FILES, ("--entry", "2"), "There is no open entry 2."),
        (FILES, (*WINS, "--replace", "55 minutes", "x"), "does not occur"),
        (FILES, (*WINS, "--replace", "The ", "x"), "occurs 3 times"),
        (FILES, (*NEW_WINS, "--replace", "takes 40", "x"), "overlap"),
        (FILES, (*NEW_WINS, "--keep-body"), "not both"),
        (FILES, (*WINS, "--replace", "Bicycles", "\n```\n"), "other sections"),
        (FILES, (*NEW_WINS, "--demote", "raw/notes/other.md"), "no source of this entry"),
        (FILES, (*NEW_WINS, "--endorse", "../../elsewhere.md"), "outside the vault"),
        (FILES, ("--winner", "outdated", "--keep-body", "--demote", OLD), "demotes no source"),
        (varied("sources:\n", "sources:\n  - raw/misc/x.md\n"), NEW_WINS, "do not mirror"),
        (varied("type: entity", "type: [entity"), NEW_WINS, "cannot be read at line"),
        (varied(files={OLD_SUMMARY: "---\na: [\n---\n"}), NEW_WINS, OLD_SUMMARY),
    ],
)
def test_a_refusal_writes_nothing(make_vault, files, flags, message):
    vault = make_vault(files)
    before, done = vault.snapshot(), resolve(vault, *flags)
    assert (done.status, vault.snapshot()) == (1, before)
    assert message in done.json["error"]["message"]


def test_list_mode_with_nothing_open_still_tells_of_drift(make_vault):
    done = make_vault(varied(without=[PAGE])).run("resolve")
    assert (done.status, done.out) == (0, "No open contradictions found.\n")
    done = make_vault(varied(ENTRY, "")).run("resolve")
    assert (done.status, done.err) == (1, DRIFT + "\n")


@pytest.mark.parametrize(
    ("files", "note", "written"),
    [
        (varied(without=[OLD_SUMMARY]), "missing — skipping preamble (run wikiwright", {PAGE, LOG}),
        (varied(without=[SOURCE_INDEX]), "source_index.md not found — ", {PAGE, LOG, OLD_SUMMARY}),
        (
            varied(files={SOURCE_INDEX: f"## Orphan Watch\n- {OLD_SUMMARY.removeprefix(KB)}\n"}),
            "not found — skipping [demoted] marker",
            {PAGE, LOG, OLD_SUMMARY},
        ),
    ],
)
def test_a_gap_is_reported_and_blocks_nothing(make_vault, files, note, written):
    vault = make_vault(files)
    before, done = vault.snapshot(), resolve(vault, *NEW_WINS)
    assert (done.status, changed(before, vault)) == (0, written)
    assert note in done.json["text"]
    assert sources_of(vault) == [NEW]


def test_a_missing_log_is_created(make_vault):
    vault = make_vault(varied(without=[LOG]))
    resolve(vault, *NEW_WINS)
    assert vault.read(LOG).startswith(f"# Knowledge Base Log\n\n## [{TODAY}] resolve | ")


@pytest.mark.parametrize(("flags", "status"), [((), 1), (("--dry-run",), 0)])
def test_without_a_yes_the_diff_is_only_shown(make_vault, flags, status):
    vault = make_vault(FILES)
    before, done = vault.snapshot(), vault.run("resolve", "island-ferry", *NEW_WINS, *flags)
    assert (done.status, vault.snapshot()) == (status, before)
    assert ENTRY in done.out
    assert "+The ferry leaves from the north quay. The crossing takes 55 minutes." in done.out


@pytest.mark.parametrize(
    ("decision", "questions"),
    [
        ("", {"decision"}),
        ("B is not right", {"winner"}),
        ("B is right", {"wording", "rationale"}),
        ("B is right. The old wording overstates confidence.", {"wording"}),
        ("B is right. Keep the leaflet as a source.", {"winner"}),
        ("A is right. B misread the paper; reject B.", {"wording"}),
        ("Both are partially right.", {"wording", "sources"}),
        ("Neither — it depends on the tide.", {"wording", "sources"}),
    ],
)
def test_what_the_decision_leaves_open_is_asked(make_vault, decision, questions):
    outcome = call(make_vault(FILES), "resolve", page="island-ferry", decision=decision)
    assert (set(asked(outcome)), outcome["plan"]) == (questions, None)


@pytest.mark.parametrize(
    ("written", "ready"),
    [
        ("The crossing takes 40 minutes.", "The crossing takes 55 minutes."),
        ("Allow **40 minutes** for the crossing.", "Allow **55 minutes** for the crossing."),
        ("It is a 40-minute\ncrossing.", "It is a 55-minute\ncrossing."),
        ("The crossing takes forty minutes.", "The crossing takes fifty-five minutes."),
        ("\n\n| a | b |\n|---|---|\n| Crossing | 40 min |\n\n", "| Crossing | 55 min |"),
    ],
)
def test_the_losing_passage_is_offered_ready_to_edit(make_vault, written, ready):
    distractions = " There are 40 seats. The crossing is often rough. "
    vault = make_vault(varied(" The crossing takes 40 minutes. ", f"{distractions}{written} "))
    request = {"page": PAGE, "winner": "new", "rationale": "x"}
    chosen, question = offered_for(vault, written.strip().rpartition("|\n")[2], **request)
    assert question["suggested"] == ready
    call(vault, "resolve", **request, answers={"passages": chosen, question["id"]: ready})
    assert ready in vault.read(PAGE)
    assert "40 seats" in vault.read(PAGE)


def test_answers_follow_their_entry_and_never_land_on_a_changed_one(make_vault):
    vault = make_vault(varied(ENTRY, f"{SECOND}\n{ENTRY}"))
    digest = call(vault, "resolve", page=PAGE, entry=2)["digest"]
    settled = {"page": PAGE, "entry": 2, "digest": digest, "winner": "both", "keep_body": True}
    vault.write(PAGE, PAGE_TEXT.replace("55 minutes", "65 minutes"))
    with pytest.raises(RefusedError, match="has changed or is gone"):
        call(vault, "resolve", **settled)
    vault.write(PAGE, PAGE_TEXT.replace(ENTRY, f"{ENTRY}\n{SECOND}"))
    call(vault, "resolve", **settled)
    assert "Fares" in vault.read(PAGE)
    assert "Length of the crossing" not in vault.read(PAGE)


def test_a_source_behind_both_claims_is_demoted_only_after_a_warning(make_vault):
    vault = make_vault(varied(f"source: `{NEW}`", f"sources: `{NEW}`, `{OLD}`"))
    settled = {"page": PAGE, "winner": "new", "keep_body": True, "rationale": "x", "apply": False}
    report = call(vault, "resolve", **settled)["report"]
    assert (report["demoted"], "not demoted" in report["warnings"][-1]) == ([], True)
    settled |= {"demote": [OLD], "attended": True, "keep_cited": False}
    assert OLD in asked(call(vault, "resolve", **settled))["shared-source"]["text"]
    for answer, demoted in (("no", []), ("yes", [KB + OLD])):
        outcome = call(
            vault, "resolve", **settled, answers={"shared-source": answer, "everywhere": "no"}
        )
        assert outcome["report"]["demoted"] == demoted
    assert "also rests on" in resolve(vault, *NEW_WINS, "--demote", OLD).json["warnings"][0]


def test_a_source_of_the_winning_page_is_shared_too(make_vault):
    vault = make_vault(varied(f"`{NEW}`", "[[north-quay]]"))
    report = resolve(vault, *NEW_WINS).json
    assert (report["demoted"], report["endorsed"], sources_of(vault)) == ([], [], [OLD])


def test_other_pages_change_only_on_request_and_in_the_same_undo(make_vault):
    repeat = FILES[QUAY] + "\nThe [[island-ferry]] crossing takes 40 minutes.\n"
    vault = make_vault(varied(files={QUAY: repeat}))
    before = vault.snapshot()
    resolve(vault, *NEW_WINS)
    assert changed(before, vault) == {PAGE, OLD_SUMMARY, SOURCE_INDEX, LOG}
    vault.run("undo", "--yes")
    report = resolve(vault, *NEW_WINS, "--everywhere").json
    assert [place["path"] for place in report["everywhere"]["corrected"]] == [QUAY]
    assert vault.read(QUAY) == repeat.replace("40", "55")
    assert "55 minutes" in vault.read("wikiwright-ledger.md")
    vault.run("undo", "--yes")
    assert vault.snapshot() == before
