"""What is a link, a heading and a block, and what is not."""

import json

import pytest

from wikiwright.markdown.lines import LineTable
from wikiwright.markdown.link_edit import shown_text
from wikiwright.markdown.scan import scan_canvas, scan_note
from wikiwright.markdown.sections import follow_headings, read_sections


def targets(text):
    return [link.target for link in scan_note(text).links if link.settled and not link.fault]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "`[[no]]` [[yes]] `[[no]]`",
        "``a ` [[no]]`` [[yes]]",
        "a lone ` tick\n\n[[yes]] and another `",
        "- a lone ` tick\n- [[yes]] and another `",
        "span `over\ntwo [[no]] lines` [[yes]]",
        "\\`[[yes]]\\`",
        "\\[[no]] \\[\\[no\\]\\] [[yes]]",
        "```\n[[no]]\n```\n[[yes]]",
        "[[yes]]\n```\n[[no]]",
        "~~~~\n~~~\n[[no]]\n~~~~\n[[yes]]",
        "```\n    ```\n[[no]]\n```\n[[yes]]",
        "```inline``` [[yes]]",
        "1. step\n   ```sh\n   [[no]]\n\n   [[no]]\n   ```\n2. [[yes]]",
        "- a\n\t- b\n\t\t```\n\t\t[[no]]\n\n\t\t[[no]]\n\t\t```\n- [[yes]]",
        "- ```\n  [[no]]\n  ```\n\n[[yes]]",
        "1. step\n   ```\n[[no]]\n   ```\n\n[[yes]]",
        "> [!tip]\n> ```\n> [[no]]\n> ```\n> [[yes]]",
        "> ```\n> [[no]]\n\n[[yes]]",
        "text\n\n    [[no]]\n\n\t[[no]]\n\n[[yes]]",
        "    [[no]]\n\n[[yes]]",
        "# H\n    [[no]]\n[[yes]]",
        "text\n    [[yes]]",
        "- item\n\n    [[yes]]\n\n        [[no]]",
        "- a\n\t- b\n\t\t- [[yes]]",
        "- a\n\n\t- b\n\n\t\t- [[yes]]",
        ">     [[no]]\n\n> [[yes]]",
        "<!-- [[no]] --> \n\n[[yes]]",
        "a <!-- [[no]]\n[[no]] --> [[yes]]",
        "<!--\n\n```\n[[no]]\n-->\n\n[[yes]]",
        "`<!--` [[yes]] `-->`",
        "%% [[yes]] %%",
        "%%\n[[yes]]\n%%",
        "$a[[no]]$ [[yes]]",
        "$5 for [[yes]] or $6",
        "from $5 to [[yes]]$6",
        "$$\n[[no]]\n$$\n[[yes]]",
        "so $$[[no]]$$ [[yes]]",
        "[[yes]] so $$\nx\n$$\n\n[[no]]",
        "[[a\nb]] [[]] [[ ]] [text]() [[yes]]",
        "[[outer [[yes]] rest]]",
        "> [!note] [[yes]]",
        "a[^1] b^[aside] [[yes]]\n\n[^1]: text",
        "[a](https://example.com/x.md) [b](mailto:x) [c](obsidian://open) [d](//cdn/x) [[yes]]",
        "line<br>[[yes]]",
        "[[yes|`code` and a | pipe]]",
        "[t](yes 'title')",
        '[t](<yes> "title")',
        "[![logo](https://example.com/a.png)](yes)",
        "[a [nested] text](yes)",
        "a | b [[yes|alias]]",
        "\ufeff[[yes]]",
    ],
)
def test_only_real_links_are_read(text, newline):
    assert targets(text.replace("\n", newline)) == ["yes"]


@pytest.mark.parametrize(
    "text",
    [
        "[^1]: see [[x]]",
        "aside ^[see [[x]]]",
        "<div>\n[[x]]\n</div>",
        '<a href="[[x]]">',
        "<span>[[x]]</span>",
        "<% tp.include('[[x]]') %>",
        "[[x]](https://example.com)",
        "[about [[x]] here](https://example.com)",
        "[label]: x",
        '---\nk: "[t](x)"\n---\n',
        '---\nk: "see [[x]] too"\n---\n',
    ],
)
def test_unsettled_forms_are_recorded_but_not_trusted(text):
    assert [(link.path, link.settled) for link in scan_note(text).links] == [("x", False)]


