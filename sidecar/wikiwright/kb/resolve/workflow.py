"""From a request to either the next questions or the whole plan. No state is kept."""

from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError
from wikiwright.kb.contradictions import (
    Contradiction,
    checked_entries,
    entry_digest,
    list_contradictions,
)
from wikiwright.kb.log import add_log_entry
from wikiwright.kb.pages import LINT, find_page, properties_of, require_layout
from wikiwright.kb.resolve.decision import is_cancel
from wikiwright.kb.resolve.demotion import demote_sources
from wikiwright.kb.resolve.page_edit import check_summaries, resolved_page
from wikiwright.kb.resolve.request import ResolveReport, ResolveRequest
from wikiwright.kb.resolve.settle import Settler
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import stem_of
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault

CANCELLED = "Resolution cancelled. No changes written."
NONE_OPEN = "No open contradictions found."


def plan_resolution(vault: Vault, request: ResolveRequest) -> Proposal[ResolveReport]:
    said = [a.value for a in request.answers if not a.id.startswith("wording-")]
    if any(map(is_cancel, [request.decision or "", *said])):
        raise RefusedError("cancelled", CANCELLED)
    chosen = choose_entry(vault, request)
    if isinstance(chosen, Question):
        return Proposal((chosen,))
    layout, page, draft = require_layout(vault), chosen.page, Draft(vault)
    text = draft.read(page)
    entries = checked_entries(layout, page, text)
    numbered = (entries[chosen.entry - 1 : chosen.entry] or entries) + entries
    entry = next((e for e in numbered if entry_digest(page, e) == chosen.digest), None)
    if entry is None:
        raise _changed(page)
    with properties_of(page):
        settler = Settler(vault, layout, page, text, entry, request)
        settled = settler.settle()
        if settler.verdict:
            check_summaries(draft, layout, text, settler.verdict)
        if settled is None:
            return Proposal(tuple(settler.questions), digest=chosen.digest)
        draft.write(
            page, resolved_page(layout, page, text, entry, settled.splices, settled.verdict)
        )
    report = ResolveReport(page, len(entries) - 1, *settled.verdict)
    demote_sources(draft, layout, entry, settled, report)
    fields = {
        "Page": layout.inner(page),
        "Summary": entry.summary,
        "Decision": settled.decision,
        "Sources endorsed": _listed(layout, report.endorsed),
        "Sources demoted": _listed(layout, report.demoted),
    }
    add_log_entry(draft, layout, "resolve", stem_of(page), fields)
    report.text = _report_text(layout, report)
    plan = draft.plan(f"Resolve a contradiction on {stem_of(page)}")
    return Proposal(plan=plan, report=report, digest=chosen.digest)


def choose_entry(vault: Vault, request: ResolveRequest) -> Contradiction | Question:
    """The entry that the request means, or the question of which one."""
    answer = next((a.value.strip() for a in reversed(request.answers) if a.id == "entry"), "")
    found = _open_entries(vault, request.page, must_have_some=not request.digest)
    if request.digest:
        same = [entry for entry in found if entry.digest == request.digest]
        if not same:
            raise _changed(request.page or "its page")
        return next((entry for entry in same if entry.entry == request.entry), same[0])
    number = (
        request.entry if request.entry is not None else int(answer) if answer.isdecimal() else None
    )
    if number is not None:
        if not 1 <= number <= len(found):
            message = f"There is no open entry {number}. Choose from 1 to {len(found)}."
            raise RefusedError("no-entry", message)
        return found[number - 1]
    if by_digest := next((entry for entry in found if entry.digest == answer), None):
        return by_digest
    if answer:
        found = _open_entries(vault, answer, must_have_some=True)
    if len(found) == 1 and (request.page or answer):
        return found[0]
    layout = require_layout(vault)
    choices = tuple(Choice(entry.digest, list_line(layout, entry)) for entry in found)
    why = "Answer with its number, or with a page's slug."
    return Question("entry", "Which contradiction do you want to resolve?", why, choices=choices)


def list_line(layout: Layout, entry: Contradiction) -> str:
    return (
        f"{layout.inner(entry.page)} -- {f'[{entry.date}] ' if entry.date else ''}{entry.summary}"
    )


def _open_entries(vault: Vault, slug: str | None, *, must_have_some: bool) -> list[Contradiction]:
    found = list_contradictions(vault, slug).contradictions
    if found or not must_have_some:
        return found
    if slug is None:
        raise RefusedError("none-open", NONE_OPEN)
    page = require_layout(vault).inner(find_page(vault, slug))
    raise RefusedError("no-entry", f"{page} has no open contradictions.")


def _changed(page: str) -> RefusedError:
    message = f"The entry on {page} has changed or is gone. Nothing was written; look at it again."
    return RefusedError("entry-changed", message)


def _listed(layout: Layout, paths: list[str]) -> str:
    return ", ".join(map(layout.inner, paths)) or "none"


def _report_text(layout: Layout, report: ResolveReport) -> str:
    skipped = ", ".join(f"{layout.inner(path)} (missing)" for path in report.skipped)
    markers = report.markers
    lines = [
        *report.notes,
        "Resolution applied:",
        f"  Page:               {layout.inner(report.page)}",
        f"  Contradictions remaining on this page: {report.remaining}",
        f"  Sources endorsed:   {_listed(layout, report.endorsed)}",
        f"  Sources demoted:    {_listed(layout, report.demoted)}",
        f"  Summaries amended:  {_listed(layout, report.amended)}",
        f"  Summaries skipped:  {skipped or 'none'}",
        f"  Source index:       {markers.added} [demoted] marker(s) added, {markers.present} "
        f"already present, {markers.missing} entries missing (see above)",
        "",
        f"Next: run {LINT} to verify structural integrity.",
    ]
    return "\n".join(lines)
