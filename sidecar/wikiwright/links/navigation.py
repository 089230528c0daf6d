"""What the cursor is on, and what links to it."""

from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.markdown.facts import Block, Heading, Link
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import line_end, line_start, split_lines
from wikiwright.markdown.prose import read_passages
from wikiwright.markdown.sections import follow_headings, read_sections
from wikiwright.vault.paths import is_note
from wikiwright.vault.resolution import find_anchor, resolve_link
from wikiwright.vault.vault import Vault

_PREVIEW_LINES = 20
_PREVIEW_LENGTH = 1500


class Target(NamedTuple):
    """A file, or a heading or block in it."""

    path: str
    anchor: Heading | Block | None = None


def link_at(vault: Vault, path: str, offset: int) -> Link | None:
    """The innermost one, where an image stands in a link's text."""
    links = (link for link in vault.index.facts(path).links if link.start <= offset < link.end)
    return max(links, key=lambda link: link.start, default=None)


def target_at(vault: Vault, path: str, offset: int) -> Target | None:
    """What a link here leads to; else the heading or block here; else the note itself."""
    if link := link_at(vault, path, offset):
        destination, _, anchor = resolve_link(vault.index, link, path)
        return Target(destination.path, anchor) if destination else None
    facts = vault.index.facts(path)
    anchors: tuple[Heading | Block, ...] = (*facts.blocks, *facts.headings)
    return Target(path, next((a for a in anchors if a.start <= offset <= a.end), None))


def references(vault: Vault, target: Target) -> Iterator[tuple[str, Link]]:
    """A note's first H1 is its title, and stands for the whole note."""
    facts, anchor = vault.index.facts(target.path), target.anchor
    is_title = isinstance(anchor, Heading) and anchor.level == 1 and anchor == facts.headings[0]
    for source, link in vault.index.backlinks(target.path):
        if anchor is None or (is_title and link.path):
            if link.path:
                yield source, link
        elif link.subpath and (
            anchor == find_anchor(facts, link.subpath)[1]
            or anchor in follow_headings(facts.headings, link.subpath)
        ):
            yield source, link


def excerpt(vault: Vault, target: Target) -> str:
    """The beginning of what a link shows, as Markdown."""
    if not is_note(target.path):
        return ""
    text, anchor = vault.read(target.path), target.anchor
    start, end = body_start(text), len(text)
    if isinstance(anchor, Heading):
        ends = (section.end for section in read_sections(text) if section.heading == anchor)
        start, end = anchor.start, next(ends, line_end(text, anchor.end))
    elif anchor:
        # The paragraph or item that the id ends, or the one before an id that stands alone.
        starts = [passage.start for passage in read_passages(text) if passage.start < anchor.start]
        start, end = line_start(text, max(starts, default=anchor.start)), anchor.end
    whole = text[start:end].strip()
    shown = "".join(split_lines(whole[:_PREVIEW_LENGTH])[:_PREVIEW_LINES]).rstrip()
    return shown + ("\n\n…" if len(shown) < len(whole) else "")
