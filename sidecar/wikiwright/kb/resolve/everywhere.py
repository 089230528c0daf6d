"""The optional last step: correcting the losing value wherever else it is stated."""

from collections.abc import Iterator

from wikiwright.claims.corrections.change import changes_between, words_of
from wikiwright.claims.corrections.difference import added_phrases
from wikiwright.claims.corrections.finder import Occurrence, find_statements
from wikiwright.claims.corrections.search import (
    PLACES,
    CorrectReport,
    chosen_places,
    correct,
    places_question,
    search,
)
from wikiwright.claims.corrections.subject import opening_name
from wikiwright.dialogue import Question
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.rewording import claim_change
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.kb.resolve.sources import YES_NO
from wikiwright.markdown.prose import plain_text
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
    searches = (
        search(case.vault, correction, progress, edited, _reworded(case, settled, correction))
        for correction in _corrections(case, settled)
    )
    found = next((found for found in searches if found.statements), None)
    if found is None:
        return None
    if is_wanted is None:
        elsewhere = [s for s in found.statements if not case.layout.is_gated(s.note.path)]
        places = plural(len(elsewhere), "more place")
        text = f"The losing value is stated in {places}. Correct it everywhere?"
        why = "You choose the places next. They join the same change, with the same undo."
        return Question("everywhere", text, why, "no", YES_NO) if elsewhere else None
    answer = case.answers.get(PLACES)
    chosen = None if answer is None else chosen_places(found, answer)
    if chosen is None and (request.attended or answer is not None or found.is_open):
        return places_question(found)
    return correct(draft, found, chosen)


def _corrections(case: Case, settled: Settlement) -> Iterator[Correction]:
    """The losing value and what the page now says for it. Other reworded words are no value."""
    if settled.winner in ("both", "dispute"):
        return
    losing, _ = case.losing_and_winning(settled.winner)
    subject = opening_name(case.vault, plain_text(losing)) or case.wiki.page(case.page).title
    change = claim_change(case, settled.winner)
    if change and all(change.states_new_value(splice.text) for splice in settled.splices):
        yield Correction(change.old, change.new, subject)
    for splice in settled.splices[:_MAX_SEARCHES]:
        wordings = case.text[splice.start : splice.end], splice.text
        old, new = (" ".join(wording.split()).rstrip(".") for wording in wordings)
        typed = next(reversed(changes_between(old, new)), None)
        is_disputed = typed and (not change or typed.value == change.value)
        if typed and typed.is_number and is_disputed and typed.value in words_of(losing):
            yield Correction(old, new if added_phrases(old, new) else typed.new, subject)


def _reworded(case: Case, settled: Settlement, correction: Correction) -> list[Occurrence]:
    """The statements of the losing value that the decision has changed, as they stood."""
    return [
        statement
        for statement in find_statements(correction.old, correction.new, case.page, case.text)
        if statement.has_same_words
        if any(s.start <= statement.splice.start < s.end for s in settled.splices)
    ]
