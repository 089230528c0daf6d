"""The optional last step: correcting the losing value wherever else it is stated."""

from collections.abc import Iterator

from wikiwright.claims.corrections.search import (
    PLACES,
    CorrectReport,
    chosen_places,
    correct,
    places_question,
    search,
)
from wikiwright.dialogue import Question
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.rewording import claim_change
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.kb.resolve.sources import YES_NO
from wikiwright.progress import Progress
from wikiwright.vault.plan import Draft
from wikiwright.wiki.ledger import Correction
from wikiwright.wording import plural

_MAX_SEARCHES = 3


def correct_everywhere(
    draft: Draft, case: Case, settled: Settlement, pages: list[str], progress: Progress
) -> CorrectReport | Question | None:
    """Nothing is searched or asked unless a person is there, or the request says so."""
    request = case.request
    is_wanted = request.everywhere or case.said_yes("everywhere")
    if is_wanted is False or not (is_wanted or request.attended):
        return None
    edited = {page: draft.read(page) for page in pages}
    searches = (search(case.vault, c, progress, edited) for c in _corrections(case, settled))
    found = next((found for found in searches if found.statements), None)
    if found is None:
        return None
    if is_wanted is None:
        elsewhere = [s for s in found.statements if not case.layout.is_gated(s.path)]
        places = plural(len(elsewhere), "more place")
        text = f"The losing value is stated in {places}. Correct it everywhere?"
        why = "You choose the places next. They join the same change, with the same undo."
        return Question("everywhere", text, why, "no", YES_NO) if elsewhere else None
    answer = case.answers.get(PLACES)
    chosen = None if answer is None else chosen_places(found, answer)
    if chosen is None and (request.attended or answer is not None):
        return places_question(found)
    return correct(draft, found, chosen)


def _corrections(case: Case, settled: Settlement) -> Iterator[Correction]:
    """What the user rewrote says best what is right now; failing that, the winning claim does."""
    if settled.winner in ("both", "dispute"):
        return
    change = claim_change(case, settled.winner)
    subject = (change and change.name) or case.wiki.page(case.page).title
    if change and all(change.states_new_value(splice.text) for splice in settled.splices):
        yield Correction(change.old, change.new, subject)
    for splice in settled.splices[:_MAX_SEARCHES]:
        wordings = case.text[splice.start : splice.end], splice.text
        old, new = (" ".join(wording.split()).rstrip(".") for wording in wordings)
        yield Correction(old, new, subject)
