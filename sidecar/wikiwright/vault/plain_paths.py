"""A knowledge base also names files by plain path: in `sources`, its entries and its index."""

import re
from collections.abc import Iterator

from wikiwright.markdown.frontmatter_edit import yaml_scalar
from wikiwright.markdown.note import Note
from wikiwright.markdown.splice import Splice
from wikiwright.vault.paths import is_within, moved_path
from wikiwright.vault.rewrite import Rewrite

_PATH_END = re.compile(r"(?<=\S)(?![\w/-]|\.\w)")


def rewrite_plain_paths(rewrite: Rewrite, files: dict[str, str], folders: dict[str, str]) -> None:
    """The log's plain paths are history, and stay."""
    layout = rewrite.vault.layout
    if layout is None:
        return
    moved = {old: new for old, new in files.items() if "/" in layout.inner(old)}
    moved = {old: new for old, new in moved.items() if is_within(old, layout.root)}
    root = moved_path(layout.root, folders) + "/"
    renamed = moved | {layout.inner(old): new.removeprefix(root) for old, new in moved.items()}
    renamed = {old: new for old, new in renamed.items() if old != new}
    if not renamed:
        return
    tops = {re.escape(old.partition("/")[0]) for old in renamed}
    starts, longest = re.compile(rf"(?<![\w/.-])(?:{'|'.join(tops)})/"), max(map(len, renamed))
    for path in rewrite.vault.index.notes():
        is_listed = is_within(path, layout.wiki) or path in (layout.index, layout.source_index)
        is_linked = path in rewrite.vault.index.links or path in rewrite.vault.index.refused
        if not is_listed or is_linked or layout.is_raw(path) or path == layout.log:
            continue
        text = rewrite.text(path) or ""
        if found := _paths_in(text, starts, longest, renamed):
            for splice in _splices(Note(path, text), found, renamed):
                rewrite.add(path, [splice])


def _paths_in(
    text: str, starts: re.Pattern[str], longest: int, renamed: dict[str, str]
) -> list[Splice]:
    """A path may hold spaces, so each place where one could end is tried."""
    found = []
    for start in (match.start() for match in starts.finditer(text)):
        ends = (end.end() for end in _PATH_END.finditer(text, start, start + longest + 2))
        if end := max((end for end in ends if text[start:end] in renamed), default=0):
            found.append(Splice(start, end, renamed[text[start:end]]))
    return found


def _splices(note: Note, found: list[Splice], renamed: dict[str, str]) -> Iterator[Splice]:
    """For the properties that hold a whole path, and those of `found` that are plain body text."""
    for _, value, start, end in note.property_values:
        if value in renamed and (first := note.text[start]) not in "|>":
            yield Splice(start, end, yaml_scalar(renamed[value], first if first in "'\"" else ""))
    for splice in found:
        is_link = note.text.endswith(("[[", "](", "](<"), 0, splice.start)
        if splice.start >= note.body_start and not is_link and not note.is_hidden(splice.start):
            yield splice
