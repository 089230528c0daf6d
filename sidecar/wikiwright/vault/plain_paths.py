"""A knowledge base also names files by plain path: in `sources`, its entries and its index."""

import re

from wikiwright.markdown.frontmatter import FrontmatterError, body_start, parse_frontmatter
from wikiwright.markdown.frontmatter_edit import yaml_scalar
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.outline import read_outline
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
            for splice in (*_in_properties(text, renamed), *_in_body(text, found)):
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


def _in_properties(text: str, renamed: dict[str, str]) -> list[Splice]:
    try:
        root = parse_frontmatter(text)
    except FrontmatterError:
        return []
    nodes, splices = [root] if root else [], []
    while nodes:
        node = nodes.pop()
        if node.is_alias:
            continue
        nodes += node.children
        if node.text in renamed and node.style in ("", "'", '"'):
            splices.append(
                Splice(node.start, node.end, yaml_scalar(renamed[node.text], node.style))
            )
    return splices


def _in_body(text: str, found: list[Splice]) -> list[Splice]:
    start = body_start(text)
    hidden = read_outline(flatten(text), start).hidden
    return [
        splice
        for splice in found
        if splice.start >= start
        and not any(region.start <= splice.start < region.end for region in hidden)
        and not text.endswith(("[[", "](", "](<"), 0, splice.start)
    ]
