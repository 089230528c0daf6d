"""What an audit tells the user."""

from typing import Literal

from msgspec import Struct

from wikiwright.clew.audit import ClewAudit
from wikiwright.clew.findings import ClewError, ClewWarning
from wikiwright.clew.package import Language
from wikiwright.clew.relations import Relation
from wikiwright.clew.reshape import ClewReshape
from wikiwright.dialogue import Question

State = Literal[
    "importable",
    "needs-choices",
    "needs-reshaping",
    "missing-source",
    "missing-frame",
    "has-orphans",
]


class ClewSettings(Struct):
    """As they apply to this package. An open question shows its safe default."""

    folder: str = ""
    title: str = ""
    language: Language = "en"
    zones: bool = False
    descriptions: bool = True
    placeholders: bool = False
    artifacts: bool = False
    clean_titles: bool = False
    untyped: Relation = "bridges"
    orphans: str = "keep"
    target: str = ""
    start: str = ""
    relations: dict[str, str] = {}
    """What each other word in a marker was taken to mean."""


class ClewAmbiguity(Struct, frozen=True):
    target: str
    candidates: list[str]
    open_links: int
    """The links that still block the export; none once it is picked."""


class ClewReport(Struct):
    state: State
    settings: ClewSettings
    audit: ClewAudit
    errors: list[ClewError]
    warnings: list[ClewWarning]
    questions: list[Question]
    """Those still open. There is a package once there are no errors and no questions."""
    topics: int = 0
    edges: int = 0
    zones: int = 0
    orphans: list[str] = []
    reshape: ClewReshape | None = None
    ambiguities: list[ClewAmbiguity] = []
