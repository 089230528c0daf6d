"""Reads back the notes that Clew itself exports, to the same topics and edges."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.clew.content import as_description
from wikiwright.clew.relations import RELATIONS
from wikiwright.markdown.facts import Link
from wikiwright.markdown.note import Note
from wikiwright.markdown.skim import visible_text
from wikiwright.text.names import slug_key

_GENERATED = (*RELATIONS, "artifacts")
_CONTENTS_SIGN = "Exported from Clew for Obsidian."
_FILE_NAME_LENGTH = 120


class OriginalTopic(NamedTuple):
    """What a topic was in Clew."""

    topic_id: str
    slug: str
    zones: tuple[str, ...]
    study: dict[str, int]


def read_origin(note: Note) -> OriginalTopic | None:
    def strings(key: str) -> list[str]:
        return [text.strip() for text in note.strings(f"mapmind_{key}")]

    if not any(strings("topic_id")[:1]):
        return None
    numbers = {key: "".join(strings(key)) for key in ("level", "estimated_minutes")}
    study = {key: int(text) for key, text in numbers.items() if re.fullmatch("[0-9]{1,9}", text)}
    zones = tuple(dict.fromkeys(filter(None, strings("zones"))))
    return OriginalTopic(strings("topic_id")[0], "".join(strings("slug")[:1]), zones, study)


def original_title(note: Note) -> str:
    """The heading keeps what Clew cut from the file's name; a note renamed since keeps its name."""
    heading, name = _written_heading(note), note.file_name.strip()
    is_same = heading and slug_key(name).startswith(slug_key(heading[:_FILE_NAME_LENGTH]))
    return heading if is_same else name


def _written_heading(note: Note) -> str:
    """Clew does not escape a title, so nothing in it is markup."""
    return next((heading.text for heading in note.outline.headings if heading.level == 1), "")


def without_generated(note: Note, links: Sequence[Link]) -> list[Link]:
    """Clew's relation sections repeat the properties, and add every indirect prerequisite."""
    bounds = [
        edge
        for heading, _, end in note.sections
        if heading.level == 2 and heading.text.lower() in _GENERATED
        for edge in (heading.start, end)
    ]
    return [link for link in links if bisect_right(bounds, link.start) % 2 == 0]


def original_description(note: Note) -> str:
    """All that stands between the title and the first section, however short."""
    end = next((s.heading.start for s in note.sections if s.heading.level == 2), len(note.text))
    titles = (s.body_start for s in note.sections[:1] if s.heading.level == 1)
    return as_description(visible_text(note.flat[next(titles, note.body_start) : end]))


def read_readme(note: Note) -> dict[str, str] | None:
    """The graph's title, subject and language, if this is the export's table of contents."""
    if _CONTENTS_SIGN not in map(str.strip, note.flat.split("\n")):
        return None
    items = (note.text[p.start : p.end] for p in reversed(note.passages) if p.kind == "item")
    stated = {key.lower(): value for key, _, value in (item.partition(": ") for item in items)}
    return stated | {"title": _written_heading(note)}
