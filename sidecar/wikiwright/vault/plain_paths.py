"""A knowledge base also names files by plain path: in `sources`, its entries and its index."""

import re
from collections.abc import Iterator

from wikiwright.markdown.frontmatter_edit import yaml_scalar
from wikiwright.markdown.note import Note
from wikiwright.markdown.splice import Splice
from wikiwright.vault.paths import is_within, moved_path
from wikiwright.vault.rewrite import Rewrite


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
    # A path may hold spaces, and so begin with another. The longest is tried first.
    olds = "|".join(map(re.escape, sorted(renamed, key=len, reverse=True)))
    tops = "|".join({re.escape(old.partition("/")[0]) for old in renamed})
    pattern = re.compile(rf"(?<![\w/.-])(?=(?:{tops})/)(?:{olds})(?![\w/-]|\.\w)")
    for path in rewrite.vault.index.notes():
        is_listed = is_within(path, layout.wiki) or path in (layout.index, layout.source_index)
        is_linked = path in rewrite.vault.index.links or path in rewrite.vault.index.refused
        if not is_listed or is_linked or layout.is_raw(path) or path == layout.log:
            continue
        text = rewrite.text(path) or ""
        if found := [Splice(*old.span(), renamed[old[0]]) for old in pattern.finditer(text)]:
            for splice in _splices(Note(path, text), found, renamed):
                rewrite.add(path, [splice])


def _splices(note: Note, found: list[Splice], renamed: dict[str, str]) -> Iterator[Splice]:
    """For the properties that hold a whole path, and those of `found` that are plain body text."""
    for _, value, start, end in note.property_values:
        if value in renamed and (first := note.text[start]) not in "|>":
            yield Splice(start, end, yaml_scalar(renamed[value], first if first in "'\"" else ""))
    for splice in found:
        is_link = note.text.endswith(("[[", "](", "](<"), 0, splice.start)
        if splice.start >= note.body_start and not is_link and not note.is_hidden(splice.start):
            yield splice
