"""Reads back the notes that Clew itself exports, to the same topics and edges."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wikiwright.clew.content import as_description, visible_text
from wikiwright.clew.package import DESCRIPTION_LENGTH
from wikiwright.clew.relations import RELATIONS
from wikiwright.markdown.facts import Link, NoteFacts
from wikiwright.markdown.frontmatter import as_strings
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.sections import read_sections
from wikiwright.text.names import slug_key

if TYPE_CHECKING:
    from wikiwright.markdown.yaml_tree import Value

_GENERATED = (*RELATIONS, "artifacts")
_CONTENTS_SIGN = re.compile(r"^Exported from Clew for Obsidian\.\s*$", re.MULTILINE)
_SUMMARY = re.compile(r"^(?:[-*] (Subject|Language):|(#)) ([^\r\n]+)", re.MULTILINE)
_FILE_NAME_LENGTH = 120


class Origin(NamedTuple):
    """What a topic was in Clew."""

    topic_id: str
    slug: str
    zones: tuple[str, ...]
    study: dict[str, int]


def read_origin(properties: "dict[str, Value]") -> Origin | None:
    def strings(key: str) -> list[str]:
        return [text.strip() for text in as_strings(properties.get(f"mapmind_{key}"))]

    if not any(strings("topic_id")[:1]):
        return None
    numbers = {key: "".join(strings(key)) for key in ("level", "estimated_minutes")}
    study = {key: int(text) for key, text in numbers.items() if re.fullmatch("[0-9]{1,9}", text)}
    zones = tuple(dict.fromkeys(filter(None, strings("zones"))))
    return Origin(strings("topic_id")[0], "".join(strings("slug")[:1]), zones, study)


def original_title(stem: str, facts: NoteFacts) -> str:
    """The heading keeps what Clew cut from the file's name; a note renamed since keeps its name."""
    heading = next((heading.text for heading in facts.headings if heading.level == 1), "")
    is_same = heading and slug_key(stem).startswith(slug_key(heading[:_FILE_NAME_LENGTH]))
    return heading if is_same else stem


def without_generated(text: str, links: Sequence[Link]) -> list[Link]:
    """Clew's relation sections repeat the properties, and add every indirect prerequisite."""
    generated = [
        range(section.heading.start, section.end)
        for section in read_sections(text)
        if section.heading.level == 2 and section.heading.text.lower() in _GENERATED
    ]
    spans, kept = iter(generated), []
    span = next(spans, None)
    for link in links:
        while span is not None and link.start >= span.stop:
            span = next(spans, None)
        if span is None or link.start not in span:
            kept.append(link)
    return kept


def original_description(body: str) -> str:
    """All that stands between the title and the first section, however short."""
    lines = visible_text(flatten(body)).partition("\n## ")[0].split("\n")
    prose = "\n".join(line for line in lines if not line.startswith("# "))
    return as_description(prose[: 10 * DESCRIPTION_LENGTH])


def read_contents(text: str) -> dict[str, str] | None:
    """The graph's title, subject and language, if this is the export's table of contents."""
    if not _CONTENTS_SIGN.search(text):
        return None
    found = reversed(_SUMMARY.findall(text.removeprefix("\ufeff")))
    return {key.lower() or "title": value.strip() for key, _, value in found}
