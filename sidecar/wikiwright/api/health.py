"""Counts what each workflow finds in a wiki, the quickest figures first. It ranks nothing."""

from collections import Counter

from msgspec.structs import astuple

from wikiwright.api.doubted_claims import DoubtedClaims
from wikiwright.api.health_report import PageHealth, WikiHealth
from wikiwright.api.operations.check import CheckParams, check
from wikiwright.api.session import Session
from wikiwright.kb.review.queue import Review
from wikiwright.kb.verify.report import ClaimCounts
from wikiwright.kb.verify.tally import counts_of
from wikiwright.store.store import Store
from wikiwright.vault.resolution import BROKEN_LINK_CODES
from wikiwright.wiki.contradictions import list_contradictions
from wikiwright.wiki.raw import pending_paths
from wikiwright.wiki.wiki import Wiki

_WORST = 10


def measure_health(session: Session, store: Store) -> WikiHealth:
    wiki = Wiki(session.vault, store)
    progress, pages, is_wiki = session.progress, wiki.pages, session.vault.layout is not None
    checked = check(session, CheckParams())
    broken = Counter(each.path for each in checked.problems if each.code in BROKEN_LINK_CODES)
    links = checked.links
    progress.tell(pages=len(pages), is_wiki=is_wiki, links=links, broken_links=broken.total())

    disputed = Counter(each.page for each in list_contradictions(session.vault).contradictions)
    pending = len(pending_paths(session.vault)) if is_wiki else 0
    progress.tell(contradictions=disputed.total(), pending=pending)

    review = Review(wiki, DoubtedClaims(wiki, progress), None, progress)
    pairs = review.duplicate_pairs()
    twice = Counter(place.path for item in pairs for place in item.places)
    progress.tell(duplicates=len(pairs))

    queue = review.queue(0)
    counts = dict(counts_of.of_each(wiki, pages if is_wiki else ()))
    claims = ClaimCounts(*map(sum, zip((0, 0, 0, 0), *map(astuple, counts.values()), strict=True)))
    differing = +Counter({path: count.differs for path, count in counts.items()})
    kinds = broken, disputed, differing, twice
    totals = sum(kinds, Counter[str]())
    worst = sorted(totals.keys() & pages, key=lambda path: (-totals[path], path))[:_WORST]
    return WikiHealth(
        pages=len(pages),
        links=links,
        broken_links=broken.total(),
        contradictions=disputed.total(),
        claims=claims,
        duplicates=len(pairs),
        pending=pending,
        to_review=queue.open,
        worst=[PageHealth(path, *(count[path] for count in kinds)) for path in worst],
        is_wiki=is_wiki,
        notices=queue.notices,
    )
