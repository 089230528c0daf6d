"""What `ask` returns."""

from typing import Literal

from msgspec import Struct

Status = Literal["answered", "no-match", "too-broad", "empty"]


class Quote(Struct, frozen=True):
    text: str
    """The page's own words, as plain text: a line for each paragraph, item or table row."""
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
    markdown: str = ""
    """The whole passage as its page has it, with links as their text and nothing that runs."""
    headings: tuple[str, ...] = ()
    """Those above it, outermost first, without the page's title."""
    marks: tuple[str, ...] = ()
    """The words in it that match the question."""
    key_sentences: tuple[str, ...] = ()
    """Its best sentences, where they stand far down in a long paragraph."""
    digest: str = ""
    """Of the page's text, to tell whether the place still holds."""


class QuotePlace(Struct, frozen=True):
    """All but `path` are null where the page no longer has the passage."""

    path: str
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None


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


class ShownDispute(Struct, frozen=True):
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


class WikiAnswer(Struct):
    question: str
    status: Status = "answered"
    sure: bool = False
    """False when the passages are only the nearest, and may not answer."""
    markdown: str = ""
    message: str = ""
    """Why there are no quotes, or why they may not answer."""
    quotes: list[Quote] = []
    disputes: list[ShownDispute] = []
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
    can_rerank: bool = False
    """The reranker is off, and might have found a better passage."""
    can_file: bool = False
    filed: str | None = None


class Filed(Struct, frozen=True):
    filed: str
    """The new page."""