@pytest.mark.parametrize(
    ("text", "path", "subpath", "alias"),
    [
        ("[[ Note # Part | text ]]", "Note", " Part", "text"),
        ("![[a.png|100x145]]", "a.png", "", "100x145"),
        ("[[a]b]]", "a]b", "", None),
        ("[[Note\\|text]]", "Note", "", "text"),
        ("[t](A%20b.md#C%20d)", "A b.md", "C d", "t"),
        ("[t](<A b.md>)", "A b.md", "", "t"),
        ("[t](Plan%20(old).md)", "Plan (old).md", "", "t"),
        ("[t](a\\_b&amp;c.md)", "a_b&c.md", "", "t"),
        ("[t](100%.md)", "100%.md", "", "t"),
    ],
)
def test_a_link_is_taken_apart(text, path, subpath, alias):
    (link,) = scan_note(text).links
    assert (link.path, link.subpath, link.alias) == (path, subpath, alias)
    assert (link.start, link.end) == (0, len(text))
    assert text[link.target_start : link.target_end] == link.target


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("| a |\n|---|\n| [[x|y]] |", "bare-pipe"),
        ("a | b\n--- | ---\n[[x|y]] | c", "bare-pipe"),
        ("> | a |\n> | :-: |\n> | ![[x|200]] |", "bare-pipe"),
        ("| [[x|y]] |\n| - |", "bare-pipe"),
        ("| a |\n|---|\n| ![alt|20](x) |", "bare-pipe"),
        ("| a |\n|---|\n| [[x\\|y]] |", ""),
        ("| a |\n|---|\n| b |\n\n[[x|y]]", ""),
        ("| [[x|y]] |\n| no delimiter |", ""),
        ("[t](x y.md)", "raw-space"),
        ("---\nk: [[x]]\n---\n", "unquoted"),
        ("---\nk:\n  - [[x|y]]\n---\n", "unquoted"),
        ("---\nk: [[x]]\nbad: @\n---\n", "unquoted"),
    ],
)
def test_what_was_meant_as_a_link(text, fault):
    assert [link.fault for link in scan_note(text).links] == [fault]


def test_nested_lists_of_data_are_not_unquoted_links():
    assert not scan_note('---\na: [[41.5, -87.6]]\nb: [[1,2],[3,4]]\nc: [["x"]]\n---\n').links


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_property_links_have_their_spans_through_escapes(newline):
    text = "---\né: 😀\na: '[[It''s]]'\nb:\n  - \"[[Caf\\u00e9 \\\"x\\\"|y]]\"\n---\n"
    text = "\ufeff" + text.replace("\n", newline)
    first, second = scan_note(text).links
    assert (first.path, text[first.start : first.end]) == ("It's", "[[It''s]]")
    assert (second.path, second.line, second.column) == ('Café "x"', 4, 5)
    assert text[second.target_start : second.target_end] == 'Caf\\u00e9 \\"x\\"'


def test_bad_yaml_hides_neither_the_body_nor_the_names():
    facts = scan_note('---\ntitle: Tea\nx: @bad\nk: "[[no]]"\n---\n# H\n[[yes]] [[half')
    assert ([link.target for link in facts.links], facts.title) == (["yes"], "Tea")


@pytest.mark.parametrize(
    ("yaml", "title", "aliases"),
    [
        ('title: "A: b"\naliases: [x, "y, z"]', "A: b", ("x", "y, z")),
        (
            "title: 'It''s'  # note\naliases:\n- x\n-\n\n  # gone\n- 'y'\nother: 1",
            "It's",
            ("x", "y"),
        ),
        ("title: >-\n  long\n  one\naliases: solo", "long one", ("solo",)),
        ("title: 1984\naliases:\nnested:\n  title: no", "1984", ()),
    ],
)
def test_titles_and_aliases(yaml, title, aliases):
    facts = scan_note(f"---\n{yaml}\n---\n")
    assert (facts.title, facts.aliases) == (title, aliases)


