"""Renaming keeps every link's meaning."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import knowledge_base as kb
from tests.support.vaults import run
from wikiwright.api.operations.links import RenameParams, rename
from wikiwright.api.session import Session
from wikiwright.errors import RefusedError


def renamed(vault, old, new):
    session = Session(vault.open())
    outcome = rename(session, RenameParams(old, new))
    session.apply(outcome.plan.id)
    return outcome.report


def test_every_form_of_link_follows(make_vault):
    forms = (
        "---\nup: '[[{0}]]'\n---\r\n[[{0}]] ![[{0}#H|x]] [[{0}.md#^b]] [[a/{0}]] "
        "[t](../a/{1}.md#H)\n"
        '[t](<{0}.md> "title") `[[Old]]` [[Older]]\n\n'
        "| a |\n|-|\n| [[{0}\\|x]] |\n\n[^1]: [[{0}]]\n\n"
        "[ref]: ../a/{1}.md"
    )

    def canvas(name):
        nodes = [
            {"type": "file", "file": f"a/{name}.md", "subpath": "#H"},
            {"type": "text", "text": f"[[{name}]]"},
        ]
        return json.dumps({"nodes": nodes}, indent="\t")

    files = {"a/Old.md": "# H\n[[#H]] [[Old#H]] ^b", "b/n.md": forms.format("Old", "Old")}
    vault = make_vault(files | {"c.canvas": canvas("Old"), "Older.md": ""})
    before = vault.snapshot()
    done = vault.run("rename", "Old", "New name", "--yes", "--json")
    assert done.json["moved"] == [{"old": "a/Old.md", "new": "a/New name.md"}]
    assert vault.read("b/n.md") == forms.format("New name", "New%20name")
    assert vault.read("c.canvas") == canvas("New name")
    assert vault.read("a/New name.md") == "# H\n[[#H]] [[New name#H]] ^b"
    assert vault.problems() == []
    vault.run("rename", "c.canvas", "d", "--yes")
    vault.run("undo", "--yes")
    vault.run("undo", "--yes")
    assert vault.snapshot() == before


def test_a_move_is_a_true_move_and_fixes_the_notes_own_relative_links(make_vault):
    vault = make_vault(
        {
            "a/n.md": "![](./pic.png) [t](../top.md) [[top]]",
            "a/pic.png": b"\xff\0",
            "top.md": "[[n]]",
        }
    )
    inode = (vault.root / "a/pic.png").stat().st_ino
    renamed(vault, "a/n.md", "x/y/")
    assert vault.read("x/y/n.md") == "![](../../a/pic.png) [t](../../top.md) [[top]]"
    renamed(vault, "a", "files")
    assert vault.read("x/y/n.md").startswith("![](../../files/pic.png)")
    assert (vault.read("top.md"), (vault.root / "files/pic.png").stat().st_ino) == ("[[n]]", inode)


def test_a_link_that_the_new_name_would_capture_keeps_its_meaning(make_vault):
    vault = make_vault({"deep/Plan.md": "", "Draft.md": "", "n.md": "[[Plan]] [[Draft]]"})
    renamed(vault, "Draft.md", "Plan.md")
    assert vault.read("n.md") == "[[deep/Plan|Plan]] [[Plan]]"


def test_a_change_of_case_alone(make_vault):
    vault = make_vault({"note.md": "kept", "n.md": "[[note]]"})
    vault.run("rename", "note.md", "Note.md", "--yes")
    assert vault.snapshot() == {"Note.md": b"kept", "n.md": b"[[Note]]"}
    vault.run("undo", "--yes")
    assert vault.snapshot() == {"note.md": b"kept", "n.md": b"[[note]]"}


def test_a_heading_that_holds_the_link_keeps_its_own_links(make_vault):
    vault = make_vault({"Old.md": "", "a.md": "## On [[Old]]\n", "b.md": "[[a#On Old]]"})
    renamed(vault, "Old", "New")
    assert vault.read("b.md") == "[[a#On New]]"


def test_plain_source_paths_follow_and_raw_sources_are_not_edited(make_vault):
    raw = f"knowledge-base/{kb.NEW}"
    vault = make_vault(kb.FILES | {raw: kb.FILES[f"knowledge-base/{kb.NEW}"] + "[[island-ferry]]"})
    raw_text = vault.read(raw)
    renamed(vault, f"knowledge-base/{kb.OLD}", "knowledge-base/raw/misc/2026-01-10-flyer.md")
    page = kb.PAGE_TEXT.replace("articles/", "misc/").replace("ferry-leaflet", "flyer")
    assert vault.read(kb.PAGE) == page
    assert vault.read(kb.SOURCE_INDEX) == kb.FILES[kb.SOURCE_INDEX].replace(
        "ferry-leaflet", "flyer"
    )
    assert "raw/misc/2026-01-10-flyer.md" in vault.read(
        kb.OLD_SUMMARY.replace("ferry-leaflet", "flyer")
    )
    assert [left.path for left in renamed(vault, "island-ferry", "ferry").left] == [raw]
    assert vault.read(raw) == raw_text


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("a.md", "B.md", "exists"),
        ("a.md", "a.md", "bad-name"),
        ("a.md", "x#y", "bad-name"),
        ("a.md", "con.md", "bad-name"),
        ("a.md", ".trash/a.md", "bad-name"),
        ("a.md", "../a.md", "outside-vault"),
        ("gone.md", "c.md", "no-file"),
        ("twin", "c.md", "ambiguous-name"),
    ],
)
def test_refusals(make_vault, old, new, code):
    vault = make_vault(dict.fromkeys(["a.md", "b.md", "x/twin.md", "y/twin.md"], ""))
    with pytest.raises(RefusedError) as refusal:
        renamed(vault, old, new)
    assert refusal.value.code == code


def test_paths_are_read_from_the_working_folder(make_vault):
    vault = make_vault({".wikiwright.toml": "", "sub/a.md": ""})
    run("rename", "a.md", "b.md", "--yes", cwd=vault.root / "sub")
    run("rename", "b.md", "../c.md", "--yes", cwd=vault.root / "sub")
    assert (vault.root / "c.md").exists()


PLACES = ["n.md", "m.md", "a/n.md", "a/m.md", "bb/n.md", "a/ccc/m.md", "a/ccc/n.md"]
LINKS = "[[n]] [[m|x]] [[a/n]] [[./m]] [[../n]] [t](m.md) [t](ccc/m.md) [t](../m.md) [[/n]]"


@settings(max_examples=80)
@given(st.permutations(PLACES), st.integers(2, 6))
def test_every_link_that_worked_reaches_the_same_file(make_vault, places, size):
    vault, old, new = make_vault(dict.fromkeys(places[:size], LINKS)), places[0], places[-1]

    def reached(path):
        index = vault.open().index
        found = (index.lookup.find(link.path, path) for link in index.facts(path).links)
        return [destination and destination.path for destination in found]

    before = {path: reached(path) for path in places[:size]}
    renamed(vault, old, new)
    for path, targets in before.items():
        for was, now in zip(targets, reached(new if path == old else path), strict=True):
            assert was is None or now == (new if was == old else was)
