"""From a request to either the next questions or the whole plan. No state is kept."""

from collections.abc import Mapping

from wikiwright.dialogue import Question, Understood
from wikiwright.kb.resolve.advice import with_advice
from wikiwright.kb.resolve.case import CHANGED, Case
from wikiwright.kb.resolve.choose import choose_entry, entry_changed
from wikiwright.kb.resolve.decision import is_cancel
from wikiwright.kb.resolve.demotion import demote_sources
from wikiwright.kb.resolve.everywhere import correct_everywhere
from wikiwright.kb.resolve.omissions import wording_warnings
from wikiwright.kb.resolve.outcomes import CHOICES, in_words
from wikiwright.kb.resolve.page_edit import pre_flight, resolved_page
from wikiwright.kb.resolve.report import listed, report_text
from wikiwright.kb.resolve.request import ResolveReport, ResolveRequest, cancelled
from wikiwright.kb.resolve.settle import Settlement, Unsettled, settle
from wikiwright.kb.resolve.sources import shared_source_warnings
from wikiwright.kb.resolve.twins import settle_twins
from wikiwright.kb.resolve.unsourced import left_unsourced
from wikiwright.progress import Progress
from wikiwright.vault.paths import stem_of
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault
from wikiwright.wiki.contradictions import checked_entries, entry_digest
from wikiwright.wiki.log import add_log_entry
from wikiwright.wiki.pages import properties_of
from wikiwright.wiki.wiki import Wiki


def plan_resolution(
    vault: Vault, request: ResolveRequest, settings: Mapping[str, object], progress: Progress
) -> Proposal[ResolveReport]:
    if any(map(is_cancel, [request.decision or "", *(a.value for a in request.answers)])):
        raise cancelled()
    chosen = choose_entry(vault, request)
    if isinstance(chosen, Question):
        return Proposal((chosen,))
    page, draft, wiki = chosen.page, Draft(vault), Wiki(vault)
    entries = checked_entries(wiki, wiki.page(page))
    if draft.read(page) != wiki.page(page).text:
        raise entry_changed(page)
    numbered = entries[chosen.entry - 1 : chosen.entry] + entries
    entry = next((e for e in numbered if entry_digest(page, e) == chosen.digest), None)
    if entry is None:
        raise entry_changed(page)
    with properties_of(page):
        case = Case(wiki, page, entry, request)
        settled = settle(case)
        if settled.sources:
            pre_flight(draft, case, settled.sources)
        winner = settled.winner
        choices = () if request.winner else CHOICES
        understood = winner and Understood(CHANGED, winner, in_words(winner, case.claims), choices)
        if isinstance(settled, Unsettled):
            questions = with_advice(case, settled, settings, progress)
            return Proposal(tuple(questions), digest=chosen.digest, understood=understood)
        draft.write(page, resolved_page(case, settled))
    twins, questions = settle_twins(draft, case, settled)
    unsourced = left_unsourced(case, settled)
    if unsourced and request.attended and case.keeps_cited is None:
        questions.append(unsourced.question())
    if questions:
        return Proposal(tuple(questions), digest=chosen.digest, understood=understood)
    elsewhere = correct_everywhere(draft, case, settled, [page, *twins], progress)
    if isinstance(elsewhere, Question):
        return Proposal((elsewhere,), digest=chosen.digest, understood=understood)
    report = ResolveReport(page, len(entries) - 1, *settled.sources, everywhere=elsewhere)
    report.winner, report.also_on = winner, twins
    report.warnings = [
        *wording_warnings(case, settled.winner, settled.splices),
        *shared_source_warnings(case, settled.winner, settled.sources),
        *([unsourced.warning()] if unsourced and not case.keeps_cited else []),
    ]
    report.still_needed = unsourced.sources if unsourced else []
    report.notes += report.warnings
    if unsourced and case.keeps_cited:
        report.notes.append(f"The page still cites {unsourced.names}, for its other claims.")
    if request.everywhere and elsewhere is None:
        report.notes.append("No other statement of the losing value was found.")
    demote_sources(draft, case, settled, report)
    _log(draft, case, settled)
    report.text = report_text(case.layout, report)
    plan = draft.plan(f"Resolve a contradiction on {stem_of(page)}")
    warnings = tuple(report.warnings)
    return Proposal(
        plan=plan, report=report, digest=chosen.digest, understood=understood, warnings=warnings
    )


def _log(draft: Draft, case: Case, settled: Settlement) -> None:
    """A wiki of another kind that keeps no log is not given one."""
    layout = case.layout
    is_logged = case.vault.layout and layout.is_content(case.page) and draft.exists(layout.log)
    if case.keeps_flags or is_logged:
        fields = {
            "Page": layout.inner(case.page),
            "Summary": case.entry.summary,
            "Decision": settled.decision,
            "Sources endorsed": listed(layout, settled.sources.endorsed),
            "Sources demoted": listed(layout, settled.sources.demoted),
        }
        add_log_entry(draft, layout, "resolve", stem_of(case.page), fields)