def test_headings():
    text = "# A #\n#tag\n\nSetext\n---\n\n- item\n---\n"
    text += "```\n# no\n```\n<!--\n# no\n-->\n### C# \n> ## Q"
    found = [(heading.level, heading.text) for heading in scan_note(text).headings]
    assert found == [(1, "A"), (2, "Setext"), (3, "C#"), (2, "Q")]
    assert [section.heading.text for section in read_sections(text)] == ["A", "Setext", "C#"]


@pytest.mark.parametrize(
    ("subpath", "reached"),
    [
        ("what's NEW  2 0", ["What's new? (2.0)"]),
        ("#Top#Deep", ["Top", "Deep"]),
        ("Other#Deep", ["Other"]),
        ("Deep#Top", ["Deep"]),
        ("whats-new-20", []),
    ],
)
def test_following_headings(subpath, reached):
    headings = scan_note("# Other\n# Top\n## What's new? (2.0)\n### Deep\n").headings
    assert [heading.text for heading in follow_headings(headings, subpath)] == reached


def test_block_ids_end_a_block():
    text = (
        "one ^a\n\n- item ^b\n\tmore\n- `^no`\n\n> quote\n\n^c\n\nmid ^no\nparagraph\n\nx^no\n\n"
        "> [!tip]\n> text\n^d\n\n```\ncode ^no\n```\n![[i.png]]^e\n\nlast ^f-1"
    )
    assert [block.id for block in scan_note(text).blocks] == ["a", "b", "c", "d", "e", "f-1"]


def test_canvas_cards():
    nodes = [
        {"id": "1", "type": "file", "file": "a/B.md", "subpath": "#C"},
        {"text": '😀 "q"\n[[D]] `[[no]]`', "type": "text"},
        {"type": "link", "url": "https://example.com"},
    ]
    text = json.dumps({"nodes": nodes, "edges": [{"type": "file", "file": "no"}]}, indent=1)
    links = scan_canvas(text).links
    assert [(k.target, text[k.start : k.end]) for k in links] == [
        ("a/B.md#C", "a/B.md"),
        ("D", "[[D]]"),
    ]
    assert "JSON" in scan_canvas("{").unreadable
    assert not scan_canvas("").unreadable


def test_the_scanner_agrees_with_the_real_app(shared):
    recordings = json.loads(shared("cases/obsidian-recorded.json").read_text("utf-8"))
    for recorded in recordings:
        text = recorded["text"]
        facts, lines = scan_note(text), LineTable(text)

        def place(item, lines=lines):
            return lines.utf16_position(item.start), lines.utf16_position(item.end)

        def recorded_place(item):
            return tuple(
                (item["position"][e]["line"], item["position"][e]["col"]) for e in ("start", "end")
            )

        def link_text(link):
            return link.path + ("#" + link.subpath if link.subpath else "")

        body = [link for link in facts.links if link.place != "property"]
        for kind, is_embed in (("links", False), ("embeds", True)):
            ours = [(link_text(k), shown_text(k), place(k)) for k in body if k.embed == is_embed]
            assert ours == [
                (k["link"], k["displayText"], recorded_place(k)) for k in recorded[kind]
            ]
        properties = [link.target for link in facts.links if link.place == "property"]
        assert properties == [link["link"] for link in recorded["frontmatterLinks"]]
        assert all(link.settled and not link.fault for link in facts.links)
        assert [(h.text, h.level, place(h)) for h in facts.headings] == [
            (h["heading"], h["level"], recorded_place(h)) for h in recorded["headings"]
        ]
        assert {b.id: place(b)[1] for b in facts.blocks} == {
            name: recorded_place(block)[1] for name, block in recorded["blocks"].items()
        }


def test_among_many_headings_the_first_of_a_name_is_reached():
    headings = scan_note("".join(f"# Part {n % 70}\n" for n in range(100))).headings
    assert follow_headings(headings, "part 5") == [headings[5]]
    assert follow_headings(headings, "part 70") == []
