"""The figures, quotations and identifiers of a claim that its sources lack or give otherwise."""

import re
from collections.abc import Callable, Sequence

from wikiwright.kb.verify.figure_check import FigureCheck
from wikiwright.kb.verify.identifiers import unknown_identifiers
from wikiwright.kb.verify.matching import Mismatch
from wikiwright.kb.verify.own_figures import is_vague
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.quotations import misquoted
from wikiwright.kb.verify.source_text import Source

MAY_DIFFER = re.compile(
    r"[\d\"“«”»「」`]|--|\b(?:t(?:wo|h[ri]|en|we)|f(?:o[ur]|i[vf])|s(?:ix|ev)|eigh|nine|elev)", re.I
)
"""Only a sentence with a figure, a quotation or code can differ."""


def mismatches_of(
    claim: PageClaim, sources: Sequence[Source], is_in_vault: Callable[[str], bool]
) -> list[Mismatch]:
    found = [FigureCheck(claim, f, sources).mismatch() for f in claim.figures if not is_vague(f)]
    found += [*misquoted(claim, sources), *unknown_identifiers(claim, sources, is_in_vault)]
    return list(dict.fromkeys(filter(None, found)))
