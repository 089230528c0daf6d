"""`kb correct`: one fact across a vault, as one plan."""

from msgspec import Struct

from wikiwright.claims.corrections.change import change_between
from wikiwright.claims.corrections.search import (
    PLACES,
    CorrectReport,
    Occurrences,
    chosen_places,
    correct,
    places_question,
    search,
)
from wikiwright.claims.value_swap import with_value_of
from wikiwright.dialogue import Answer, Understood
from wikiwright.errors import RefusedError
from wikiwright.kb.correct.start import statements_at
from wikiwright.progress import Progress
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault

_MAX_WORDING = 1000


class CorrectRequest(Struct, frozen=True, forbid_unknown_fields=True):
    old: str
    """The wrong value with the words that go with it, such as "19 tools"."""
    new: str
    about: str = ""
    """The subject. By default the page that the statement opens with, or stands on."""
    at: str = ""
    """The wrong statement, as `PATH:LINE` or `PATH:LINE:COLUMN`. It and its copies are ticked."""
    only: tuple[str, ...] | None = None
    """Ids of the places to correct. By default, those that are beyond doubt."""
    attended: bool = False
    """A person is there: ask which places to correct."""
    value_only: bool = False
    """Take only the figure from `new`, so that "roughly $2.02" keeps "roughly"."""
    listing: bool = False
    """List the places, none of them ticked, in place of the question which fact is meant."""
    answers: tuple[Answer, ...] = ()


def plan_correction(
    vault: Vault, request: CorrectRequest, progress: Progress
) -> Proposal[CorrectReport]:
    old, new, about = (" ".join(text.split()) for text in (request.old, request.new, request.about))
    if max(map(len, (old, new, about))) > _MAX_WORDING:
        message = f"A wording is longer than {_MAX_WORDING:,} characters. Give only the fact."
        raise RefusedError("bad-correction", message)
    new = with_value_of(old, new) if request.value_only else new
    if not (change := change_between(old, new)):
        message = "The old and the new wording must both hold a word, and differ. Give both again."
        raise RefusedError("bad-correction", message)
    vault.require_sure_layout()
    start = statements_at(vault, request.at, change) if request.at else []
    found = search(vault, change, about, progress, start=start)
    answer = next((a.value for a in request.answers if a.id == PLACES), None)
    chosen = request.only if answer is None else chosen_places(found, answer)
    is_unanswered = (
        request.attended or answer is not None or (found.is_open and not request.listing)
    )
    if chosen is None and is_unanswered and found.statements:
        return Proposal((places_question(found),), understood=_understood(found))
    if chosen and not set(chosen) <= {statement.id for statement in found.statements}:
        message = "A ticked statement has changed or is gone. Nothing was written; search again."
        raise RefusedError("statement-changed", message)
    draft = Draft(vault)
    report = correct(draft, found, chosen)
    plan = draft.plan(f"Correct “{old}” to “{new}”")
    return Proposal(plan=plan, report=report, understood=_understood(found))


def _understood(found: Occurrences) -> Understood | None:
    text = f"“{found.correction.old}” is wrong where it is said of {found.subject}."
    return Understood("about", found.subject, text) if found.subject else None
