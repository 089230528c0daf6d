"""Wikis with other layouts, logs and ways to note a contradiction."""

import pytest
import yaml

from tests.kb.resolving import TODAY, asked, call, changed
from wikiwright.errors import RefusedError
from wikiwright.vault.plan import Draft
from wikiwright.wiki.callouts import read_callouts
from wikiwright.wiki.layout_choice import describe_layout
from wikiwright.wiki.log import add_log_entry

PAGE = "wiki/topics/ferry.md"
PROSE = "> [!warning] Contradiction — crossing\n> One paper says 40 minutes, another 55.\n"
WIKI = {
    PAGE: "---\nsources: [raw/leaflet.md]\n---\n# Ferry\n\nIt takes 40 minutes.\n",
    "wiki/sources/the-leaflet.md": "---\nsources: [raw/leaflet.md]\n---\n# The leaflet\n",
    "wiki/index.md": "- [[ferry]] — The boat\n",
    "raw/leaflet.md": "40 minutes",
    "raw/call.md": "55 minutes",
}


@pytest.mark.parametrize(
    ("files", "gated", "content"),
    [
        (["wiki/log.md"], ["raw/a.md", "wiki/sources/a.md"], ["wiki/queries/a.md", "wiki/a.md"]),
        (["Wiki/Index.md"], ["Raw/a.md", "Wiki/Summaries/a.md"], ["Wiki/Topics/a.md"]),
        (
            ["wiki/index.md"],
            ["wiki/raw/a.md", "sources/a.md", "wiki/summaries/a.md"],
            ["wiki/b.md"],
        ),
        ([], ["raw/a.md", "_raw/a.md", "wiki/sources/a.md", "wiki/summaries/a.md"], ["wiki/b.md"]),
    ],
)
def test_layouts_are_detected(make_vault, files, gated, content):
    paths = [*files, *gated, *content, "Diary.md"]
    layout = make_vault(dict.fromkeys(paths, "")).open().layout
    assert list(filter(layout.is_gated, paths)) == gated
    assert list(filter(layout.is_content, paths)) == content


def test_overrides_win_and_are_described(make_vault):
    config = '[knowledge-base]\nroot = "kb"\nwiki = "pages"\nraw = "inbox"\nlog = "diary.md"\n'
    files = dict.fromkeys(["kb/pages/people/a.md", "kb/inbox/a.md", "kb/diary.md"], "")
    vault = make_vault({**files, ".wikiwright.toml": config})
    told = describe_layout(vault.open()).lines
    assert told[:4] == [
        "Knowledge base: kb/",
        "Because its settings say so.",
        "Pages: kb/pages/ (people)",
        "Raw sources: kb/inbox/",
    ]
    assert told[-2:] == ["Source index: none", "Log: kb/diary.md"]
    vault.write(".wikiwright.toml", '[knowledge-base]\nraw = "../elsewhere"\n')
    with pytest.raises(RefusedError, match="outside the vault"):
        vault.open()


def test_a_folder_named_wiki_alone_is_no_knowledge_base(make_vault):
    assert make_vault({"wiki/Note.md": ""}).open().layout is None


def logged(make_vault, log):
    vault = make_vault({**WIKI, "wiki/log.md": log}).open()
    draft = Draft(vault)
    add_log_entry(draft, vault.layout, "resolve", "ferry", {"Decision": "B: a|b"})
    return draft.read("wiki/log.md")


SECTION = f"## [{TODAY}] resolve | ferry\n- **Decision:** B: a|b\n"
ITEM = f'date: {TODAY}\naction: resolve\nsubject: ferry\ndecision: "B: a|b"\n'


@pytest.mark.parametrize(
    ("above", "entry", "below"),
    [
        ("# Log\n\n## [2020-01-01] a\n\n## [2020-02-01] b\nx\n", f"\n{SECTION}", ""),
        ("# Log\n\nAppend-only.\n\n## [2020-01-01] a\n", f"\n{SECTION}", ""),
        ("# Log\n\nAbout.\n", f"\n{SECTION}", "\n## [2020-02-01] b\n\n## [2020-01-01] a\n"),
        (
            "### 2020-01-01 a\n### 2020-02-01 b\n",
            "\n#" + SECTION.replace("[", "").replace("]", ""),
            "\n## Notes\n",
        ),
        (
            "- 2020-01-01 a\n- 2020-02-01 b\n  more\n",
            f"- {TODAY} resolve | ferry -- Decision: B: a|b\n",
            "",
        ),
        (
            "| Date | Op | What |\n|---|---|---|\n",
            f"| {TODAY} | resolve | ferry -- Decision: B: a\\|b |\n",
            "| 2020-02-01 | a | b |\n| 2020-01-01 | a | b |\n",
        ),
        ("```yaml\ndate: 2020-01-01\naction: a\n```\n", f"\n```yaml\n{ITEM}```\n", ""),
        (
            "# Log\n```yaml\n- date: 2020-01-01\n  action: a\n- date: 2020-02-01\n",
            "- " + ITEM.replace("\n", "\n  ").removesuffix("  "),
            "```\n",
        ),
    ],
)
def test_a_log_keeps_its_form_and_order(make_vault, above, entry, below):
    assert logged(make_vault, above + below) == above + entry + below


