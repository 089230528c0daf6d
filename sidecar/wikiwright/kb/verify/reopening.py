"""The passage that each claim rested on when this device last saw it, and whether that is gone."""

from collections.abc import Iterable

from msgspec.structs import replace

from wikiwright.claims.words import terms_in
from wikiwright.kb.verify.cited import CitedSources
from wikiwright.kb.verify.report import VerifiedClaim
from wikiwright.kb.verify.source_text import Source
from wikiwright.vault.plan import digest
from wikiwright.vault.state import read_state, write_state
from wikiwright.wiki.wiki import Wiki


def resting_place(claim: VerifiedClaim) -> str:
    """The sentence that states the claim or is close to it, or ""."""
    return claim.evidence[0].text if claim.by == "wording" or claim.close else ""


def has_sentence(sources: Iterable[Source], text: str) -> bool:
    return any(
        source.sentence(number) == text
        for source in sources
        for number in source.index.nearest(set(terms_in(text, source.language)), 20)
    )


def with_reopened(wiki: Wiki, path: str, claims: list[VerifiedClaim]) -> list[VerifiedClaim]:
    """Marks those whose passage is gone, and remembers the passages of the others."""
    place = wiki.vault.root, f"passages/{digest(path)[:16]}"
    before = read_state(*place, dict[str, str]) or {}
    now = {claim.text: text for claim in claims if (text := resting_place(claim))}
    unproven = {claim.text for claim in claims if claim.status != "found"}
    lost = {c: text for c, text in before.items() if c in unproven and text != now.get(c)}
    if lost:
        cited = CitedSources(wiki, path)
        sound = [source for source in cited.all.texts if source.path not in cited.demoted]
        lost = {claim: text for claim, text in lost.items() if not has_sentence(sound, text)}
    if now | lost != before and path not in wiki.vault.buffers:
        write_state(*place, now | lost)
    return [replace(claim, reopened=True) if claim.text in lost else claim for claim in claims]
