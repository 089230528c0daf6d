"""Reading properties as Obsidian does, and changing one without touching the rest."""

import frontmatter
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikiwright.markdown.frontmatter import FrontmatterError, read_properties
from wikiwright.markdown.frontmatter_edit import new_frontmatter, set_list, set_property
from wikiwright.markdown.scan import scan_note


def note(yaml):
    return f"---\n{yaml}\n---\nBody\n"


def test_values_follow_yaml_1_2():
    text = note("a: no\nb: 12:30\nc: 010\nd: 2024-13-45\ne: True\nf: '1'\ng:\non: [1.5, x\u2028y]")
    expected = {"a": "no", "b": "12:30", "c": 10, "d": "2024-13-45", "e": True, "f": "1", "g": None}
    assert read_properties(text) == expected | {"on": [1.5, "x\u2028y"]}


@pytest.mark.parametrize("text", ["\n---\na: 1\n---\n", "---\na: 1\n", '{"a": 1}', "---\n---\n"])
def test_what_has_no_properties(text):
    assert read_properties(text) == {}


@pytest.mark.parametrize(
    ("yaml", "words"),
    [
        ("a: 1\nb: [", "line 4"),
        ("- a", "key: value"),
        ("a: *nothing", "quotes"),
        ("a: " + "[" * 5000, "levels deep"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "values",
        ),
    ],
)
def test_bad_properties_say_why(yaml, words):
    with pytest.raises(FrontmatterError, match=words):
        read_properties(note(yaml))


def test_a_note_past_a_limit_is_unreadable():
    assert "limit" in scan_note(note("a: " + "[" * 5000)).unreadable


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("k: old  # why\nz: 1", "new", "k: new  # why\nz: 1"),
        ("k: 'old'", "it's", "k: 'it''s'"),
        ('k: "true"', False, "k: false"),
        ("k:\nz: 1", "2026-01-02", "k: 2026-01-02\nz: 1"),
        ("k: |\n  old\nz: 1", "a: b", 'k: "a: b"\nz: 1'),
        ("z: 1\n# end", True, "z: 1\n# end\nk: true"),
    ],
)
def test_setting_a_value(before, value, after):
    assert set_property(note(before), "k", value) == note(after)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "items", "after"),
    [
        (
            "k:\n  - a # one\n  # between\n  - b\nz: 1",
            "ac",
            "k:\n  - a # one\n  # between\n  - c\nz: 1",
        ),
        ("k:\n- 'a'\n- 'b'", "bc", "k:\n- 'b'\n- 'c'"),
        ("k: # list\n    - a\nz: 1", "", "k: [] # list\nz: 1"),
        ("k:\n    - a\nz: 1", "b", "k:\n    - b\nz: 1"),
        ('k: [ "a","b" ] # x', "bc", 'k: [ "b","c" ] # x'),
        ("k: [a, b]", "", "k: []"),
        ("k: []", "a", "k: [a]"),
        ("k:\nz: 1", "a", "k:\n  - a\nz: 1"),
        ("k: a", "ab", "k: [a, b]"),
        ("z: 1", "a", "z: 1\nk:\n  - a"),
    ],
)
def test_setting_a_list(before, items, after, newline):
    def saved(yaml):
        return "\ufeff" + note(yaml).replace("\n", newline)

    assert set_list(saved(before), "k", list(items)) == saved(after)


@pytest.mark.parametrize("yaml", ["k: &x [a]\nz: *x", "k: [a]\nk: [b]"])
def test_an_edit_that_would_reach_further_is_refused(yaml):
    with pytest.raises(FrontmatterError):
        set_list(note(yaml), "k", ["c"])


awkward = st.text(
    st.sampled_from("a1 :#-[]{},&*!|>'\"%@`\\\n\té😀\x85\u2028.~?=") | st.characters(codec="utf-8"),
    max_size=8,
)


@settings(max_examples=300)
@given(
    awkward,
    st.lists(awkward, max_size=3),
    st.sampled_from(["[x, 'y']", "\n  - x\n  - y", '"x"', ""]),
)
def test_any_text_stays_text_and_only_its_span_changes(value, items, old):
    head, tail = "---\n# top\nfirst:   'kept'\n", "\nlast: [ 1,2 ] # end\n---\nBody"
    edited = set_list(set_property(f"{head}v: old\nk: {old}{tail}", "v", value), "k", items)
    found = read_properties(edited)
    assert (found["v"], found["k"] or []) == (value, items)
    assert edited.startswith(head) and edited.endswith(tail)


@given(awkward, st.lists(awkward, max_size=3))
def test_another_reader_sees_the_same_new_properties(title, aliases):
    text = new_frontmatter({"title": title, "aliases": aliases}) + "Body"
    assert (
        frontmatter.parse(text)[0] == read_properties(text) == {"title": title, "aliases": aliases}
    )
    facts = scan_note(text)
    names = [name.strip() for name in (title, *aliases)]
    assert [n for n in (facts.title, *facts.aliases) if n] == [
        n for n in names if n not in ("", "~")
    ]
