"""The figures, quotations and identifiers of a claim that its sources lack or give otherwise."""

import re
from collections.abc import Sequence

from wikiwright.kb.verify.figure_check import FigureCheck
from wikiwright.kb.verify.matching import Mismatch
from wikiwright.kb.verify.own_figures import is_vague
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.quotations import misquoted
from wikiwright.kb.verify.report import Difference
from wikiwright.kb.verify.source_text import Source

MAY_DIFFER = re.compile(
    r"[\d\"“«]|\b(?:t(?:wo|h[ri]|en|we)|f(?:o[ur]|i[vf])|s(?:ix|ev)|eigh|nine|elev)", re.I
)
"""Only a sentence with a figure or a quotation can differ."""


def mismatches_of(claim: PageClaim, sources: Sequence[Source]) -> list[Mismatch]:
    if not MAY_DIFFER.search(claim.sentence.markdown):
        return []
    found = [FigureCheck(claim, f, sources).mismatch() for f in claim.figures if not is_vague(f)]
    found += [Mismatch(Difference("quotation", q), None, c) for q, c in misquoted(claim, sources)]
    return list(dict.fromkeys(filter(None, found)))
