"""Checks a verdict, and plans to store it."""

from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.claims.flagging import as_cited, with_contradiction
from wikiwright.claims.support import Quotable
from wikiwright.errors import RefusedError
from wikiwright.kb.review.items import described, item_on_pages
from wikiwright.kb.review.queue import Claims, Review
from wikiwright.kb.review.report import (
    VERDICTS,
    RecordedVerdict,
    ReviewItem,
    VerdictRequest,
    VerdictsReport,
)
from wikiwright.places import TextPlace
from wikiwright.progress import Progress
from wikiwright.text.words import written_words
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.wiki.entries import Side
from wikiwright.wiki.ledger import (
    BY_MODEL,
    DismissedStatement,
    StoredVerdict,
    record_dismissals,
    record_verdicts,
)
from wikiwright.wiki.page import Page
from wikiwright.wiki.pages import properties_of
from wikiwright.wiki.wiki import Wiki

_QUOTE_WORDS = 3


class GivenVerdict(NamedTuple):
    item: ReviewItem
    verdict: str
    by: str
    why: str = ""
    source: str = ""
    """The one that has the quote."""


def plan_verdict(wiki: Wiki, claims: Claims, request: VerdictRequest) -> Proposal[VerdictsReport]:
    if request.by.lstrip().startswith(BY_MODEL):
        message = f'"{request.by}" would pass for the chat model. Sign with a name alone.'
        raise RefusedError("bad-name", message)
    item = _item(wiki, claims, request)
    given = checked(
        wiki, GivenVerdict(item, request.verdict, request.by, request.why), request.quote
    )
    draft = Draft(wiki.vault)
    if given.verdict == "conflict":
        _flag(wiki, draft, item.places, request.why)
    elif given.verdict == "compatible":
        a, b = (DismissedStatement(place.path, place.text) for place in item.places)
        record_dismissals(draft, [(a, b)])
    return plan_to_store(draft, [given], [])


def plan_to_store(
    draft: Draft, given: Sequence[GivenVerdict], notices: list[str]
) -> Proposal[VerdictsReport]:
    recorded, stored = [], []
    for item, verdict, by, why, source in given:
        first, second = item.places[0], source if item.kind == "support" else item.places[1].path
        pages = [first.path, *filter(None, [second])]
        # The quote is not stored: the ledger is outside the source gate.
        stored.append(StoredVerdict(item.id, verdict, by, described(first, pages), why))
        recorded.append(RecordedVerdict(item.id, verdict, by, pages, first.line))
    record_verdicts(draft, stored)
    title = f"Record the verdict {given[0].verdict}" if len(given) == 1 else "Record verdicts"
    return Proposal(plan=draft.plan(title), report=VerdictsReport(recorded, notices))


def checked(wiki: Wiki, given: GivenVerdict, quote: str) -> GivenVerdict:
    item = given.item
    if given.verdict not in item.verdicts:
        message = f"{given.verdict} is no verdict for {item.id}. Give {' or '.join(item.verdicts)}."
        raise RefusedError("bad-verdict", message)
    if item.kind != "support" or not (quote.strip() or given.verdict == "supported"):
        return given
    page = item.places[0].path
    if len(written_words(quote)) < _QUOTE_WORDS and len(quote) < 4 * _QUOTE_WORDS:
        message = f"Give a quote of {_QUOTE_WORDS} words or more from a source that {page} cites."
        raise RefusedError("needs-quote", message)
    paths = [*(place.path for place in item.places[1:]), *wiki.raw_sources(wiki.page(page))]
    for source in wiki.readable(dict.fromkeys(paths)):
        if Quotable(source).widen(quote):
            return given._replace(source=source.path)
    message = f"The quote is in none of the sources that {page} cites. Copy it word for word."
    raise RefusedError("bad-quote", message)


def _item(wiki: Wiki, claims: Claims, request: VerdictRequest) -> ReviewItem:
    kind = next((kind for kind in VERDICTS if request.id.startswith(f"{kind[0]}-")), None)
    pages = [page.path for page in wiki.readable(p for p in request.pages if p in wiki.own_notes)]
    if kind in ("conflict", "duplicate") and len(pages) == 2:
        found = item_on_pages(wiki, request.id, *pages)
    else:
        found = kind and Review(wiki, claims, kind, Progress()).find(request.id, pages[:1])
    if found:
        return found
    message = f"{request.id} is not open: it has a verdict, or its text has changed. Review again."
    raise RefusedError("no-item", message)


def _flag(wiki: Wiki, draft: Draft, places: Sequence[TextPlace], why: str) -> None:
    a, b = places
    page = Page(a.path, draft.read(a.path))
    sources = tuple(as_cited(wiki, a.path, raw) for raw in wiki.raw_sources(page))
    # Naming several would have resolve demote sources that never made the claim.
    existing = Side(a.text, sources if len(sources) == 1 else ())
    summary = why or f"{wiki.page(b.path).title} says otherwise"
    with properties_of(a.path):
        new = Side(b.text, (as_cited(wiki, a.path, b.path),))
        draft.write(a.path, with_contradiction(wiki, page, summary, existing, new))
