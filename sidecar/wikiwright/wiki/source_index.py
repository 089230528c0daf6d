"""`source_index.md`: one line for each source summary, and the counts at its top."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wikiwright.markdown.appending import add_block
from wikiwright.markdown.body import scan_body
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import line_end, next_line
from wikiwright.markdown.lists import Item, list_items
from wikiwright.markdown.sections import sections_named
from wikiwright.markdown.splice import (
    Splice,
    apply_splices,
    insert_lines,
)
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import folder_of, name_of
from wikiwright.vault.plan import Draft
from wikiwright.wiki.index_parts import (
    ORPHAN_WATCH,
    TOTAL_SOURCES,
    aside_sections,
    fillers,
    is_aside,
    read_counts,
    replace_lines,
    with_counts,
)
from wikiwright.wiki.pages import page_key

Marking = Literal["added", "present", "missing"]

NEW_SOURCE_INDEX = """\
# Source Index

> Last updated: (none)
> Total sources: 0 | Articles: 0 | Papers: 0 | Notes: 0 | Misc: 0 | Demoted: 0

## Sources by Date

## Orphan Watch

- (none)
"""
_PATH = re.compile(r"`?([^\s`\[\]/]++/(?:[^\n`\[\]|]{1,400}?\.md\b|[^\s`\[\]|]++))`?")
_BADGES = re.compile(r"(?:[ \t]*+\[[^\[\]\n]*+\])*+")
_MARKER = re.compile(r"[ \t]*\[demoted\]", re.IGNORECASE)
_DATE = re.compile(r"\[(\d{4}-\d\d-\d\d)\]")
_FIRST_BADGES = re.compile(r"(?:[ \t]*+\[[^\[\]\n]*+\]){0,2}")
_KINDS = ("articles", "papers", "notes")
_COUNTED = (TOTAL_SOURCES, *_KINDS, "misc", "demoted")


class SourceLine(NamedTuple):
    path: str
    """As written: a path, or the name that a link gives."""
    span: tuple[int, int]
    """Of the path."""
    item: Item
    badges: tuple[int, int]
    marker: tuple[int, int] | None
    """The span of `[demoted]`, with the blanks before it."""
    date: str
    words: str
    """Its badges and its description."""


class NewSourceLine(NamedTuple):
    summary: str
    """Its path in the knowledge base."""
    confidence: str
    date: str
    tags: Sequence[str]
    description: str
    """One line of Markdown."""
    is_demoted: bool = False

    def written(self) -> str:
        marker, tags = " [demoted]" * self.is_demoted, ", ".join(self.tags)
        badges = f"[source-summary] [{self.confidence}]{marker} [{self.date}] [{tags}]"
        return f"{self.summary} {badges} -- {self.description}\n"


def source_lines(text: str) -> list[SourceLine]:
    """A mention under Orphan Watch or Recent Activity is no entry."""
    asides, links = aside_sections(text), scan_body(text, body_start(text))[0]
    opening = {link.start: link for link in links if link.path}
    lines = []
    for item in (item for item in list_items(text) if not is_aside(item.start, asides)):
        if link := opening.get(item.text_start):
            written = link.target.partition("#")[0]
            span = link.target_start, link.target_start + len(written)
            lines.append(_line(text, item, link.path, span, link.end))
        elif plain := _PATH.match(text, item.text_start, item.end):
            lines.append(_line(text, item, plain[1].strip(), plain.span(1), plain.end()))
    return lines


def _line(text: str, item: Item, path: str, span: tuple[int, int], after: int) -> SourceLine:
    found, words = _BADGES.match(text, after), text[after : line_end(text, after)]
    badges = found.span() if found else (after, after)
    marker, dated = _MARKER.search(text, *badges), _DATE.search(words)
    day = dated[1] if dated else ""
    return SourceLine(path, span, item, badges, marker and marker.span(), day, words)


def lines_by_key(text: str) -> dict[str, SourceLine]:
    """Each summary's first line, by its `page_key`."""
    return {page_key(line.path): line for line in reversed(source_lines(text))}


def mark_demoted(text: str, summary: str) -> tuple[str, Marking]:
    """One marker for each source, however often it is demoted; the counter counts sources."""
    line = lines_by_key(text).get(page_key(summary))
    if line is None:
        return text, "missing"
    if line.marker:
        return with_counts(text, TOTAL_SOURCES, {}), "present"
    # After the type and the confidence, or before the date where that comes sooner.
    dated = _DATE.search(text, *line.badges)
    first = _FIRST_BADGES.match(text, line.badges[0], dated.start() if dated else line.badges[1])
    offset = first.end() if first else line.badges[0]
    demoted = read_counts(text, TOTAL_SOURCES).get("demoted")
    text = apply_splices(text, [Splice(offset, offset, " [demoted]")])
    counts = {"demoted": demoted.value + 1} if demoted else {}
    return with_counts(text, TOTAL_SOURCES, counts), "added"


def with_source_line(text: str, new: NewSourceLine) -> str:
    """Newest first. A summary that is listed already stays as it is."""
    lines = source_lines(text)
    if any(page_key(line.path) == page_key(new.summary) for line in lines):
        return text
    written = new.written()
    end = next((s.heading.start for s in sections_named(text, ORPHAN_WATCH)), len(text))
    listed = next(iter(sections_named(text, "Sources by Date")), None)
    start, end = (listed.body_start, listed.end) if listed else (body_start(text), end)
    if filler := fillers(text, start, end)[:1]:
        return replace_lines(text, filler, f"- {written}")
    if others := [line for line in lines if start <= line.item.start < end]:
        older = (line.item.start for line in others if line.date <= new.date)
        offset = next(older, next_line(text, others[-1].item.end))
        return insert_lines(text, offset, others[0].item.marker.lstrip() + written)
    return add_block(text, "Sources by Date", f"- {written}".rstrip(), above=ORPHAN_WATCH)


def source_counts(text: str, layout: Layout, raws: Sequence[str]) -> Counter[str]:
    """What the stats line should say, by its labels in lower case. `raws` are vault paths."""
    folders = {page_key(layout.summary_of(raw)): name_of(folder_of(raw)) for raw in raws}
    counts = Counter(dict.fromkeys(_COUNTED, 0))
    for line in source_lines(text):
        folder = folders.get(page_key(line.path))
        counts.update([TOTAL_SOURCES, folder if folder in _KINDS else "misc"])
        counts["demoted"] += bool(line.marker)
    return counts


def write_source_index(draft: Draft, layout: Layout, text: str, raws: Sequence[str]) -> None:
    """With its counts and its date brought up to date."""
    counts = source_counts(text, layout, raws)
    draft.write(layout.source_index, with_counts(text, TOTAL_SOURCES, counts))
