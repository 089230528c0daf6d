"""Checks the claims of some pages, or of all, against the sources that they cite."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from wikiwright.claims.wording import places_of
from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.kb.verify.cited import CitedSources
from wikiwright.kb.verify.judging import Judge, Judgement, explain
from wikiwright.kb.verify.matching import SourceHit
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.report import ClaimCounts, SourceSentence, VerifiedClaim, VerifyResult
from wikiwright.kb.verify.source_text import IndexedSource, source_text
from wikiwright.kb.verify.stored import StoredResult
from wikiwright.progress import Progress
from wikiwright.vault.paths import is_within
from wikiwright.vault.vault import Vault
from wikiwright.wiki.page import Page
from wikiwright.wiki.wiki import Wiki


def verify_pages(
    vault: Vault, names: Sequence[str], progress: Progress, *, shows_sources: bool
) -> VerifyResult:
    wiki = Wiki(vault)
    paths = _pages_named(wiki, names) if names else wiki.pages
    claims: list[VerifiedClaim] = []
    notices, pages = [], 0
    for count, path in enumerate(paths):
        progress.report("Checking claims against their sources", count, len(paths))
        try:
            cited = CitedSources(wiki, wiki.page(path))
        except UnreadableError as error:
            notices.append(error.message)
            continue
        claims += _verify_page(wiki, cited)
        pages += 1
    counts = Counter(claim.status for claim in claims)
    return VerifyResult(
        list(map(_with_both_values if shows_sources else _without_source_text, claims)),
        ClaimCounts(counts["found"], counts["differs"], counts["unsure"], counts["unchecked"]),
        pages,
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


def _verify_page(wiki: Wiki, cited: CitedSources) -> list[VerifiedClaim]:
    page = cited.page
    stored = StoredResult(wiki.vault, "claims", cited, [page.text, *sorted(cited.demoted)])
    last, holds = stored.read(list[VerifiedClaim])
    if last is not None and holds:
        return last
    claims = [_reported(c, Judge(wiki, cited, c).judgement()) for c in cited.claims()]
    before = {claim.text: claim for claim in last or ()}
    claims = [
        replace(c, reopened=True) if _is_reopened(c, before.get(c.text), cited) else c
        for c in claims
    ]
    if page.path not in wiki.vault.buffers:  # The next run compares with what was saved.
        stored.write(claims)
    return claims


def _is_reopened(claim: VerifiedClaim, before: VerifiedClaim | None, cited: CitedSources) -> bool:
    if before is None or claim.status == "found":
        return False
    sound = [source for source in cited.all.texts if source.path not in cited.demoted]
    return before.reopened or _rested_on_lost_passage(before, sound)


def _rested_on_lost_passage(claim: VerifiedClaim, sources: list[IndexedSource]) -> bool:
    """By its best sentence, and by each other one that alone had some of its words."""
    covered: set[str] = set()
    for sentence in claim.evidence[:3] if claim.status == "found" else ():
        words = {sentence.text[start:end].lower() for start, end in sentence.marks}
        is_kept = any(s.path == sentence.path and s.has_sentence(sentence.text) for s in sources)
        if words - covered and not is_kept:
            return True
        covered |= words
    return False


def claims_reopened_by(vault: Vault, raw: str, text: str) -> list[VerifiedClaim]:
    """Those found in a passage that the source would no longer have, if this were its text."""
    wiki, revised = Wiki(vault), source_text(raw, text)
    return [
        claim
        for page in wiki.readable(wiki.pages)
        if raw in wiki.raw_sources(page)
        for cited in [CitedSources(wiki, page)]
        for others in [[s for s in cited.all.texts if s.path != raw]]
        for claim in _verify_page(wiki, cited)
        if _rested_on_lost_passage(claim, [revised, *others])
    ]


def verify_some(wiki: Wiki, page: Page, spans: Sequence[tuple[int, int]]) -> list[VerifiedClaim]:
    """The claims that start in these spans, with no source's text."""
    cited = CitedSources(wiki, page)
    return [
        _without_source_text(_reported(claim, Judge(wiki, cited, claim).judgement()))
        for claim in cited.claims()
        if any(start <= claim.start < end for start, end in spans)
    ]


def verify_at(vault: Vault, path: str, line: int, column: int) -> VerifiedClaim | None:
    """The claim at a place, counted from 1 in code points. None where there is none."""
    wiki = Wiki(vault)
    if vault.layout is None or not wiki.layout.is_content(path):
        return None
    cited = CitedSources(wiki, wiki.page(path))
    for claim in cited.claims():
        first, last = map(claim.page.lines.position, (claim.start, claim.end))
        if first <= (line - 1, column - 1) <= last:
            return _with_both_values(_reported(claim, Judge(wiki, cited, claim).judgement()))
    return None


def _reported(claim: PageClaim, judged: Judgement) -> VerifiedClaim:
    (line, column), (end_line, end_column) = map(
        claim.page.lines.position, (claim.start, claim.end)
    )
    return VerifiedClaim(
        claim.page.path,
        line + 1,
        column + 1,
        end_line + 1,
        end_column + 1,
        claim.text,
        judged.status,
        round(judged.score, 3),
        [_evidence(claim, hit) for hit in judged.hits],
        list(judged.missing),
        judged.why,
        list(judged.differences),
    )


def _evidence(claim: PageClaim, hit: SourceHit) -> SourceSentence:
    text, line = hit.text, hit.line
    return SourceSentence(hit.source.path, line, text, places_of(hit.shared, text, claim.language))


def _with_both_values(claim: VerifiedClaim) -> VerifiedClaim:
    why = " ".join(explain(each, with_source=True) for each in claim.differences)
    return replace(claim, why=why) if why else claim


def _without_source_text(claim: VerifiedClaim) -> VerifiedClaim:
    return replace(
        claim,
        evidence=[replace(sentence, text="", marks=[]) for sentence in claim.evidence],
        differences=[replace(difference, source="") for difference in claim.differences],
    )
