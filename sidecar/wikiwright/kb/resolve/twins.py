"""Settles a contradiction on the other page that records it too, in the same plan."""

from msgspec.structs import replace

from wikiwright.dialogue import Question
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.choose import entry_changed
from wikiwright.kb.resolve.decision import Winner
from wikiwright.kb.resolve.page_edit import pre_flight, resolved_page
from wikiwright.kb.resolve.rewording import settle_twin_wording
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.kb.resolve.sources import SourceOutcome
from wikiwright.vault.plan import Draft
from wikiwright.wiki.contradictions import twins_of
from wikiwright.wiki.pages import properties_of

_SWAPPED: dict[Winner, Winner] = {"existing": "new", "new": "existing", "outdated": "existing"}


def settle_twins(draft: Draft, case: Case, settled: Settlement) -> tuple[list[str], list[Question]]:
    """The pages, and the questions about their sentences that state the losing claim."""
    pages, questions = [], []
    for twin in twins_of(case.wiki, case.page, case.entry):
        if draft.read(twin.page) != case.wiki.page(twin.page).text:
            raise entry_changed(twin.page)
        there = Case(case.wiki, twin.page, twin.entry, replace(case.request, replace=()))
        winner = _SWAPPED.get(settled.winner, settled.winner) if twin.is_swapped else settled.winner
        there.decision, there.reading = case.decision, case.reading
        splices, asked = settle_twin_wording(there, winner)
        named = there.raw_sources("existing", "new")
        sources = SourceOutcome(*([p for p in paths if p in named] for paths in settled.sources))
        removes_entry = winner != "dispute" and (
            not twin.entry.is_callout or (settled.removes_entry and case.entry.is_callout)
        )
        mirrored = settled._replace(splices=splices, sources=sources, removes_entry=removes_entry)
        with properties_of(twin.page):
            pre_flight(draft, there, sources)
            draft.write(twin.page, resolved_page(there, mirrored))
        pages.append(twin.page)
        questions += asked
    return pages, questions
