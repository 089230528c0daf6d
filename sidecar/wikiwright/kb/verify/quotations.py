"""The quotations that a claim gives as someone's words, and that its sources do not have."""

import re
from collections.abc import Iterator, Sequence

from wikiwright.claims.words import terms_in
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.source_text import Source

_QUOTATION = re.compile(r"[\"“«]([^\"“”«»]*)[\"”»]")
_ATTRIBUTED = re.compile(
    r"\b(?:sa(?:id|ys)|wr(?:ote|ites)|told|puts? it|[Aa]ccording to|quot\w+|"
    r"(?:his|her|their|own) words|"
    r"(?:state|note|declare)[sd]|(?:explain|warn)(?:s|ed))\b|\" ?[—–] ?[A-Z]"
)
_WHENEVER = re.compile(r"\b(?:if|when(?:ever)?) (?:\w+ ){1,3}\w+s\W*$", re.IGNORECASE)
"""*When a user says "…"* quotes nobody."""
_REACH = 80
_FEWEST_WORDS = 4
"""Fewer are a term or a title."""
_TIDIED = 0.7
"""A quotation with this share of its words may only be tidied speech."""


def _is_attributed(claim: PageClaim, quotation: re.Match[str]) -> bool:
    """By the words that lead up to it or follow it. A block quotation may say so further on."""
    before = _QUOTATION.split(claim.text[: quotation.start()])[-1][-_REACH:]
    after = _QUOTATION.split(claim.text[quotation.end() :])[0][: _REACH // 2]
    passage = claim.sentence.passage
    if passage.kind == "quote" and claim.start == passage.start and not quotation.start():
        after = _QUOTATION.sub('""', claim.page.text[claim.start : passage.end])
    return bool(_ATTRIBUTED.search(f'{before}""{after}')) and not _WHENEVER.search(before)


def is_specimen(claim: PageClaim, offset: int) -> bool:
    """Whether this place is in quotation marks with no speaker: a sample prompt or message."""
    return any(
        found.start() < offset < found.end() and not _is_attributed(claim, found)
        for found in _QUOTATION.finditer(claim.text)
    )


def misquoted(claim: PageClaim, sources: Sequence[Source]) -> Iterator[tuple[str, bool]]:
    """Each with whether too much of it is missing for a mere tidying."""
    spoken = (found for found in _QUOTATION.finditer(claim.text) if _is_attributed(claim, found))
    for quotation in (found[1] for found in spoken):
        terms = set(terms_in(quotation, claim.language))
        if len(terms) < _FEWEST_WORDS or any(quotation.strip(".,") in s.text for s in sources):
            continue
        near = (s.terms_around(n, 2) for s in sources for n in s.index.nearest(terms, 5))
        lacking = min((len(terms - passage) for passage in near), default=len(terms))
        if lacking:
            yield quotation, 1 - lacking / len(terms) < _TIDIED
