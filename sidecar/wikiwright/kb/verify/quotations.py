"""The quotations that a claim gives as someone's words, and that its sources do not have."""

import re
from collections.abc import Iterator, Sequence

from wikiwright.claims.wording import roots_in
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.source_text import IndexedSource

_QUOTATION = re.compile(r"[\"“«]([^\"“”«»]*)[\"”»]")
_ATTRIBUTED = re.compile(
    r"\b(?:sa(?:id|ys)|wr(?:ote|ites)|told|puts? it|[Aa]ccording to|words|quot\w+|"
    r"(?:state|note|declare)[sd]|(?:explain|warn)(?:s|ed))\b|\" ?[—–] ?[A-Z]"
)
_FEWEST_WORDS = 4
"""Fewer are a term or a title."""
_TIDIED = 0.7
"""A quotation with this share of its words may only be tidied speech."""


def is_attributed(claim: PageClaim) -> bool:
    passage = claim.sentence.passage
    around = claim.page.text[passage.start : passage.end] if passage.kind == "quote" else claim.text
    return bool(_ATTRIBUTED.search(_QUOTATION.sub('""', around)))


def is_specimen(claim: PageClaim, offset: int) -> bool:
    """Whether this place is in quotation marks with no speaker: a sample prompt or message."""
    is_quoted = any(
        found.start() < offset < found.end() for found in _QUOTATION.finditer(claim.text)
    )
    return is_quoted and not is_attributed(claim)


def misquoted(claim: PageClaim, sources: Sequence[IndexedSource]) -> Iterator[tuple[str, bool]]:
    """Each with whether too much of it is missing for a mere tidying."""
    if not is_attributed(claim):
        return
    for quotation in _QUOTATION.findall(claim.text):
        roots = set(roots_in(quotation, claim.language))
        if len(roots) < _FEWEST_WORDS or any(quotation.strip(".,") in s.text for s in sources):
            continue
        near = (s.roots[max(n - 2, 0) : n + 3] for s in sources for n in s.sharing(roots, 5))
        lacking = min((len(roots.difference(*sentences)) for sentences in near), default=len(roots))
        if lacking:
            yield quotation, 1 - lacking / len(roots) < _TIDIED
