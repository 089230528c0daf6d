import pytest

from wikiwright.markdown.note import Note
from wikiwright.markdown.repeats import HeadingPaths, LeftOut, Repeats

PAGE = """\
# Lamp

It draws 5 mW. ^draw

## Care

See [[wick|the guide]].

Never use:

- petrol
- spirit
  - unless it is cold

### C++

```py
if lit:
    wait()
```

1. Fill it.
2. Light it.
"""


@pytest.mark.parametrize("text", [PAGE, "\ufeff" + PAGE.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("headings", "markdown", "lead_in", "is_repeat"),
    [
        ((), "It draws 5 mW.  \r\n", "", True),
        ((), "It draws 5 MW.", "", False),
        ((), "It draws 5 mW. %%check%%", "", False),
        (("Care",), "It draws 5 mW.", "", False),
        (("Care",), "See [[wick|the guide]].", "", True),
        (("Care",), "See [[glass|the guide]].", "", False),
        (("Care",), "- petrol", "Never use:", True),
        (("Care",), "- petrol", "", False),
        (("Care",), "- spirit", "Never use:", False),
        (("Care", "C++"), "```py\nif lit:\n    wait()\n```", "", True),
        (("Care", "C++"), "```py\nif lit:\nwait()\n```", "", False),
        (("Care", "C"), "```py\nif lit:\n    wait()\n```", "", False),
        (("C++",), "```py\nif lit:\n    wait()\n```", "", False),
        (("Care", "C++"), "1. Fill it.", "", False),
    ],
)
def test_only_the_same_markdown_under_the_same_headings_is_a_repeat(
    text, headings, markdown, lead_in, is_repeat
):
    assert bool(Repeats(Note("lamp.md", text)).find(headings, markdown, lead_in)) == is_repeat


def test_what_is_left_out_says_where_it_stood():
    headings = HeadingPaths(Note("lamp.md", PAGE)).at(PAGE.index("1. Fill"))
    told = str(LeftOut("lamp.md", 22, "1. Fill it.", headings))
    assert told == 'Left out of lamp.md:22 under "Care > C++": 1. Fill it.'
