"""Each step of the evidence format, through the function that a backend imports."""

import json
import os

import pytest

from wikiwright.evidence import evidence, to_json

TYPES = [
    ("memory", "moments", "memory · moment", "#7b8a90"),
    ("person", "entities/people", "person · entity", "#a86a72"),
    ("place", "entities/places", "place · entity", "#5e8aa8"),
    ("object", "entities/objects", "object · artifact", "#b89a4a"),
    ("session", "sessions", "session · source", "#7a8190"),
    ("synthesis", "synthesis", "synthesis · pattern", "#6ea077"),
]


def test_types_are_searched_in_order_and_a_hint_always_wins(lane):
    vault = lane({f"{folder}/same.md": "" for _, folder, _, _ in TYPES})
    for node_type, folder, label, tone in TYPES:
        assert evidence("same", "synthesis", vault.root)["typeLabel"] == "synthesis · pattern"
        for hint in (node_type, None):
            found = evidence("same", hint, vault.root)
            assert (found["typeLabel"], found["mediaTone"]) == (label, tone)
        (vault.root / folder / "same.md").unlink()
        assert evidence("same", node_type, vault.root)["error"] == "block not found"


@pytest.mark.parametrize(
    ("emotion", "tone"),
    [
        ("positive", "#7b9a78"),
        ("calm", "#7b9a78"),
        ("Curious", "#8aa888"),
        ("neutral", "#7b8a90"),
        ("null", "#7b8a90"),
        ("mixed", "#a89a6a"),
        ("negative", "#a86a6a"),
        ("elated", "#7b8a90"),
        ("[calm]", "#7b8a90"),
    ],
)
def test_only_a_moments_tone_follows_its_emotion(page, emotion, tone):
    text = f"---\nemotion: {emotion}\n---\n"
    assert page(text)["mediaTone"] == tone
    assert page(text, folder="sessions")["mediaTone"] == "#7a8190"


@pytest.mark.parametrize(
    ("folder", "line", "label"),
    [
        ("people", "relationship: close friend", "person · close friend"),
        ("people", "relationship:", "person · entity"),
        ("places", "tags: [entity/place, visibility/public, indoor, outdoor]", "place · indoor"),
        ("places", "tags: [favourite, city-park]", "place · city-park"),
        ("places", "tags: [entity/place, visibility/private, favourite]", "place · entity"),
        ("places", "tags: entity/place, outdoors", "place · outdoors"),
        ("places", "tags:\n  - '#outdoor'", "place · outdoor"),
    ],
)
def test_subtypes(page, folder, line, label):
    assert page(f"---\n{line}\n---\n", folder=f"entities/{folder}")["typeLabel"] == label


@pytest.mark.parametrize(
    ("line", "title"),
    [("title: Pond", "Pond"), ("title: 1984", "1984"), ("title:", "page"), ("a: b", "page")],
)
def test_title(page, line, title):
    assert page(f"---\n{line}\n---\n")["title"] == title


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("2026-05-09", "2026-05-09"),
        ("2026-05-09T07:40:00Z", "2026-05-09T07:40:00Z"),
        ("2024-13-45", "2024-13-45"),
        ("12:30", "12:30"),
        ("no", "no"),
        ("on", "on"),
        ("010", 10),
        ("-1.5", -1.5),
        ("True", True),
        ('"true"', "true"),
        ("~", None),
        ("[1, a, {b: []}]", [1, "a", {"b": []}]),
        ("[.nan, -.inf, 1e999]", [".nan", "-.inf", "1e999"]),
        ("|\n  a\n  ---\n  b", "a\n---\nb\n"),
    ],
)
def test_values_pass_verbatim(page, written, value):
    found = json.loads(to_json(page(f"---\ncontent: {written}\n---\n")))["frontmatter"]
    assert found == {"content": value}
    assert type(found["content"]) is type(value)


def test_keys_keep_their_order_and_spelling(page):
    assert list(page("---\nz: 1\non: 2\n3: 4\n---\n")["frontmatter"]) == ["z", "on", "3"]


LAUGHS = "a0: &a0 [x, x]\n" + "\n".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40))


