"""What ingest takes from a model or an agent, and what it reports."""

from typing import Literal

from msgspec import Struct

ClaimKind = Literal["definition", "fact", "property", "counterargument", "gap", "contradiction"]
SubjectType = Literal["concept", "entity"]


class SourceClaim(Struct, frozen=True):
    quote: str
    """The sentence of the source that says so, copied exactly."""
    text: str
    """The claim as one plain sentence that names its subject."""
    kind: ClaimKind = "fact"
    contradicts: str = ""
    """For a contradiction: the sentence of the wiki page that says otherwise, copied exactly."""


class SourceSubject(Struct, frozen=True):
    title: str
    """The title of an existing page, or of a new one."""
    claims: list[SourceClaim]
    type: SubjectType = "concept"
    """An entity is a person, place, organisation or product."""


class Takeaway(Struct, frozen=True):
    quote: str
    text: str


class Reading(Struct, frozen=True):
    pages: list[SourceSubject]
    takeaways: list[Takeaway] = []
    """The source's main points, the chief one first."""
    tags: list[str] = []


class Rejected(Struct, frozen=True):
    text: str
    why: str


class Flagged(Struct, frozen=True):
    page: str
    existing: str
    new: str


class IngestReport(Struct, frozen=True):
    source: str
    title: str
    status: Literal["ingested", "already-ingested", "nothing-pending"]
    reader: str = ""
    """`extractive`, `agent`, or the model's name."""
    summary: str | None = None
    created: tuple[str, ...] = ()
    updated: tuple[str, ...] = ()
    claims: int = 0
    """How many were written to pages."""
    left_out: int = 0
    """Sentences of a long source that were checked for conflicts, and stay only in the source."""
    contradictions: tuple[Flagged, ...] = ()
    rejected: tuple[Rejected, ...] = ()
    warnings: tuple[str, ...] = ()


class NamedPage(Struct, frozen=True):
    path: str
    title: str


class SourcePart(Struct, frozen=True):
    source: str
    title: str
    part: int
    parts: int
    text: str
    pages: list[NamedPage]
    """The existing pages that this part names."""
