import random
import re

import pytest

from wikiwright.kb.merge.workflow import MergeRequest, plan_merge
from wikiwright.markdown.note import Note

KILN = """\
---
title: Anagama kiln
tags: [pottery]
created: 2024-05-01
status: checked
---
# Anagama kiln

A kiln that is fired with wood, and built into a slope of the hill.

## Firing

The kiln is fired for 48 hours. ^time

- Stack the pots on wads of clay first
- Seal the door[^1]

## See also

- [[Glaze]]

[^1]: With bricks.
"""
CAVE = """\
---
title: Cave kiln
tags:
  - Pottery
  - fire
created: 2021-02-03
status: draft
---
# Cave kiln

A kiln that is fired with wood, and built into a slope of the hill. ^what

## Firing

- Stack the pots on wads of clay first
- Light the small fire[^1] ^time

%% ask about the damper %%

### Cooling

It is left shut, see [[#Firing]] and [the ash](ash.md).

## History

It came from Korea.

## See also

- [[Glaze]]
- [[Clay]]

[^1]: With twigs.
"""
OTHERS = {
    "old/ash.md": "Ash.\n",
    "Glaze.md": "In a [[cave]], [[cave#History|long ago]].\n![[cave#^time]] ![[cave#^what]]\n",
    "Clay.md": "[The cave](old/cave.md#Cave%20kiln)\n",
}


@pytest.fixture
def kilns(make_vault):
    return make_vault({"kiln.md": KILN, "old/cave.md": CAVE, **OTHERS})


def test_everything_moves_once_and_undo_restores_it(kilns):
    before = kilns.snapshot()
    run = kilns.run("kb", "merge", "cave", "kiln", "--yes", "--json")
    assert (run.json["into"], run.json["links"]) == ("kiln.md", 5)
    assert [each["text"] for each in run.json["left_out"]] == ["status: draft"]
    assert (
        kilns.read("kiln.md")
        == """\
---
title: Anagama kiln
tags: [pottery, fire]
created: 2021-02-03
status: checked
aliases:
  - Cave kiln
---
# Anagama kiln

A kiln that is fired with wood, and built into a slope of the hill. ^what

## Firing

The kiln is fired for 48 hours. ^time

- Stack the pots on wads of clay first
- Seal the door[^1]
- Light the small fire[^1-2] ^time-2

%% ask about the damper %%

### Cooling

It is left shut, see [[#Firing]] and [the ash](old/ash.md).

## History

It came from Korea.

## See also

- [[Glaze]]

[^1]: With bricks.

- [[Clay]]

[^1-2]: With twigs.
"""
    )
    assert kilns.read("Glaze.md") == (
        "In a [[kiln|cave]], [[kiln#History|long ago]].\n![[kiln#^time-2]] ![[kiln#^what]]\n"
    )
    assert kilns.read("Clay.md") == "[The cave](kiln.md)\n"
    assert "old/cave.md" not in kilns.snapshot()
    assert kilns.problems() == []
    kilns.run("undo", "--yes")
    assert kilns.snapshot() == before


def test_line_ends_and_a_byte_order_mark_stay_those_of_the_page_that_stays(kilns, make_vault):
    windows = "\ufeff" + KILN.replace("\n", "\r\n")
    mixed = make_vault({"kiln.md": windows, "old/cave.md": "\ufeff" + CAVE, **OTHERS})
    for vault in (kilns, mixed):
        vault.run("kb", "merge", "cave", "kiln", "--yes")
    assert mixed.read("kiln.md") == "\ufeff" + kilns.read("kiln.md").replace("\n", "\r\n")


def test_the_same_words_under_another_lead_in_are_no_repeat(make_vault):
    vault = make_vault({"a.md": "Always:\n- open it\n", "b.md": "Never:\n- open it\n- lock it\n"})
    vault.run("kb", "merge", "b", "a", "--yes")
    assert "Always:\n- open it\n\nNever:\n- open it\n- lock it\n" in vault.read("a.md")


def test_figures_that_disagree_and_open_contradictions_reach_resolve(make_vault):
    entry = (
        "\n## Contradictions\n\n### [2025-01-02] Fuel\n- **Status:** open\n- **Summary:** Fuel\n"
        "- **Existing claim:** It burns pine -- sources: none\n"
        "- **New claim:** It burns oak -- source: none\n"
    )
    vault = make_vault(
        {
            "wiki/concepts/kiln.md": "# Anagama\n\nThe Anagama is 12 metres long.\n",
            "wiki/concepts/cave.md": "# Cave kiln\n\nThe cave kiln is 20 metres long.\n" + entry,
            "wiki/index.md": "> Total pages: 2\n\n- [[cave]] -- old\n- [[kiln]] -- new\n",
            "wiki/log.md": "# Log\n",
            "raw/notes.md": "Notes.\n",
        }
    )
    assert vault.run("kb", "merge", "cave", "kiln", "--yes", "--json").json["contradictions"] == 1
    listed = vault.run("contradictions", "--json").json["contradictions"]
    assert [c["new"]["claim"] for c in listed] == [
        "It burns oak",
        "The cave kiln is 20 metres long.",
    ]
    assert vault.read("wiki/index.md") == "> Total pages: 1\n\n- [[kiln]] -- new\n"
    assert "merge | Anagama" in vault.read("wiki/log.md")


def test_a_given_text_is_told_what_it_left_out(kilns, tmp_path):
    file = tmp_path / "merged.md"
    file.write_text(
        "# Anagama kiln\n\nBuilt into the slope of a hill, this kiln is fired with wood.\n\n"
        "The kiln is fired for 40 hours.\n"
    )
    run = kilns.run("kb", "merge", "cave", "kiln", "--text", file, "--yes", "--json")
    left_out = " ".join(each["text"] for each in run.json["left_out"])
    assert "48 hours" in left_out
    assert "Korea" in left_out
    assert "slope" not in left_out
    assert "tags: [pottery, fire]" in kilns.read("kiln.md")
    assert kilns.problems() == []


@pytest.mark.parametrize(
    ("page", "code"),
    [("kiln", "same-page"), ("twin", "ambiguous-name"), ("bad", "bad-frontmatter")],
)
def test_what_cannot_be_merged_is_refused(kilns, page, code):
    for path, text in {"a/twin.md": "A", "b/twin.md": "B", "bad.md": "---\na: [\n---\n"}.items():
        kilns.write(path, text)
    before = kilns.snapshot()
    assert kilns.run("kb", "merge", page, "kiln", "--yes", "--json").json["error"]["code"] == code
    assert kilns.snapshot() == before


def test_no_passage_is_lost_and_no_line_is_changed(make_vault):
    blocks = ["## A", "## B", "### C", "- x\n- y", "- y\n- z", "Do:\n- x", "One.", "Two. ^id"]
    blocks += ["```\n# code\n```", "> [!note] N\n> said", "| h |\n|---|\n| 1 |", "%% aside %%"]
    for seed in range(40):
        chance = random.Random(seed)
        a, b = ("\n\n".join(chance.sample(blocks, 5)) + "\n" for _ in "ab")
        plan = plan_merge(make_vault({"a.md": a, "b.md": b}).open(), MergeRequest("b", "a")).plan
        merged = next(edit.after for edit in plan.edits if edit.path == "a.md").decode()
        lines = iter(merged.splitlines())
        assert all(line in lines for line in a.splitlines()), seed
        assert set(re.findall(r"\w+", b)) <= set(re.findall(r"\w+", merged)), seed
        assert {s.heading.text for s in Note("", merged).sections} <= set("ABC"), seed
