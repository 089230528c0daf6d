"""What a scan returns."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from wikiwright.places import TextPlace

Kind = Literal["amount", "date"]


class Stated(Struct, frozen=True):
    path: str
    line: int
    text: str
    value: str
    """The disputed part of the text."""
    date: str
    """When the page was last updated: by its properties, else by its file."""


class ConflictingPair(Struct, frozen=True):
    a: Stated
    b: Stated
    score: float
    kind: Kind
    about: str


class DisputedValue(Struct, frozen=True):
    value: str
    wording: str
    """The value with what it counts, for `kbCorrect`."""
    statements: list[Stated]


class DisputedFact(Struct, frozen=True):
    about: str
    subject: str
    kind: Kind
    score: float
    values: list[DisputedValue]
    """The one on most pages first."""
    pairs: list[ConflictingPair]
    """One for each two values that conflict. Dismissing these dismisses the fact."""


class ScanLead(Struct, frozen=True):
    a: TextPlace
    b: TextPlace
    score: float
    is_finding: bool


class ScanResult(Struct, frozen=True):
    candidates: list[ConflictingPair]
    """Best first. Every disputed statement is in at least one."""
    facts: list[DisputedFact]
    """The candidates, grouped by what they dispute."""
    notes: int
    statements: int
    dismissed: int
    notices: list[str]
    leads: list[ScanLead] | UnsetType = UNSET
    """Where asked for: pairs that may disagree, best first, the findings included."""