@pytest.mark.parametrize(
    "block", ["a: [1", "- a\n- b", "just text", "a: 1\na: 2", "a: " + "[" * 9999, LAUGHS]
)
def test_bad_frontmatter(page, block):
    expected = {"error": "frontmatter parse failed", "block_id": "page"}
    assert page(f"---\n{block}\n---\nText") == expected


@pytest.mark.parametrize(
    ("text", "properties", "paragraphs"),
    [
        ("", {}, []),
        ("---\n---", {}, []),
        ("---\n# a comment\n---\n \n", {}, []),
        ("\n---\na: 1\n---\nText", {"a": 1}, ["Text"]),
        ("---\na: 1", {}, ["--- a: 1"]),
        ("One\n\n---\n\nTwo\n\n---\n", {}, ["One", "---", "Two", "---"]),
    ],
)
def test_where_the_frontmatter_ends(page, text, properties, paragraphs):
    found = page(text)
    assert found["frontmatter"] == properties
    assert found["body"] == [{"kind": "p", "text": text} for text in paragraphs]


@pytest.mark.parametrize(
    ("status", "warning"), [("pending", "pending"), ("failed", "failed"), ("complete", "absent")]
)
def test_status_warning(page, status, warning):
    assert page(f"---\ningest_status: {status}\n---\n").get("status_warning", "absent") == warning


@pytest.mark.parametrize(
    ("body", "blocks"),
    [
        ("# One\n \t\n## Two", [("h1", "One"), ("h2", "Two")]),
        ("### Three\n\n#tag", [("p", "### Three"), ("p", "#tag")]),
        ("# One\nmore", [("p", "# One more")]),
        ("  > a\n>b\n>\nc", [("quote", "a b c")]),
        (">> nested", [("quote", "> nested")]),
        ('"Straight"\n\n“Curly”', [("quote", '"Straight"'), ("quote", "“Curly”")]),
        ('"Two\nlines"\n\n"\n\n"a" b', [("p", '"Two lines"'), ("p", '"'), ("p", '"a" b')]),
        ("[[a]] — NEXT [[c]]\n[[b — x|B]]", [("links", ["[[a]]", "[[b — x|B]]"])]),
        ("[[a]]\n\n[[b]], [[a]]", [("links", ["[[a]]", "[[b]]", "[[a]]"])]),
        ("[[a]]\n\nx\n\n[[b]]", [("links", ["[[a]]"]), ("p", "x"), ("links", ["[[b]]"])]),
        ("[[a]]\nprose", [("p", "[[a]] prose")]),
        ("- [[a]]\n\n[[open", [("p", "- [[a]]"), ("p", "[[open")]),
        ("Walked with [[a]].\n  And on.", [("p", "Walked with [[a]]. And on.")]),
        ("a\u2028\u2028b", [("p", "a\u2028\u2028b")]),
    ],
)
def test_blocks(page, body, blocks):
    expected = [{"kind": kind, "items" if kind == "links" else "text": x} for kind, x in blocks]
    assert page(body)["body"] == expected


@pytest.mark.parametrize("piece", ["[[", "[[a|", "[[a]] ", ">", "\n", "---\n", " "])
def test_a_megabyte_of_one_thing(page, piece):
    assert page(piece * (2**20 // len(piece)))["connected"] == []


@pytest.mark.parametrize("name", ["../secret", "moments/a", "..\\secret", "a.md", "a\0", "x" * 999])
def test_only_a_bare_id_names_a_page(lane, name):
    vault = lane({"moments/a.md": "", "secret.md": "", "moments/moments/a.md": ""})
    assert evidence(name, vault=vault.root) == {"error": "block not found", "block_id": name}


def test_failed_pages_are_not_addressable(lane):
    assert evidence("a", vault=lane({"_raw/failed/a.md": ""}).root)["error"] == "block not found"


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_out_of_the_vault_is_not_read(lane, tmp_path):
    vault = lane({"moments/a.md": "[[Secret]]"})
    (tmp_path / "secret.md").write_text("---\ntitle: Secret\n---\n")
    (vault.root / "moments/b.md").symlink_to(tmp_path / "secret.md")
    assert "moments/b.md: it leads outside the vault" in evidence("b", vault=vault.root)["error"]
    assert evidence("a", vault=vault.root)["connected"] == []
