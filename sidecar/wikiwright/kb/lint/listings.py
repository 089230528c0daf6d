"""What the two indexes list. A mention under Orphan Watch or Recent Activity is no listing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.kb.pages import page_key
from wikiwright.markdown.facts import Heading, NoteFacts
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.vault.names import slug_key

_ASIDES = ("orphan watch", "recent activity")
_SOURCE_LINE = re.compile(
    r"""^[ \t]*+[-*+][ \t]++(?:`|\[\[)?
    (?P<path>[^\s`\[\]/]++/(?:[^\n`\[\]|]{1,400}?\.md\b|[^\s`\[\]|]++))(?:\|[^\n\]]*+)?(?:`|\]\])?
    (?P<badges>(?:[ \t]*+\[[^\[\]\n]*+\])*+)""",
    re.MULTILINE | re.VERBOSE,
)
_MARKER = re.compile(r"[ \t]*\[demoted\]", re.IGNORECASE)


class SourceLine(NamedTuple):
    path: str
    """As written."""
    span: tuple[int, int]
    marker: tuple[int, int] | None
    """The span of `[demoted]`, with the blanks before it."""


def linked_keys(index: NoteFacts) -> set[str]:
    asides = _aside_spans(index.headings)
    listed = (x for x in index.links if not any(start <= x.start < end for start, end in asides))
    # A title may hold a slash, which in a path ends a folder's name.
    return {key for link in listed for key in (page_key(link.path), slug_key(link.path))} - {""}


def source_lines(text: str) -> list[SourceLine]:
    asides = _aside_spans([section.heading for section in read_sections(text)])
    lines = []
    for found in _SOURCE_LINE.finditer(flatten(text)):
        if not any(start <= found.start() < end for start, end in asides):
            marker = _MARKER.search(text, *found.span("badges"))
            lines.append(SourceLine(found["path"], found.span("path"), marker and marker.span()))
    return lines


def _aside_spans(headings: Sequence[Heading]) -> list[tuple[int, float]]:
    spans: list[tuple[int, float]] = []
    opened = None
    for heading in headings:
        is_aside = heading_key(heading.text) in _ASIDES
        if opened and heading.level <= opened.level and not is_aside:
            spans.append((opened.start, heading.start))
            opened = None
        opened = opened or (heading if is_aside else None)
    return [*spans, (opened.start, float("inf"))] if opened else spans
