"""Adds to an existing node, losing nothing and repeating nothing."""

import re
from collections.abc import Iterator

from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_list, set_property
from wikiwright.markdown.lines import newline_at, with_newline
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import insert_lines
from wikiwright.memory.nodes import Candidate
from wikiwright.memory.repetition import without_repeats

RELATED = "Related"

_MARK = "> [!warning] Provisional"
_PROVISIONAL = re.compile(
    r"(?im)^> \[!\w+\] Provisional[ \t]*\r?\n((?:>.*(?:\n|\Z))*)((?:[ \t]*\r?\n)?)"
)
_ITEM = re.compile(r"[ \t]*([-*+]) ")


def as_provisional(body: str) -> str:
    return "\n".join([_MARK, *(f"> {line}".rstrip() for line in body.split("\n"))])


def merge_node(text: str, node: Candidate, body: str, origin: str) -> str:
    """`origin` names the subgraph that it was learned in, where that is not the node's own."""
    if not node.provisional:
        text = _promote(text, None if node.confirms else body)
    fresh = without_repeats(body, text)
    if fresh and node.provisional:
        fresh = as_provisional(fresh)
    if fresh and origin:
        text = _add_section(text, f"## In {inline_text(origin)}", fresh)
    else:
        for heading, content in _parts(fresh):
            text = _add_section(text, heading, content)
    return _merge_properties(text, node)


def add_links(text: str, heading: str, targets: list[str]) -> str:
    """List them under the heading, which is added if it is missing."""
    if not targets:
        return text
    span = _own_span(text, heading)
    bullet = found[1] if span and (found := _ITEM.match(_last_line(text, span[1]))) else "-"
    items = "\n".join(f"{bullet} [[{target}]]" for target in targets)
    if span:
        return _insert(text, span[1], items)
    return _insert(text, len(text), f"## {heading}\n\n{items}")


def _promote(text: str, confirmed: str | None) -> str:
    """Take what is confirmed out of the provisional blocks; with None, unwrap them all."""

    def remainder(found: re.Match[str]) -> str:
        held = with_newline(re.sub(r"(?m)^> ?", "", found[1]), "\n").strip()
        left = held if confirmed is None else without_repeats(held, confirmed)
        if confirmed is not None and left == held:
            return found[0]
        left = as_provisional(left) if left and confirmed is not None else left
        return with_newline(left + "\n", newline_at(text)) + found[2] if left else ""

    return _PROVISIONAL.sub(remainder, text)


def _parts(body: str) -> Iterator[tuple[str, str]]:
    """Each outermost heading's line with what is below it; first, what is above them all."""
    body, done = "\n" + body, 0
    sections = read_sections(body)
    if lead := body[: sections[0].heading.start if sections else None].strip("\n"):
        yield "", lead
    for section in sections:
        if section.heading.start >= done:
            done = section.end
            heading = f"{'#' * max(section.heading.level, 2)} {section.heading.text}"
            yield heading, body[section.body_start : section.end].strip("\n")


def _add_section(text: str, heading: str, content: str) -> str:
    if heading and (span := _own_span(text, heading.lstrip("# "))):
        return _insert(text, span[1], content)
    sections = [section for section in read_sections(text) if section.heading.level > 1]
    if heading:
        sections = [s for s in sections if heading_key(s.heading.text) == heading_key(RELATED)]
    offset = sections[0].heading.start if sections else len(text)
    return _insert(text, offset, f"{heading}\n\n{content}".strip("\n"))


def _own_span(text: str, heading: str) -> tuple[int, int] | None:
    """A section's text up to the next heading of any rank."""
    sections = read_sections(text)
    ends = [*(section.heading.start for section in sections[1:]), len(text)]
    for section, end in zip(sections, ends, strict=False):
        if heading_key(section.heading.text) == heading_key(heading):
            return section.body_start, end
    return None


def _last_line(text: str, offset: int) -> str:
    return text[:offset].rstrip().rpartition("\n")[2]


def _insert(text: str, offset: int, block: str) -> str:
    """Put a block after the last words above `offset`. List items join the list there."""
    words_end = len(text[:offset].rstrip())
    line_break = re.compile(r"[ \t]*(?:\r\n?|\n)?").match(text, words_end)
    at = line_break.end() if line_break and words_end else words_end
    gap = "" if _ITEM.match(block) and _ITEM.match(_last_line(text, offset)) else "\n"
    trail = "\n" if text[at : at + 1].strip() else ""
    return insert_lines(text, at, f"{gap}{block}\n{trail}")


def _merge_properties(text: str, node: Candidate) -> str:
    present = read_properties(text)
    tags = as_strings(present.get("tags"))
    if new_tags := [tag for tag in node.tag_names() if tag.lower() not in map(str.lower, tags)]:
        text = set_list(text, "tags", [*tags, *new_tags])
    for key, value in node.fields().items():
        old = as_strings(present.get(key))
        if value in old:
            continue
        if not old or (key == "version" and len(old) == 1):
            text = set_property(text, key, value)
        if old:
            aside = f"Earlier version: {old[0]}" if key == "version" else f"Other {key}: {value}"
            if fresh := without_repeats(inline_text(aside), text):
                text = _add_section(text, "", fresh)
    return text
