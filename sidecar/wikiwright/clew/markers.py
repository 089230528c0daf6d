"""Relation markers beside the links of a note's body: `[[Algebra]]::requires`."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from wikiwright.clew.relations import relation_of
from wikiwright.markdown.facts import Link

Flaw = Literal["", "no-relation", "one-colon", "no-target"]

WORD = r"[^\W\d_][\w\u0300-\u036f\u0900-\u0eff]*+(?:-\w++)*+"
_AFTER = re.compile(rf"[ \t]*+::(?!:)(?:[ \t]*+(?P<word>{WORD}))?|:(?P<lone>{WORD})")
_BEFORE = re.compile(rf"(?<![\w:-])(?P<word>{WORD})[*_]{{0,2}}::[ \t]*+\Z")
_BETWEEN = re.compile(r"[ \t]*+,[ \t]*+")
_BEFORE_REACH = 40


class Marker(NamedTuple):
    link: Link | None
    word: str
    start: int
    end: int
    """The span of the word; where there is none, of what was written in its place."""
    flaw: Flaw = ""
    topic_id: str = ""
    """In Clew's own export: the other end of an edge that is already in Clew's direction."""
    rationale: str = ""


def body_markers(text: str, links: Sequence[Link]) -> Iterator[Marker]:
    """Also reads a Dataview field, `requires:: [[A]], [[B]]`, if it is named after a relation."""
    field, done = None, 0
    for link in links:
        if not (field and _BETWEEN.fullmatch(text, done, link.start)):
            field = _field_before(text, link.start, done)
        done = link.end
        if marker := _marker_after(text, link):
            done = marker.end
            yield marker
        elif field:
            yield Marker(link, field["word"], *field.span("word"))


def _field_before(text: str, start: int, earliest: int) -> re.Match[str] | None:
    reach = max(start - _BEFORE_REACH, earliest)
    found = _BEFORE.search(text, reach, start) if "::" in text[reach:start] else None
    return found if found and relation_of(found["word"]) else None


def _marker_after(text: str, link: Link) -> Marker | None:
    found = _AFTER.match(text, link.end)
    if found is None:
        return None
    if found["word"]:
        word = found["word"].rstrip("_")  # The end of `_emphasis_`.
        return Marker(link, word, found.start("word"), found.start("word") + len(word))
    if found["lone"]:
        is_meant = relation_of(found["lone"])
        return Marker(link, found["lone"], *found.span(), "one-colon") if is_meant else None
    return Marker(link, "", *found.span(), "no-relation")


def describe_flaw(marker: Marker) -> str:
    if marker.flaw == "one-colon":
        return f"A relation needs two colons: write ::{marker.word}."
    if marker.flaw == "no-relation":
        return "No relation is named here. Write one, as in [[Note]]::requires."
    return "This relation entry cannot be read. Write it as requires::[[Note]]."
