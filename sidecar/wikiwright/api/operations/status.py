"""The wiki's health in figures."""

from collections import Counter

from msgspec import Struct

from wikiwright.api.operations.check import CheckParams, check
from wikiwright.api.operations.review import doubted_in, unfound_claims
from wikiwright.api.session import Session
from wikiwright.api.table import Needs, NoParams, Operation
from wikiwright.kb.review.queue import VERDICTS, review_queue
from wikiwright.kb.verify.report import ClaimCounts
from wikiwright.vault.resolution import BROKEN_LINK_CODES
from wikiwright.wiki.contradictions import list_contradictions
from wikiwright.wiki.raw import pending_paths
from wikiwright.wiki.wiki import Wiki

_WORST = 10


class PageHealth(Struct, frozen=True):
    path: str
    broken_links: int
    contradictions: int
    claims_that_differ: int
    duplicates: int


class WikiHealth(Struct, frozen=True):
    pages: int
    links: int
    broken_links: int
    contradictions: int
    """Recorded and open."""
    claims: ClaimCounts
    duplicates: int
    """Pairs that code is sure of, or that were judged to be the same."""
    pending: int
    """Sources that await ingest."""
    to_review: int
    worst: list[PageHealth]
    """The pages with the most findings. Leads do not count."""
    is_wiki: bool
    """False in a plain vault, which has no sources to verify against or to ingest."""
    notices: tuple[str, ...] = ()


def kb_status(session: Session, params: NoParams) -> WikiHealth:
    """Give the wiki's health in figures, and its worst pages."""
    vault, checked = session.vault, check(session, CheckParams())
    broken = Counter(each.path for each in checked.problems if each.code in BROKEN_LINK_CODES)
    disputed = Counter(each.page for each in list_contradictions(vault).contradictions)
    wiki, verified = Wiki(vault), unfound_claims(session)
    differing = Counter(claim.path for claim in verified.claims if claim.status == "differs")
    session.progress.report("Gathering leads")
    queue = review_queue(wiki, lambda _: doubted_in(verified), VERDICTS)
    sure = (item for item in queue.items if item.is_finding)
    pairs = [item for item in (*sure, *queue.to_act_on) if item.kind == "duplicate"]
    twice = Counter(place.path for item in pairs for place in item.places)
    counts, pages = (broken, disputed, differing, twice), set(wiki.pages)
    totals = sum(counts, Counter[str]())
    worst = sorted(pages & totals.keys(), key=lambda path: (-totals[path], path))[:_WORST]
    return WikiHealth(
        pages=len(pages),
        links=checked.links,
        broken_links=broken.total(),
        contradictions=disputed.total(),
        claims=verified.counts,
        duplicates=len(pairs),
        pending=len(pending_paths(vault)) if vault.layout else 0,
        to_review=queue.open,
        worst=[PageHealth(path, *(count[path] for count in counts)) for path in worst],
        is_wiki=vault.layout is not None,
        notices=queue.notices,
    )


OPERATIONS = (
    Operation("kbStatus", kb_status, uses_index=True, needs=Needs(consults_sources=True)),
)
