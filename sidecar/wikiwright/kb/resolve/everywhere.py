"""The optional last step: correcting the losing value wherever else it is stated."""

from collections.abc import Iterator

from wikiwright.claims.corrections.change import ValueChange, change_between, words_of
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
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.kb.resolve.sources import YES_NO
from wikiwright.markdown.prose import plain_text
from wikiwright.progress import Progress
from wikiwright.vault.plan import Draft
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
    losing, _ = case.losing_and_winning(settled.winner)
    subject = opening_name(case.vault, plain_text(losing)) or case.wiki.page(case.page).title
    searches = (
        search(case.vault, change, subject, progress, edited, _reworded(case, settled, change))
        for change in _changes(case, settled)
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


def _changes(case: Case, settled: Settlement) -> Iterator[ValueChange]:
    """The losing value and what the page now says for it. Other reworded words are no value."""
    if settled.winner in ("both", "dispute"):
        return
    losing, change = case.losing_and_winning(settled.winner)[0], case.change_for(settled.winner)
    if change and all(change.states_new_value(splice.text) for splice in settled.splices):
        yield change
    for splice in settled.splices[:_MAX_SEARCHES]:
        wordings = case.text[splice.start : splice.end], splice.text
        typed = change_between(*(" ".join(wording.split()).rstrip(".") for wording in wordings))
        if (
            typed
            and typed.is_number
            and typed.value in words_of(change.value if change else losing)
        ):
            yield typed


def _reworded(case: Case, settled: Settlement, change: ValueChange) -> list[Occurrence]:
    """The statements of the losing value that the decision has changed, as they stood."""
    return [
        statement
        for statement in find_statements(change, case.page, case.text)
        if statement.has_same_words
        if any(s.start <= statement.splice.start < s.end for s in settled.splices)
    ]
