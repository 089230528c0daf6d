"""List items: how they start, and how they nest."""

import re

from wikiwright.markdown.note import Note

BULLET = r"[-*+]"
"""For patterns that read a format of one item on each line."""
_ITEM = re.compile(r"([ \t]*)[-*+\d]")
_REACH = 30


def parent_item(note: Note, line: int) -> str:
    """The text of the item that the one on this line, from 0, stands under, as a lead-in."""

    def indent(number: int) -> int | None:
        found = _ITEM.match(note.flat, note.lines.starts[number])
        return len(found[1]) if found else None

    own = indent(line)
    for above in range(line - 1, max(line - _REACH, -1), -1) if own else ():
        if (other := indent(above)) is not None and own and other < own:
            return note.lines.line(above).strip(" \t-*+:") + ":"
    return ""
