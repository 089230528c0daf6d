"""How many claims of a page have each status, and which are in doubt."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from wikiwright.kb.verify.cited import CitedSources
from wikiwright.kb.verify.report import ClaimCounts, VerifiedClaim
from wikiwright.kb.verify.workflow import verify_some
from wikiwright.store.store import stored
from wikiwright.wiki.verdicts import body_digest, support_id
from wikiwright.wiki.wiki import Wiki, raw_sources_of


class Doubt(Struct, frozen=True, array_like=True, gc=False):
    """A claim that differs from its sources, or is unsure."""

    id: str
    """What a verdict on it is keyed by."""
    is_finding: bool
    rank: float
    """Lower is more doubtful, on any page. Findings are below 0."""
    line: int
    column: int


@stored
def _claims(wiki: Wiki, path: str) -> list[VerifiedClaim]:
    page = wiki.page(path)
    return verify_some(wiki, page, [(0, len(page.text))])


@stored
def counts_of(wiki: Wiki, path: str) -> ClaimCounts:
    counts = Counter(claim.status for claim in _claims(wiki, path))
    return ClaimCounts(counts["found"], counts["differs"], counts["unsure"], counts["unchecked"])


@stored
def doubts_of(wiki: Wiki, path: str) -> list[Doubt]:
    """Most doubtful first."""
    digests = list(map(body_digest, wiki.readable(raw_sources_of(wiki, path))))
    doubts = [
        Doubt(support_id(c.text, digests), is_finding, c.score - is_finding, c.line, c.column)
        for c in _claims(wiki, path)
        if (is_finding := c.status == "differs") or c.status == "unsure"
    ]
    return sorted(doubts, key=lambda doubt: doubt.rank)


def verify_doubts(wiki: Wiki, path: str, doubts: Iterable[Doubt]) -> list[VerifiedClaim]:
    """These claims with their evidence, in the order given. It has the sources' words."""
    from wikiwright.kb.verify.workflow import _verify_page

    claims = _verify_page(wiki, CitedSources(wiki, wiki.page(path)))
    by_place = {(claim.line, claim.column): claim for claim in claims}
    return [by_place[doubt.line, doubt.column] for doubt in doubts]
