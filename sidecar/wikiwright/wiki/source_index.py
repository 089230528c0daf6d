"""`source_index.md`: one line for each source summary, and the counts at its top."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple
from urllib.parse import unquote

from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import flatten, next_line
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices, insert_block, insert_lines
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import folder_of, name_of
from wikiwright.wiki.pages import INDEX_ASIDES, page_key, today

Marking = Literal["added", "present", "missing"]

NEW_SOURCE_INDEX = """\
# Source Index

> Last updated: (none)
> Total sources: 0 | Articles: 0 | Papers: 0 | Notes: 0 | Misc: 0 | Demoted: 0

## Sources by Date

## Orphan Watch

- (none)
"""
_LINE = re.compile(
    r"""^[ \t]*+(?P<bullet>[-*+])[ \t]++
    (?: \[\[(?P<linked>[^\[\]|\#\n]++)[^\[\]\n]*+\]\]
      | \[[^\[\]\n]*+\]\((?P<address>[^():\s]++)\)
      | `?(?P<plain>[^\s`\[\]/]++/(?:[^\n`\[\]|]{1,400}?\.md\b|[^\s`\[\]|]++))`? )
    (?P<badges>(?:[ \t]*+\[[^\[\]\n]*+\])*+)(?P<rest>.*)""",
    re.MULTILINE | re.VERBOSE,
)
_MARKER = re.compile(r"[ \t]*\[demoted\]", re.IGNORECASE)
_DATE = re.compile(r"\[(\d{4}-\d\d-\d\d)\]")
_FIRST_BADGES = re.compile(r"(?:[ \t]*+\[[^\[\]\n]*+\]){0,2}")
_PLACEHOLDER = re.compile(r"^(?:\(Populated by|[-*+] \(none\)).*\n?", re.MULTILINE)
SOURCE_STATS = re.compile(r"^>.*Total sources.*", re.MULTILINE | re.IGNORECASE)
_COUNT = re.compile(r"(Total sources|Articles|Papers|Notes|Misc|Demoted):\W*?(\d+)", re.IGNORECASE)
_LAST_UPDATED = re.compile(r"^>\W*Last updated:[*_]*[ \t]*(\S*)", re.MULTILINE | re.IGNORECASE)
_KINDS = ("articles", "papers", "notes")


class SourceLine(NamedTuple):
    path: str
    """As written: a path, or the name that a link gives."""
    span: tuple[int, int]
    """Of the path."""
    start: int
    bullet: str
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


def source_lines(text: str) -> list[SourceLine]:
    """A mention under Orphan Watch or Recent Activity is no entry."""
    asides = [s for s in read_sections(text) if heading_key(s.heading.text) in INDEX_ASIDES]
    return [
        _line(found)
        for found in _LINE.finditer(flatten(text), body_start(text))
        if not any(aside.body_start <= found.start() < aside.end for aside in asides)
    ]


def _line(found: re.Match[str]) -> SourceLine:
    form = next(form for form in ("linked", "address", "plain") if found[form])
    path = unquote(found[form]) if form == "address" else found[form].strip()
    badges, words = found.span("badges"), found["badges"] + found["rest"]
    marker, dated = _MARKER.search(found.string, *badges), _DATE.search(words)
    place = found.span(form), found.start(), found["bullet"], badges
    return SourceLine(path, *place, marker and marker.span(), dated[1] if dated else "", words)


def lines_by_key(text: str) -> dict[str, SourceLine]:
    """Each summary's first line, by its `page_key`."""
    return {page_key(line.path): line for line in reversed(source_lines(text))}


def mark_demoted(text: str, summary: str) -> tuple[str, Marking]:
    """One marker for each source, however often it is demoted; the counter counts sources."""
    line = lines_by_key(text).get(page_key(summary))
    if line is None:
        return text, "missing"
    if line.marker:
        return _with_last_updated(text), "present"
    if dated := _DATE.search(text, *line.badges):
        splices = [Splice(dated.start(), dated.start(), "[demoted] ")]
    else:
        first = _FIRST_BADGES.match(text, *line.badges)
        offset = first.end() if first else line.badges[0]
        splices = [Splice(offset, offset, " [demoted]")]
    counts = (found for found in _counts_in(text) if found[1].lower() == "demoted")
    splices += [Splice(*found.span(2), str(int(found[2]) + 1)) for found in counts]
    return _with_last_updated(apply_splices(text, splices)), "added"


def with_source_line(text: str, new: NewSourceLine) -> str:
    """Newest first. A summary that is listed already stays as it is."""
    lines = source_lines(text)
    if any(page_key(line.path) == page_key(new.summary) for line in lines):
        return text
    badges = f"[source-summary] [{new.confidence}] [{new.date}] [{', '.join(new.tags)}]"
    written = f"{new.summary} {badges} -- {new.description}\n"
    by_key = {heading_key(section.heading.text): section for section in read_sections(text)}
    end = by_key["orphan watch"].heading.start if "orphan watch" in by_key else len(text)
    listed = by_key.get("sources by date")
    start, end = (listed.body_start, listed.end) if listed else (body_start(text), end)
    if found := _PLACEHOLDER.search(flatten(text), start, end):
        return insert_lines(
            text[: found.start()] + text[found.end() :], found.start(), f"- {written}"
        )
    if others := [line for line in lines if start <= line.start < end]:
        older = (line.start for line in others if line.date <= new.date)
        offset = next(older, next_line(text, others[-1].start))
        return insert_lines(text, offset, f"{others[0].bullet} {written}")
    block = f"- {written}" if listed else f"## Sources by Date\n\n- {written}"
    return insert_block(text, next_line(text, len(text[:end].rstrip())), block, spaced=True)


def source_counts(text: str, layout: Layout, raws: Sequence[str]) -> Counter[str]:
    """What the stats line should say, by its labels in lower case. `raws` are vault paths."""
    folders = {page_key(layout.summary_of(raw)): name_of(folder_of(raw)) for raw in raws}
    counts: Counter[str] = Counter()
    for line in source_lines(text):
        folder = folders.get(page_key(line.path))
        counts.update(["total sources", folder if folder in _KINDS else "misc"])
        counts["demoted"] += bool(line.marker)
    return counts


def with_source_counts(text: str, counts: Mapping[str, int]) -> str:
    """Also sets `Last updated`. An index without these lines does not get them."""
    splices = [Splice(*c.span(2), str(counts.get(c[1].lower(), 0))) for c in _counts_in(text)]
    return _with_last_updated(apply_splices(text, splices))


def _counts_in(text: str) -> list[re.Match[str]]:
    stats = SOURCE_STATS.search(flatten(text))
    return list(_COUNT.finditer(text, *stats.span())) if stats else []


def _with_last_updated(text: str) -> str:
    found = _LAST_UPDATED.search(flatten(text))
    return apply_splices(text, [Splice(*found.span(1), today())]) if found else text
