"""Edits as replacements of spans, so that every other character stays as it was."""

from collections.abc import Iterable

from msgspec import Struct

from wikiwright.markdown.lines import line_end, newline_at, with_newline


class Splice(Struct, frozen=True, order=True):
    start: int
    end: int
    text: str


def apply_splices(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices whose offsets all refer to `text`. Insertions at one place keep order."""
    pieces, done = [], 0
    for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        if splice.start < done:
            raise ValueError(f"two edits overlap at offset {splice.start}")
        pieces += [text[done : splice.start], splice.text]
        done = splice.end
    return "".join(pieces) + text[done:]


def insert_lines(text: str, offset: int, lines: str) -> str:
    """Insert LF-terminated lines at a line's start or the text's end, in the text's own style."""
    newline = newline_at(text, max(offset - 2, 0))
    lines = with_newline(lines, newline)
    if offset == len(text) and text.lstrip("\ufeff") and not text.endswith(("\n", "\r")):
        # A file that had no final line break still has none.
        lines = newline + lines.removesuffix(newline)
    return text[:offset] + lines + text[offset:]


def insert_block(text: str, offset: int, block: str, *, spaced: bool) -> str:
    """Insert lines with a blank line after them, and before them too if `spaced`."""
    is_followed = bool(text[offset : line_end(text, offset)].strip())
    before = "\n" if spaced and text[:offset].strip("\ufeff") else ""
    return insert_lines(text, offset, before + block + ("\n" if is_followed else ""))
