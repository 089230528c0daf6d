"""What a door sends to `resolve`, and what it gets back."""

from msgspec import Struct, field

from wikiwright.claims.corrections.search import CorrectReport
from wikiwright.dialogue import Answer
from wikiwright.errors import RefusedError
from wikiwright.kb.resolve.decision import Winner

CANCELLED = "Resolution cancelled. No changes written."


def cancelled() -> RefusedError:
    return RefusedError("cancelled", CANCELLED)


class Replacement(Struct, frozen=True):
    old: str
    new: str


class ResolveRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever these leave open comes back as questions."""

    page: str | None = None
    """A slug or a path. Without one, the first question is which entry."""
    entry: int | None = None
    digest: str | None = None
    """The entry's, from the list or the last call. It wins over `entry`."""
    answers: tuple[Answer, ...] = ()
    decision: str | None = None
    winner: Winner | None = None
    replace: tuple[Replacement, ...] = ()
    keep_body: bool = False
    choose_passages: bool = False
    """Ask which sentences to reword, instead of offering the ones that hold the losing claim."""
    endorse: tuple[str, ...] = ()
    demote: tuple[str, ...] = ()
    keep_cited: bool | None = None
    """Leave a demoted source among the page's sources. None asks, if other claims need it."""
    drafts: tuple[Answer, ...] = ()
    """Wording that was typed and not sent. It is offered again if its sentence has changed."""
    rationale: str | None = None
    remove_callout: bool = False
    """A callout otherwise stays, marked as resolved."""
    everywhere: bool = False
    """Also correct the losing value wherever else it is stated beyond doubt."""
    attended: bool = False
    """A person is there: also ask the optional questions, such as whether to correct everywhere."""


class Markers(Struct):
    added: int = 0
    present: int = 0
    missing: int = 0


class ResolveReport(Struct):
    page: str
    remaining: int
    endorsed: list[str]
    demoted: list[str]
    amended: list[str] = []
    skipped: list[str] = []
    """Summaries that could not be amended; `notes` says why."""
    markers: Markers = field(default_factory=Markers)
    notes: list[str] = []
    warnings: list[str] = []
    """Those of `notes` to show before the plan is applied."""
    still_needed: list[str] = []
    """Demoted sources without which other claims of the page have none. See `keep_cited`."""
    everywhere: CorrectReport | None = None
    winner: Winner | None = None
    also_on: list[str] = []
    """Other pages that recorded the same disagreement, and are settled with it."""
    text: str = ""
    """The report as the terminal prints it."""
