"""Wikis as people have them: flat, in two languages, in doubt, and citing in many ways."""

import pytest

from tests.kb.resolving import asked, call
from wikiwright.wiki.wiki import Wiki

KEPT = {"index.md": "# Index\n", "log.md": "# Log\n"}


def citing(source):
    return {
        f"plants/{name}.md": f"---\nsources: ['{source}']\n---\nIt has 5 petals." for name in "ab"
    }


@pytest.mark.parametrize(
    ("files", "raw", "summary"),
    [
        (KEPT | citing("walk") | {"sources/walk.md": ""}, "sources/walk.md", None),
        (
            KEPT | citing("x") | {"index.md": "[[walk]]", "sources/walk.md": ""},
            None,
            "sources/walk.md",
        ),
        (
            citing("raw/walk.md") | {"raw/walk.md": "", "summaries/w.md": ""},
            "raw/walk.md",
            "summaries/w.md",
        ),
        (KEPT | citing("[[Walk]]") | {"Clippings/Walk.md": ""}, "Clippings/Walk.md", None),
        (KEPT | citing("x") | {"digests/w.md": "---\ntype: summary\n---\n"}, None, "digests/w.md"),
    ],
)
def test_a_flat_wiki_is_found_by_what_is_there(make_vault, files, raw, summary):
    wiki = Wiki(make_vault(files | {"AGENTS.md": "", "meta/plan.md": ""}).open())
    assert wiki.pages == ["plants/a.md", "plants/b.md"]
    assert (wiki.raws, wiki.summaries) == ([raw] * bool(raw), [summary] * bool(summary))


@pytest.mark.parametrize(
    "files",
    [
        {"sources/spring.md": "", "rivers/a.md": ""},
        KEPT | citing("A book"),
        {"en/index.md": "", "en/a.md": "", "de/index.md": "", "de/a.md": ""},
        KEPT | citing("[[c]]") | {"trees/c.md": "---\nsources: ['[[a]]']\n---\n"},
    ],
)
def test_ordinary_notes_are_no_wiki(make_vault, files):
    vault = make_vault(files).open()
    assert (vault.layout, vault.likely_layout) == (None, None)


@pytest.mark.parametrize("folders", [("wiki-de", "wiki-en"), ("wiki/de", "wiki/en")])
def test_each_language_has_its_pages_and_its_index(make_vault, folders):
    files = {f"{folder}/{name}": "" for folder in folders for name in ("index.md", "things/a.md")}
    wiki = Wiki(make_vault(files | {"raw/a.md": ""}).open())
    assert wiki.pages == [f"{folder}/things/a.md" for folder in folders]
    assert [wiki.layout.index_of(page) for page in wiki.pages] == [f"{f}/index.md" for f in folders]


DOUBTFUL = citing("walk") | {"sources/walk.md": "It has 5 petals."}
CORRECT = ("kb", "correct", "--old", "5 petals", "--new", "6 petals", "--yes", "--json")
EVERY_PLACE = ("--answer", "places", "all")


@pytest.mark.parametrize("answer", ["wiki", "plain", "wiki-once", "plain-once"])
def test_a_layout_in_doubt_is_asked_about_once(make_vault, answer):
    vault = make_vault(DOUBTFUL)
    assert [question["id"] for question in vault.run(*CORRECT).json["questions"]] == ["layout"]
    assert vault.run(*CORRECT, *EVERY_PLACE, "--answer", "layout", answer).json["applied"]
    assert ("5" in vault.read("sources/walk.md")) == answer.startswith("wiki")
    assert ("questions" in vault.run(*CORRECT).json) == answer.endswith("once")
    assert "may be" not in vault.run("check").err


