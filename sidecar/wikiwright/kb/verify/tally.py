"""How many claims of a page have each status, and which are in doubt. Counting ranks nothing."""

from collections.abc import Iterable

from msgspec import Struct

from wikiwright.kb.verify.cited import CitedSources
from wikiwright.kb.verify.evidence import with_evidence
from wikiwright.kb.verify.judging import Judge
from wikiwright.kb.verify.report import ClaimCounts, VerifiedClaim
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
def counts_of(wiki: Wiki, path: str) -> ClaimCounts:
    """By what code proves. Verdicts are not counted."""
    return _tally(wiki, path)[0]


@stored
def doubts_of(wiki: Wiki, path: str) -> list[Doubt]:
    """Most doubtful first, with or without a verdict."""
    return _tally(wiki, path)[1]


def verify_doubts(wiki: Wiki, path: str, doubts: Iterable[Doubt]) -> list[VerifiedClaim]:
    """These claims with their evidence, in the order given. It has the sources' words."""
    cited = CitedSources(wiki, path)
    claims = {claim.place: claim for claim in cited.claims()}
    places = ((doubt.line, doubt.column) for doubt in doubts)
    return [with_evidence(Judge(cited, claims[place])) for place in places if place in claims]


def source_digests(wiki: Wiki, path: str) -> list[str]:
    """What a verdict on one of the page's claims lapses with."""
    return [digest for raw in raw_sources_of(wiki, path) for digest in _digest(wiki, raw)]


@stored
def _digest(wiki: Wiki, raw: str) -> list[str]:
    """Empty for a source that is no readable note."""
    return list(map(body_digest, wiki.readable([raw])))


@stored
def _tally(wiki: Wiki, path: str) -> tuple[ClaimCounts, list[Doubt]]:
    cited, digests = CitedSources(wiki, path), source_digests(wiki, path)
    judges = [Judge(cited, claim) for claim in cited.claims()]
    statuses = [judge.status for judge in judges]
    doubts = [
        Doubt(
            support_id(judge.claim.text, digests),
            status == "differs",
            judge.share(judge.unknown_terms) - (status == "differs"),
            *judge.claim.place,
        )
        for judge, status in zip(judges, statuses, strict=True)
        if status in ("differs", "unsure")
    ]
    return ClaimCounts.of(statuses), sorted(doubts, key=lambda doubt: doubt.rank)
