"""Checks the claims of some pages, or of all, against the sources that they cite."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec.structs import replace

from wikiwright.errors import RefusedError
from wikiwright.kb.verify.cited import CitedSources
from wikiwright.kb.verify.evidence import with_evidence
from wikiwright.kb.verify.judging import Judge, explain
from wikiwright.kb.verify.reopening import has_sentence, resting_place, with_reopened
from wikiwright.kb.verify.report import ClaimCounts, VerifiedClaim, VerifyResult
from wikiwright.kb.verify.source_text import read_source
from wikiwright.kb.verify.tally import source_digests
from wikiwright.markdown.note import Note
from wikiwright.progress import Progress
from wikiwright.store.store import stored_gated
from wikiwright.vault.paths import is_within
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import read_ledger
from wikiwright.wiki.page import Page
from wikiwright.wiki.verdicts import support_id
from wikiwright.wiki.wiki import Wiki, raw_sources_of

_DOING = "Checking claims against their sources"


def verify_pages(
    vault: Vault,
    names: Sequence[str],
    progress: Progress,
    *,
    shows_sources: bool,
    heeds_model: bool = True,
) -> VerifyResult:
    wiki, supported = Wiki(vault), _supported(vault, heeds_model=heeds_model)
    paths = _pages_named(wiki, names) if names else wiki.pages
    if vault.cached:
        _verified.prepare(wiki, paths, progress, _DOING)
    claims: list[VerifiedClaim] = []
    notices: list[str] = []
    for count, (path, found) in enumerate(_verified.of_each(wiki, paths, notices)):
        progress.report(_DOING, count, len(paths))
        claims += with_reopened(wiki, path, _with_verdicts(wiki, path, found, supported))
    return VerifyResult(
        list(map(_with_both_values if shows_sources else _without_source_text, claims)),
        ClaimCounts.of([claim.status for claim in claims]),
        len(paths) - len(notices),
        notices,
    )


def _pages_named(wiki: Wiki, names: Sequence[str]) -> list[str]:
    """By name, by path or by folder."""
    paths = []
    for name in names:
        folder = wiki.vault.path_of(name)
        is_folder = wiki.vault.locate(folder).is_dir()
        found = [p for p in wiki.pages if is_within(p, folder)] if is_folder else []
        paths += found or [wiki.find(name)]
        if wiki.layout.is_raw(paths[-1]):
            message = f"{paths[-1]} is a source. Name a page that cites it."
            raise RefusedError("not-a-page", message)
    return list(dict.fromkeys(paths))


@stored_gated
def _verified(wiki: Wiki, path: str) -> list[VerifiedClaim]:
    cited = CitedSources(wiki, path)
    return [with_evidence(Judge(cited, claim)) for claim in cited.claims()]


def _supported(vault: Vault, *, heeds_model: bool = True) -> dict[str, str]:
    """Who gave each `supported` verdict, by its id."""
    verdicts = (v for v in read_ledger(vault).verdicts.values() if heeds_model or not v.is_by_model)
    return {v.id: v.by for v in verdicts if v.verdict == "supported"}


def _with_verdicts(
    wiki: Wiki, path: str, claims: list[VerifiedClaim], supported: dict[str, str]
) -> list[VerifiedClaim]:
    def judged(claim: VerifiedClaim) -> VerifiedClaim:
        if claim.status == "found" or not (who := supported.get(support_id(claim.text, digests))):
            return claim
        found = replace(claim, status="found", by="verdict", why=f"Judged supported by {who}.")
        return replace(
            found, score=1, missing=[], differences=[], uncited=[], close=False, differing=[]
        )

    digests = source_digests(wiki, path) if supported else []
    return list(map(judged, claims)) if supported else claims


def claims_reopened_by(vault: Vault, raw: str, text: str) -> list[VerifiedClaim]:
    """Those that rest on a passage which the source would no longer have, if this were its text."""
    wiki, revised = Wiki(vault), read_source(Note(raw, text))
    return [
        claim
        for path, raws in raw_sources_of.of_each(wiki, wiki.pages)
        for claim in (with_reopened(wiki, path, _verified(wiki, path)) if raw in raws else ())
        if (passage := resting_place(claim)) and claim.evidence[0].path == raw
        if not has_sentence([revised], passage)
    ]


def verify_some(wiki: Wiki, page: Page, spans: Sequence[tuple[int, int]]) -> list[VerifiedClaim]:
    """The claims that start in these spans, which are in order, with no source's text."""
    cited, starts = CitedSources(wiki, page.path), [start for start, _ in spans]
    return [
        _without_source_text(with_evidence(Judge(cited, claim)))
        for claim in cited.claims()
        if (after := bisect_right(starts, claim.start)) and claim.start < spans[after - 1][1]
    ]


def verify_at(vault: Vault, path: str, line: int, column: int) -> VerifiedClaim | None:
    """The claim at a place, counted from 1 in code points. None where there is none."""
    wiki = Wiki(vault)
    if vault.layout is None or not wiki.layout.is_content(path):
        return None
    cited = CitedSources(wiki, path)
    for claim in cited.claims():
        first, last = map(claim.page.lines.position, (claim.start, claim.end))
        if first <= (line - 1, column - 1) <= last:
            found = [with_evidence(Judge(cited, claim))]
            return _with_both_values(_with_verdicts(wiki, path, found, _supported(vault))[0])
    return None


def _with_both_values(claim: VerifiedClaim) -> VerifiedClaim:
    why = " ".join(explain(each, with_source=True) for each in claim.differences)
    return replace(claim, why=why) if why else claim


def _without_source_text(claim: VerifiedClaim) -> VerifiedClaim:
    return replace(
        claim,
        evidence=[replace(each, text="", marks=[], differing=[]) for each in claim.evidence],
        uncited=[replace(each, text="", marks=[]) for each in claim.uncited],
        differences=[replace(each, source="", corrected="") for each in claim.differences],
    )
