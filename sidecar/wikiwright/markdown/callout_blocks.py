"""Where a note's callouts stand, each with its type, title and body, and its open tasks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from wikiwright.markdown.lines import next_line
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import Passage

_HEAD = re.compile(
    r"^(?P<quote>[ \t]*+(?:>[ \t]*+)++)\[!(?P<type>[^\]\n]*+)\][-+]?+[ \t]*+(?P<title>.*)",
    re.MULTILINE,
)
_QUOTE = re.compile(r"[ \t]*+(?:>[ \t]*+)*+")
_STARTS_BLOCK = re.compile(r"\s*$|[-*+_#|<%`~]|\d+[.)] |\^\S+\s*$")


class CalloutBlock(NamedTuple):
    type: str
    """In lower case."""
    title: str
    body: str
    """Without its quote marks."""
    start: int
    body_start: int
    end: int
    """After its last line end."""


def callout_blocks(
    note: Note, is_wanted: Callable[[str, str], bool] = lambda _type, _title: True
) -> list[CalloutBlock]:
    """The outermost of those wanted by type and title, in order. None in code or a comment."""
    heads = _HEAD.finditer(note.flat, note.body_start) if "[!" in note.text else ()
    blocks: list[CalloutBlock] = []
    for head in heads:
        is_outermost = not blocks or blocks[-1].end <= head.start()
        is_taken = is_outermost and is_wanted(head["type"].lower(), head["title"])
        if is_taken and not note.is_hidden(head.start("type")):
            blocks.append(_block(note, head))
    return blocks


def _block(note: Note, head: re.Match[str]) -> CalloutBlock:
    depth, end, lines = head["quote"].count(">"), next_line(note.text, head.start()), list[str]()
    while end < len(note.text):
        line = note.flat[end : next_line(note.text, end)]
        quote = _QUOTE.match(line)
        marks, content = (quote[0].count(">"), line[quote.end() :].rstrip()) if quote else (0, "")
        runs_on = not marks and lines and lines[-1] and not _STARTS_BLOCK.match(content)
        if (marks < depth and not runs_on) or (marks == depth and content.startswith("[!")):
            break
        lines.append(content)
        end = next_line(note.text, end)
    kind, title = head["type"].lower(), head["title"].strip()
    return CalloutBlock(kind, title, "\n".join(lines), head.start(), head.end(), end)


def is_open_task(note: Note, passage: Passage) -> bool:
    return note.text.endswith("[ ] ", 0, passage.start)
