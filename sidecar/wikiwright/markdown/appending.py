"""Adds blocks to a note's sections, in the note's own style, and leaves all else as it is."""

import re
from collections.abc import Iterator

from wikiwright.markdown.body import scan_body
from wikiwright.markdown.link_edit import wikilink
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import after_last_text, insert_block

_MARKER = re.compile(r"[ \t]*([-*+](?= )|\d{1,9}[.)](?= )|\||#{1,6}(?= )|)[ \t]*")
_BULLETS = ("-", "*", "+")
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})", re.MULTILINE)
_CLOSERS = ("-->", "%%", "$$", "</pre>", "</script>", "</style>")


def split_marker(line: str) -> tuple[str, str]:
    """What makes a line an item, a table row or a heading, and the rest of it."""
    _, marker, rest = _MARKER.split(line, 1)
    return marker, rest


def closed(body: str) -> str | None:
    """With the code block, comment or formula closed that would swallow what is added below."""
    for closer in ("", *reversed(_FENCE.findall(body)[-2:]), *_CLOSERS):
        text = f"{body}\n{closer}".rstrip()
        links = scan_body(f"\n{text}\n\n[[after]]\n")[0]
        if links and links[-1].start > len(text) and links[-1].settled:
            return text
    return None


def add_links(text: str, heading: str, targets: list[str]) -> str:
    """List them under the heading, which is added if it is missing."""
    end = _own_end(text, heading)
    bullet = (end and _last_bullet(text, end)) or "-"
    items = "\n".join(f"{bullet} {wikilink(target)}" for target in targets)
    return add_block(text, heading, items) if targets else text


def add_sections(text: str, new: str, *, above: str = "") -> str:
    """Add each part of `new` under the heading that it has there."""
    for level, heading, block in _parts("\n" + new):
        text = add_block(text, heading, block, level=level, above=above)
    return text


def add_block(text: str, heading: str, block: str, *, level: int = 2, above: str = "") -> str:
    """With no heading, it joins the opening text. A new section goes before the one `above`."""
    if heading and (end := _own_end(text, heading)):
        return add_above(text, end, block)
    starts = (
        found.start
        for found, _, _ in read_sections(text)
        if found.level > 1
        and (not heading or (above and heading_key(found.text) == heading_key(above)))
    )
    line = f"{'#' * level} {heading}" if heading else ""
    return add_above(text, next(starts, len(text)), f"{line}\n\n{block}".strip("\n"))


def _parts(body: str) -> Iterator[tuple[int, str, str]]:
    """What is above all headings, and then each outermost section."""
    sections, done = read_sections(body), 0
    if lead := body[: sections[0].heading.start if sections else None].strip("\n"):
        yield 0, "", lead
    for heading, start, end in sections:
        if heading.start >= done:
            done = end
            yield max(heading.level, 2), heading.text, body[start:end].strip("\n")


def _own_end(text: str, heading: str) -> int | None:
    """Where a section's own text ends, at the next heading of any rank."""
    headings = [section.heading for section in read_sections(text)]
    ends = zip(headings, [*(found.start for found in headings[1:]), len(text)], strict=False)
    return next((end for h, end in ends if heading_key(h.text) == heading_key(heading)), None)


def _last_bullet(text: str, offset: int) -> str:
    marker = split_marker(text[:offset].rstrip().rpartition("\n")[2])[0]
    return marker if marker in _BULLETS else ""


def add_above(text: str, offset: int, block: str) -> str:
    """Put a block after the last words above `offset`. List items join the list there."""
    joins = split_marker(block)[0] in _BULLETS and _last_bullet(text, offset)
    at = after_last_text(text, offset) if text[:offset].strip("\ufeff \r\n") else offset
    return insert_block(text, at, block + "\n", spaced=not joins)
