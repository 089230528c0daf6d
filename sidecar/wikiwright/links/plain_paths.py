"""A knowledge base also names files by plain path: in `sources`, its entries and its index."""

import re

from wikiwright.links.rewrite import Rewrite
from wikiwright.markdown.frontmatter import FrontmatterError, body_start, parse_frontmatter
from wikiwright.markdown.frontmatter_edit import yaml_scalar
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.outline import read_outline
from wikiwright.markdown.splice import Splice
from wikiwright.vault.paths import is_within


def rewrite_plain_paths(rewrite: Rewrite) -> None:
    """The log's plain paths are history, and stay."""
    layout = rewrite.vault.layout
    if layout is None:
        return
    moved = {old: new for old, new in rewrite.moves.items() if "/" in layout.inner(old)}
    moved = {old: new for old, new in moved.items() if is_within(old, layout.root)}
    renamed = moved | {layout.inner(old): layout.inner(new) for old, new in moved.items()}
    if not renamed:
        return
    any_path = re.compile(rf"(?<![\w/.-])(?:{'|'.join(map(re.escape, renamed))})(?![\w/-]|\.\w)")
    for path in rewrite.vault.index.notes():
        is_listed = is_within(path, layout.wiki) or path in (layout.index, layout.source_index)
        if not is_listed or layout.is_raw(path) or path == layout.log:
            continue
        text = rewrite.text(path)
        if text and any_path.search(text):
            for splice in (*_in_properties(text, renamed), *_in_body(text, any_path, renamed)):
                rewrite.add(path, [splice])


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


def _in_body(text: str, any_path: re.Pattern[str], renamed: dict[str, str]) -> list[Splice]:
    start = body_start(text)
    hidden = read_outline(flatten(text), start).hidden
    return [
        Splice(*found.span(), renamed[found[0]])
        for found in any_path.finditer(text, start)
        if not any(region.start <= found.start() < region.end for region in hidden)
        and not text.endswith(("[[", "](", "](<"), 0, found.start())
    ]
