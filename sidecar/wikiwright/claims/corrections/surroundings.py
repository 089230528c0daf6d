"""One note, as a correction sees it: what stands around an offset, and whether it may change."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from wikiwright.markdown.lists import parent_item
from wikiwright.markdown.not_prose import addresses, asides
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import Passage, plain_text, table_cells
from wikiwright.wiki.callouts import read_callouts
from wikiwright.wiki.entries import read_entries
from wikiwright.wiki.page import AMENDMENT

TITLE = "it is in the page's title; rename the page"
_REACH = 300
_ASIDES = {
    "code": "it is in code",
    "comment": "it is in a comment",
    "math": "it is in a formula",
    "struck": "it is struck out",
}
_QUOTATION = re.compile(r'"[^"\n]*+"|“[^“”\n]*+”')
_NAMING_KEYS = ("title", "aliases", "alias")
_BOOKKEEPING_KEYS = re.compile("sources?|source_.*|tags?|created|updated|type|confidence|has_.*")


class Span(NamedTuple):
    start: int
    end: int
    name: str = ""


class Spans:
    """Spans that do not overlap, to look offsets up in."""

    def __init__(self, spans: Iterator[Span] | Sequence[Span]) -> None:
        self._spans = sorted(spans)
        self._starts = [span.start for span in self._spans]

    def at(self, offset: int) -> Span | None:
        index = bisect_right(self._starts, offset) - 1
        return self._spans[index] if index >= 0 and offset < self._spans[index].end else None


class Surroundings(NamedTuple):
    start: int
    end: int
    """The sentence, table row, property or line."""
    left: str
    right: str
    """Its text on either side of the value, as a reader sees it."""
    column: str
    headings: tuple[str, ...]
    """Those above it, outermost first, and last the list item that it stands under."""
    earlier: str
    """The sentences before it in its passage."""


class SearchedNote(Note):
    def __init__(self, path: str, text: str) -> None:
        super().__init__(path, text)
        self._passages = {passage.start: passage for passage in self.passages}
        self._prose = Spans([Span(p.start, p.end) for p in self.passages])
        self._sentences: dict[int, Spans] = {}
        self._scalars = [Span(value.start, value.end, value.key) for value in self.property_values]
        self._properties = Spans(self._scalars)

    def is_bookkeeping(self, offset: int) -> bool:
        """Keys, sources, tags and dates of a page state no fact."""
        if offset >= self.body_start:
            return False
        scalar = self._properties.at(offset)
        return scalar is None or bool(_BOOKKEEPING_KEYS.fullmatch(scalar.name))

    def is_in_table(self, offset: int) -> bool:
        prose = self._prose.at(offset)
        return prose is not None and self._passages[prose.start].kind == "row"

    def why_fixed(self, offset: int) -> str:
        """Why the text here is never rewritten; empty if it may be."""
        return next((span.name for spans in self._fixed if (span := spans.at(offset))), "")

    def why_doubtful(self, offset: int) -> str:
        found = (span.name for spans in self._doubtful if (span := spans.at(offset)))
        is_prose = offset < self.body_start or self._prose.at(offset)
        return next(found, "") if is_prose else "it is in code, a comment or a table's header"

    @cached_property
    def _fixed(self) -> list[Spans]:
        recorded = "it is the record of a contradiction"
        address = "it is in a link's target, an address or a tag"
        heading = "it is in a heading; rename the heading, so that links follow"
        return [
            Spans([Span(e.start, e.end, recorded) for e in read_entries(self.text)]),
            Spans([Span(e.start, e.end, recorded) for e in read_callouts(self.text)]),
            self._matches(AMENDMENT, recorded),
            Spans([s._replace(name=TITLE) for s in self._scalars if s.name in _NAMING_KEYS]),
            Spans(
                [
                    Span(h.start, h.end, TITLE if h.level == 1 else heading)
                    for h in self.outline.headings
                ]
            ),
            Spans(Span(*span, address) for span in addresses(self.flat)),
        ]

    @cached_property
    def _doubtful(self) -> list[Spans]:
        return [
            Spans(
                Span(a.start, a.end, _ASIDES[a.kind]) for a in asides(self.flat, self.body_start)
            ),
            self._matches(_QUOTATION, "it is in a quotation", self.body_start),
        ]

    def _matches(self, pattern: re.Pattern[str], why: str, start: int = 0) -> Spans:
        return Spans(Span(*found.span(), why) for found in pattern.finditer(self.flat, start))

    def around(self, start: int, end: int) -> Surroundings:
        prose, scalar = self._prose.at(start), self._properties.at(start)
        passage = self._passages[prose.start] if prose else None
        line = self.lines.position(start)[0]
        if passage and passage.kind != "row":
            span = self._sentence(passage, start)
        else:
            following = self.lines.starts[line + 1 : line + 2] or [len(self.text)]
            span = prose or scalar or Span(self.lines.starts[line], following[0])
        first, last = max(span.start, start - _REACH), max(min(span.end, end + _REACH), end)
        left, right, column = self.flat[first:start], self.flat[end:last], ""
        headings = tuple(map(plain_text, passage.headings)) if passage else ()
        if passage and passage.kind == "row":
            cells = table_cells(self.flat[passage.start : start] + "x")
            column = plain_text("".join(passage.header[len(cells) - 1 : len(cells)]))
        elif passage and passage.kind == "item" and (parent := parent_item(self, line)):
            headings += (plain_text(parent[:_REACH]),)
        # The mark keeps the value's place where markup, or a link's text, spans it.
        before, mark, after = plain_text(f"{left}\ue000{right}").partition("\ue000")
        left, right = (before, after) if mark else (left, right)
        left = f"{scalar.name}: {left}" if scalar else left
        earlier = plain_text(self.flat[max(prose.start, first - _REACH) : first]) if prose else ""
        return Surroundings(first, last, left, right, column, headings, earlier)

    def _sentence(self, passage: Passage, offset: int) -> Span:
        if passage.start not in self._sentences:
            sentences = self.sentences_of(passage)
            self._sentences[passage.start] = Spans(Span(s.start, s.end) for s in sentences)
        return self._sentences[passage.start].at(offset) or Span(passage.start, passage.end)
