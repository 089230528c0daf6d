"""What `ask` returns."""

from typing import Literal

from msgspec import Struct

Status = Literal["answered", "no-match", "too-broad", "empty"]


class Quote(Struct, frozen=True):
    text: str
    """The page's own words, as plain text."""
    path: str
    name: str
    """How it is cited: the inside of a wikilink, or a summary's path in the knowledge base."""
    line: int
    column: int
    end_line: int
    end_column: int
    """From 1, in code points; the end is just past the quote."""
    date: str
    heading: str = ""
    wording: str = ""
    """A model's sentence, for which `text` is the evidence."""


class CitedPage(Struct, frozen=True):
    path: str
    confidence: str | None
    name: str
    title: str
    date: str
    contribution: str


class View(Struct, frozen=True):
    quote: Quote
    confidence: str


class Dispute(Struct, frozen=True):
    kind: Literal["open", "standing", "unflagged"]
    about: str
    views: list[View]


class SourceFinding(Struct, frozen=True):
    quote: Quote
    relation: Literal["validates", "challenges", "adds", "listed"]
    demoted: bool
    claim: Quote | None = None
    """What it validates or challenges."""


class Gate(Struct, frozen=True):
    wanted: bool = False
    reason: str = ""
    granted: bool = False


class Answer(Struct):
    question: str
    status: Status = "answered"
    markdown: str = ""
    message: str = ""
    """Why there are no quotes."""
    quotes: list[Quote] = []
    disputes: list[Dispute] = []
    pages: list[CitedPage] = []
    """The best first."""
    findings: list[SourceFinding] = []
    summaries: list[str] = []
    gaps: list[str] = []
    topics: list[str] = []
    """What to ask about instead."""
    notices: list[str] = []
    gate: Gate = Gate()
    model: str | None = None
    """The chat model that worded the answer."""
    can_file: bool = False
    filed: str | None = None


class Filed(Struct, frozen=True):
    filed: str
    """The new page."""
