"""What the review queue returns."""

from typing import Literal

from msgspec import Struct

from wikiwright.places import TextPlace

ReviewKind = Literal["conflict", "support", "duplicate"]
VERDICTS: dict[ReviewKind, tuple[str, ...]] = {
    "conflict": ("conflict", "compatible"),
    "support": ("supported", "unsupported", "inference"),
    "duplicate": ("same", "different"),
}


class Judged(Struct, frozen=True):
    verdict: str
    by: str
    why: str


class ReviewItem(Struct, frozen=True):
    id: str
    """It changes with either text."""
    kind: ReviewKind
    question: str
    places: list[TextPlace]
    """The two statements, the two pages, or the claim and then its nearest source sentences."""
    verdicts: tuple[str, ...]
    is_finding: bool
    why: str = ""
    judged: Judged | None = None


class ReviewQueue(Struct, frozen=True):
    open: int
    items: list[ReviewItem]
    """The findings, then the leads on pages changed since the last verdict, then the rest."""
    to_act_on: list[ReviewItem]
    """Judged to be a fault, and still as they were."""
    notices: tuple[str, ...] = ()
    """Why verdicts that are stored could not be read."""


class VerdictRequest(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    verdict: str
    """One of the item's `verdicts`."""
    quote: str = ""
    """For `supported`: the words of a cited source that state the claim."""
    why: str = ""
    by: str = "agent"
    """Who judges."""
    pages: tuple[str, ...] = ()
    """The paths of the item's first two places, which spares a search of the whole wiki."""


class RecordedVerdict(Struct, frozen=True):
    id: str
    verdict: str
    by: str
    pages: list[str]
    line: int
    """Of the first page."""


class VerdictsReport(Struct, frozen=True):
    recorded: list[RecordedVerdict]
    notices: list[str]
