from hypothesis import given, settings
from hypothesis import strategies as st

from wikiwright.markdown.simple_yaml import read_simple
from wikiwright.markdown.yaml_tree import parse_yaml

PIECES = [*"a1 0.:#,-'\"[]{}é_/e\\\t?&@~+(", "true", "Null", "0x1", "2026-01-02", "1e3", "  "]
scalars = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
values = st.one_of(
    scalars.map(" {}".format),
    scalars.map(' "{}"'.format),
    st.lists(scalars, max_size=3).map(lambda items: f" [{', '.join(items)}]"),
    st.lists(st.tuples(st.sampled_from(["\n- ", "\n  - ", "\n\n  "]), scalars), max_size=3).map(
        lambda items: "".join(map("".join, items))
    ),
)
blocks = st.lists(st.tuples(st.sampled_from(["a", "b", "true"]), values), min_size=1, max_size=2)


@settings(max_examples=1500)
@given(blocks, st.sampled_from(["\n", "\r\n"]))
def test_an_answer_is_the_real_parsers(entries, newline):
    block = "".join(f"{key}:{value}\n" for key, value in entries).replace("\n", newline)
    if (simple := read_simple(block)) is not None:
        assert repr(simple) == repr(parse_yaml(block).value())


def test_usual_properties_need_no_parser():
    block = 'title: "A: b"\ntags: [x, y/z]\nat: 12:30\nn: 010\nsources:\n  - raw/a.md\nnone:\n'
    assert read_simple(block) == {
        "title": "A: b",
        "tags": ["x", "y/z"],
        "at": "12:30",
        "n": 10,
        "sources": ["raw/a.md"],
        "none": None,
    }


def test_names_stay_as_they_are_written():
    block = "title: 1.10\naliases:\n  - @mill\n  -\n  - true\n"
    assert read_simple(block, as_text=True) == {"title": "1.10", "aliases": ["@mill", "", "true"]}
    assert read_simple(block) is None