@pytest.mark.parametrize(
    ("callout", "summary", "claims"),
    [
        (PROSE, "crossing", ("", "")),
        (
            "> [!warning] Contradiction — t\n> **The leaflet's claim**: 40\n"
            "> **[[call|The office]]'s counter-claim** (May): 55\n> **Unresolved.** Who knows.\n",
            "t",
            ("40", "55"),
        ),
        ("> [!contradiction]-\n> They differ,\nplainly.\n", "They differ, plainly.", ("", "")),
        (
            "> [!note] **CONTRADICTION:** time\n> Claim A: 40. Claim B: 55.\n",
            "time",
            ("40.", "55."),
        ),
        (
            "> [!warning]+ Contradiction – t\n> **Claim A** ([[a]]): 40\n> min\n>\n"
            "> **Claim B ([[b]]):** 55\n>\n> Unresolved.\n",
            "t",
            ("40 min", "55"),
        ),
        (
            "> [!warning] Contradiction: t\n> - This page's claim: 40\n> - *Counter-claim*: 55\n",
            "t",
            ("40", "55"),
        ),
    ],
)
def test_callouts_of_any_wording_are_read_whole(callout, summary, claims):
    (found,) = read_callouts(f"Above.\n\n{callout}\n> [!tip] Below\n")
    assert (found.text, found.summary, found.is_open) == (callout.rstrip(), summary, True)
    assert (found.existing.claim, found.new.claim) == claims


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{PROSE}```\n",
        "> [!warning] No contradiction here\n",
        "> [!warning] Contradiction (resolved) — time\n",
        f"{PROSE}> **Status:** Resolved in May\n",
    ],
)
def test_what_is_no_open_callout(text):
    assert not any(callout.is_open for callout in read_callouts(text))


@pytest.mark.parametrize(
    ("winner", "status"), [("new", "resolved"), ("dispute", "standing dispute")]
)
def test_a_callout_is_closed_but_never_deleted_unasked(make_vault, winner, status):
    text = f"{WIKI[PAGE]}\n{PROSE}> **Status**: unresolved, and up to the tide.\n"
    vault = make_vault({**WIKI, PAGE: text})
    before = vault.snapshot()
    done = vault.run("resolve", "Ferry", "--winner", winner, "--keep-body", "--yes")
    assert (done.status, PROSE in done.out, changed(before, vault)) == (0, True, {PAGE})
    assert vault.read(PAGE).startswith(f"{text}>\n> - **Status:** {status}\n> - **Decision:** [")
    assert call(vault, "contradictions")["contradictions"] == []


def test_a_callout_on_a_summary_counts_but_not_one_in_a_raw_source(make_vault):
    vault = make_vault({**WIKI, "wiki/sources/call.md": PROSE, "raw/call.md": PROSE})
    (found,) = call(vault, "contradictions")["contradictions"]
    assert found["page"] == "wiki/sources/call.md"


def test_a_person_is_asked_about_the_callout(make_vault):
    vault = make_vault({**WIKI, PAGE: f"{WIKI[PAGE]}\n{PROSE}"})
    said = {"page": PAGE, "winner": "new", "keep_body": True, "attended": True}
    assert asked(call(vault, "resolve", **said))["remove-callout"]["suggested"] == "no"
    call(vault, "resolve", **said, answers={"remove-callout": "yes"})
    assert vault.read(PAGE) == WIKI[PAGE]


def test_flag_and_resolve_bring_no_key_or_file_that_the_wiki_lacks(make_vault):
    vault, summary = make_vault(WIKI), "wiki/sources/the-leaflet.md"
    before = vault.snapshot()
    call(vault, "kbFlag", page="ferry", existing="40", new="55", source="raw/call.md", summary="t")
    done = call(vault, "resolve", page="ferry", winner="new", keep_body=True, rationale="Rang.")
    assert done["report"]["notes"] == done["report"]["warnings"]
    assert changed(before, vault) == {PAGE, summary}
    assert vault.read(PAGE).startswith("---\nsources: [raw/call.md]\n---\n")
    assert vault.read(summary).startswith("---\nsources: [raw/leaflet.md]\n---\n> **Amendment")


def test_a_real_wiki_with_a_yaml_log(real_vault):
    vault, page = real_vault("labs-wiki"), "mempalace-memory-system"
    claims = {"existing": "It exposes 19 tools", "new": "It exposes 29 tools", "summary": "Tools"}
    before, log = vault.snapshot(), vault.read("wiki/log.md")
    call(vault, "kbFlag", page=page, source="mempalace-mcp-tool-inventory", **claims)
    call(vault, "resolve", page=page, winner="outdated", keep_body=True, everywhere=True)
    added = vault.read("wiki/log.md").removeprefix(log.rstrip().removesuffix("```"))
    assert yaml.safe_load(added.rstrip().removesuffix("```"))[0]["operation"] == "resolve"
    assert not any(path.startswith(("raw/", "wiki/sources/")) for path in changed(before, vault))
    # Other words for the losing value are only offered.
    assert "exposing 19 tools" in vault.read(f"wiki/concepts/{page}.md")
