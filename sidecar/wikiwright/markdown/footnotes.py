"""Which footnotes a piece of a note refers to."""

import re

from wikiwright.markdown.note import Note

_MARK = re.compile(r"\[\^[^\[\]\s]++\](?!:)")
_MARKS = re.compile(rf"(?:{_MARK.pattern})*")


def footnotes_at(note: Note, start: int, end: int) -> list[tuple[int, int]]:
    """The spans of their definitions. A mark right after the piece belongs to it."""
    after = _MARKS.match(note.text, end)
    marks = tuple(
        f"{mark}:" for mark in _MARK.findall(note.text, start, after.end() if after else end)
    )
    regions = (region for region in note.outline.doubtful if region.kind == "footnote")
    return [
        (r.start, r.end) for r in regions if note.text[r.start : r.end].lstrip().startswith(marks)
    ]