def test_every_way_of_citing_is_followed(make_vault):
    page = """---
sources: [raw/2026-01-01-a.md, b, "[[c-summary]]", "https://www.example.org/d/?utm_source=x", Gone]
---
Said [here](../../raw/e.md), and on https://example.org/other.[^1] See [[other]].

## Sources

- `raw/f.md`
- [G](https://blog.example.org/posts/g)

[^1]: From [[Title of H]].
"""
    files = {f"raw/{name}.md": "" for name in ("2026-01-01-a", "2026-01-02-b", "c", "e", "f")}
    files |= {
        "raw/d.md": "---\nurl: https://example.org/d\n---\n",
        "raw/g.md": "---\nurl: posts/g\n---\n",
    }
    files |= {"raw/h.md": "# Title of H\n", "wiki/sources/c-summary.md": "", "wiki/other.md": ""}
    wiki = Wiki(make_vault(files | {"wiki/concepts/p.md": page}).open())
    page = wiki.page("wiki/concepts/p.md")
    assert [path[-4] for path in wiki.raw_sources(page)] == list("abcdefgh")
    assert [c.written for c in wiki.citations(page) if c.path is None] == ["Gone"]
    where = [citation.where for citation in wiki.citations(page)][-4:]
    assert where == ["inline", "section", "section", "footnote"]


def callout(first, second):
    sides = {"pier": "The pier is 80 m long.", "guide": "The pier is 95 m long."}
    lines = (
        f"> **Claim {x}** ([[{page}]]): {sides[page]}\n"
        for x, page in (("A", first), ("B", second))
    )
    return f"{sides[first]}\n\n> [!contradiction] Length\n{''.join(lines)}"


def test_one_disagreement_on_two_pages_is_listed_and_settled_once(make_vault):
    vault = make_vault({"pier.md": callout("pier", "guide"), "guide.md": callout("guide", "pier")})
    (entry,) = call(vault, "contradictions")["contradictions"]
    assert [record["page"] for record in (entry, *entry["also_on"])] == ["guide.md", "pier.md"]

    request = {"page": "guide", "winner": "existing", "answers": {"passages": "none"}}
    wording = asked(call(vault, "resolve", **request))["wording"]
    assert ("pier.md" in wording["text"], wording["suggested"]) == (True, "The pier is 95 m long.")
    request["answers"][wording["id"]] = wording["suggested"]
    assert call(vault, "resolve", **request)["report"]["also_on"] == ["pier.md"]
    assert vault.read("pier.md").startswith("The pier is 95 m long.")
    assert call(vault, "contradictions")["contradictions"] == []


@pytest.mark.parametrize(("matter", "count"), [("length", 1), ("opening year", 2)])
def test_callouts_in_free_words_are_one_only_if_the_words_are_the_same(make_vault, matter, count):
    text = "> [!contradiction]\n> [[{}]] gives the north pier of the harbour another {}.\n"
    pages = {"pier.md": text.format("guide", "length"), "guide.md": text.format("pier", matter)}
    assert len(call(make_vault(pages), "contradictions")["contradictions"]) == count


DIGEST = "---\ntype: source\n---\nA digest."
NESTED = KEPT | {"raw/a.md": "", "wiki/papers/a.md": DIGEST, "wiki/source_index.md": ""}
FLAT = KEPT | citing("clips/walk.md") | {"clips/walk.md": "", "digests/w.md": DIGEST}


@pytest.mark.parametrize(
    ("files", "gated"),
    [
        (NESTED, ["raw/a.md", "wiki/papers/a.md", "wiki/source_index.md"]),
        (FLAT, ["clips/walk.md", "digests/w.md"]),
    ],
)
@pytest.mark.parametrize(
    "new",
    [
        *("wiki/papers/README.md", "digests/README.md", "wiki/sources/a.md", "summaries/a.md"),
        *("knowledge-base/a.md", "wiki/a.md", "source_index.md", "sources/a.md", "raw/b.md"),
    ],
)
def test_one_new_file_opens_nothing(make_vault, files, gated, new):
    vault = make_vault(files | {new: "# A note\n"}).open()
    assert list(filter(vault.is_behind_gate, gated)) == gated


def test_a_copy_of_the_source_index_is_gated(make_vault):
    layout = make_vault(NESTED).open().layout
    for added in (" 2", " (1)", "-LAPTOP", " (conflicted copy 2026-01-01)", ".sync-conflict-1"):
        assert layout.is_gated(f"wiki/source_index{added}.md")
    assert not layout.is_gated("wiki/source_indexes.md")
