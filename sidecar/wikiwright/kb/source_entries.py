"""Adds a summary to `source_index.md`, and keeps the counts at its top true."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wikiwright.kb.pages import today
from wikiwright.kb.source_index import find_source_entry, with_last_updated
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import flatten, next_line
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices, insert_block, insert_lines
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import folder_of, name_of, stem_of

NEW_SOURCE_INDEX = """\
# Source Index

> Last updated: (none)
> Total sources: 0 | Articles: 0 | Papers: 0 | Notes: 0 | Misc: 0 | Demoted: 0

## Sources by Date

## Orphan Watch

- (none)
"""
_ENTRY = re.compile(r"^(?P<bullet>[-*+])[ \t]+[`\[]*(?P<path>[^\s`\]]+)(?P<rest>.*)", re.MULTILINE)
_BADGES = re.compile(r"[`\]]*(?:[ \t]*\[[^\[\]]*\])*")
_DATE = re.compile(r"\[(\d{4}-\d\d-\d\d)\]")
_PLACEHOLDER = re.compile(r"^(?:\(Populated by|[-*+] \(none\)).*\n?", re.MULTILINE)
_STATS = re.compile(r"^>.*Total sources.*", re.MULTILINE | re.IGNORECASE)
_COUNT = re.compile(r"(Total sources|Articles|Papers|Notes|Misc|Demoted):\W*?(\d+)", re.IGNORECASE)
_KINDS = ("articles", "papers", "notes")


class SourceEntry(NamedTuple):
    summary: str
    """Its path in the knowledge base."""
    confidence: str
    date: str
    tags: Sequence[str]
    line: str
    """One line of Markdown about the source."""


def with_source_entry(text: str, entry: SourceEntry) -> str:
    """Newest first. A summary that is listed already stays as it is."""
    if find_source_entry(text, entry.summary):
        return text
    badges = f"[source-summary] [{entry.confidence}] [{entry.date}] [{', '.join(entry.tags)}]"
    line = f"{entry.summary} {badges} -- {entry.line}\n"
    flat, sections = flatten(text), read_sections(text)
    by_key = {heading_key(section.heading.text): section for section in sections}
    end = by_key["orphan watch"].heading.start if "orphan watch" in by_key else len(text)
    listed = by_key.get("sources by date")
    start, end = (listed.body_start, listed.end) if listed else (body_start(text), end)
    if placeholder := _PLACEHOLDER.search(flat, start, end):
        return insert_lines(
            text[: placeholder.start()] + text[placeholder.end() :],
            placeholder.start(),
            f"- {line}",
        )
    if others := [found for found in _ENTRY.finditer(flat, start, end) if "/" in found["path"]]:
        older = (
            o.start() for o in others if max(_DATE.findall(o[0])[:1], default="") <= entry.date
        )
        offset = next(older, next_line(text, others[-1].start()))
        return insert_lines(text, offset, f"{others[0]['bullet']} {line}")
    block = f"- {line}" if listed else f"## Sources by Date\n\n- {line}"
    return insert_block(text, next_line(text, len(text[:end].rstrip())), block, spaced=True)


def source_counts(text: str, layout: Layout, raws: Sequence[str]) -> Counter[str]:
    """What the stats line should say, by its labels in lower case. `raws` are vault paths."""
    folders = {stem_of(layout.summary_of(raw)): name_of(folder_of(raw)) for raw in raws}
    watch = [s for s in read_sections(text) if heading_key(s.heading.text) == "orphan watch"]
    counts: Counter[str] = Counter()
    for entry in _ENTRY.finditer(flatten(text)):
        if "/" in entry["path"] and not any(s.body_start <= entry.start() < s.end for s in watch):
            folder, badges = folders.get(stem_of(entry["path"])), _BADGES.match(entry["rest"])
            counts.update(["total sources", folder if folder in _KINDS else "misc"])
            counts["demoted"] += bool(badges and "[demoted]" in badges[0].lower())
    return counts


def with_source_counts(text: str, counts: Mapping[str, int]) -> str:
    """Also sets `Last updated`. An index without these lines does not get them."""
    stats = _STATS.search(flatten(text))
    figures = _COUNT.finditer(text, *stats.span()) if stats else ()
    splices = [Splice(*found.span(2), str(counts.get(found[1].lower(), 0))) for found in figures]
    return with_last_updated(apply_splices(text, splices), today())
