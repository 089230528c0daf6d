"""Where a note's callouts stand, each with its type and its title, and its open tasks."""

import re
from typing import NamedTuple

from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import Passage

_CALLOUT = re.compile(
    r"^[ \t>]*>[ \t]*\[!(?P<type>[^\]\n]*)\][-+]?(?P<title>.*)(?: *\n[ \t]*>.*)*", re.MULTILINE
)


class CalloutBlock(NamedTuple):
    type: str
    """In lower case."""
    title: str
    start: int
    body_start: int
    end: int


def callout_blocks(note: Note) -> list[CalloutBlock]:
    """The outermost ones, in order."""
    return [
        CalloutBlock(c["type"].lower(), c["title"].strip(), c.start(), c.end("title"), c.end())
        for c in (_CALLOUT.finditer(note.flat, note.body_start) if "[!" in note.text else ())
    ]


def is_open_task(note: Note, passage: Passage) -> bool:
    return note.text.endswith("[ ] ", 0, passage.start)
