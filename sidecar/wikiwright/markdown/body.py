"""Both levels of the scan, for a note's body or any other piece of Markdown."""

from wikiwright.markdown.facts import Block, Heading, Link
from wikiwright.markdown.inline import read_inline
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.outline import read_outline


def scan_body(text: str, start: int = 0) -> tuple[list[Link], list[Heading], list[Block]]:
    flat = flatten(text)
    outline = read_outline(flat, start)
    links, blocks = read_inline(flat, start, outline)
    return links, outline.headings, blocks
