"""The entries under a page's `## Contradictions`: reading them, and taking one out."""

import re
from typing import NamedTuple

from wikiwright.markdown.labels import CONTAINER, LINE_LEAD, label
from wikiwright.markdown.lines import flatten, next_line
from wikiwright.markdown.lists import Item, list_items
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.references import listed_files
from wikiwright.markdown.sections import Section, heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices, insert_lines, without_lines

_DATED = re.compile(r"\[?(\d{4}-\d\d-\d\d)\]?[\s:–—-]*(.*)")
_FIELD = re.compile(label("([A-Za-z ]+?)") + r"\s*(.*)", re.DOTALL)
_SOURCES = re.compile(r"\s*(?:--|[–—])\s*sources?\s*:\s*", re.IGNORECASE)
STATUS_LINE = re.compile(
    rf"{LINE_LEAD}{label('Status')}[*_`]*(?P<status>(?:standing )?[^\W_]+)",
    re.IGNORECASE | re.MULTILINE,
)
_LEAD = re.compile(CONTAINER)

STRAY_STATUS = (
    "This open status belongs to no entry that can be read. Write it as a list item below a "
    "### heading, under ## Contradictions."
)


class Side(NamedTuple):
    claim: str
    sources: tuple[str, ...]
    """As written: paths in the knowledge base, or the names of other pages."""


class Entry(NamedTuple):
    start: int
    end: int
    """Just past the line of its last bullet."""
    text: str
    date: str
    status: str
    summary: str
    existing: Side
    new: Side
    is_callout: bool = False

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    @property
    def is_standing(self) -> bool:
        """Both views stay for good: no longer open, but still worth telling."""
        return self.status.startswith("standing")


def contradiction_sections(sections: list[Section]) -> list[Section]:
    return [
        section
        for section in sections
        if section.heading.level == 2 and heading_key(section.heading.text) == "contradictions"
    ]


def read_entries(text: str) -> list[Entry]:
    """Every entry, whatever its status."""
    entries, parent_end = [], 0
    for section in read_sections(text):
        if contradiction_sections([section]):
            parent_end = section.end
        elif section.heading.level == 3 and section.heading.start < parent_end:
            entries.append(_entry(text, section))
    return entries


def open_entries(text: str) -> list[Entry]:
    return [entry for entry in read_entries(text) if entry.is_open]


def stray_open_status(text: str) -> int | None:
    """Where a line says that a contradiction is open, although no entry can be read there."""
    entries, flat = read_entries(text), flatten(text).replace("\xa0", " ")
    for section in read_sections(text):
        if heading_key(section.heading.text).startswith("contradiction"):
            for found in STATUS_LINE.finditer(flat, section.body_start, section.end):
                is_read = any(e.start <= found.start() < e.end and e.status for e in entries)
                if found["status"].lower() == "open" and not is_read:
                    return found.start()
    return None


def _entry(text: str, section: Section) -> Entry:
    fields: dict[str, str] = {}
    start, end = section.heading.start, section.body_start
    body = "\n" + text[section.body_start : section.end].replace("\xa0", " ")
    for item in _fields(body):
        end = next_line(text, section.body_start + item.end - 1)
        if field := _FIELD.fullmatch(body[item.text_start : item.end]):
            fields.setdefault(field[1].strip().lower(), " ".join(field[2].split()))
    dated = _DATED.fullmatch(section.heading.text)
    date, descriptor = dated.groups() if dated else ("", section.heading.text)
    return Entry(
        start,
        end,
        text[start:end].rstrip(),
        date,
        fields.get("status", "").strip("*_`. ").lower(),
        fields.get("summary") or descriptor,
        read_side(fields.get("existing claim", "")),
        read_side(fields.get("new claim", "")),
    )


def _fields(body: str) -> list[Item]:
    """The outermost items, each with the items directly below it."""
    items: list[Item] = []
    for item in list_items(body):
        if items and item.indent > 1 and item.start == next_line(body, items[-1].end):
            items[-1] = items[-1]._replace(end=item.end)
        elif item.indent < 4 and ">" not in item.marker:
            items.append(item)
    return items


def read_side(written: str) -> Side:
    separators = list(_SOURCES.finditer(written))
    if not separators:
        return Side(written, ())
    return Side(written[: separators[-1].start()], listed_files(written[separators[-1].end() :]))


def without_entry(text: str, entry: Entry) -> str:
    """Delete the entry, and with the last one its `## Contradictions` heading. Other text stays."""
    sections = read_sections(text)
    parent = next(
        s for s in contradiction_sections(sections) if s.heading.start < entry.start < s.end
    )
    has_others = any(
        other.start != entry.start and parent.body_start <= other.start < parent.end
        for other in read_entries(text)
    )
    edited = without_lines(text, entry.start, entry.end)
    if not has_others:
        heading_end = min(parent.body_start, len(edited))
        edited = without_lines(edited, parent.heading.start, heading_end)
    return edited


def with_status(text: str, entry: Entry, status: str, decision: str) -> str:
    """The entry or callout stays on the page, closed, and says what was decided."""
    flat = flatten(text)
    found = STATUS_LINE.search(flat, entry.start, entry.end)
    if found and found["status"].lower() != "open":
        found = None  # The author's own words stay, and a later status line overrides them.
    lead = _LEAD.match(flat, entry.start if entry.is_callout or not found else found.start())
    prefix = lead[0].rstrip() + " " if lead else "- "
    lines = f"{prefix}**Decision:** {inline_text(decision)}\n"
    if found is None:
        lines = f"{prefix}**Status:** {status}\n{lines}"
    if entry.is_callout:
        # As list items under an empty line, they join neither a paragraph nor each other.
        lines = f"{prefix.rstrip()}\n" + lines.replace(f"{prefix}**", f"{prefix}- **")
    text = insert_lines(text, entry.end, lines)
    return apply_splices(text, [Splice(*found.span("status"), status)]) if found else text
