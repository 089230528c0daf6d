"""The figures, dates and quotations of a claim that its sources lack or give otherwise."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from wikiwright.claims.figures import NUMBER, Figure, gives, plain_number
from wikiwright.kb.verify.correction import correction_of
from wikiwright.kb.verify.figure_rules import (
    ends_of,
    follows_from,
    is_comparison,
    is_distinctive,
    is_exact,
    is_near,
    is_vague,
)
from wikiwright.kb.verify.figure_search import SOURCED, FigureSearch, Rival
from wikiwright.kb.verify.matching import SourceHit, best_sentences
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.quotations import is_specimen, misquoted
from wikiwright.kb.verify.report import Difference
from wikiwright.kb.verify.source_text import IndexedSource
from wikiwright.text.values import DATE, LABEL

MAY_DIFFER = re.compile(
    r"[\d\"“«]|\b(?:t(?:wo|h[ri]|en|we)|f(?:o[ur]|i[vf])|s(?:ix|ev)|eigh|nine|elev)", re.I
)
"""Only a sentence with a figure or a quotation can differ."""
_SUPPOSING = re.compile(r"^\W*(?:(?:Even )?[Ii]f|Suppose|Imagine|Say)\b|\be\.g\b")
_ANYONE = re.compile(r"(?:(?:^|: )[Aa]n? [a-z -]+ that|\b[Yy]ou)\b[^,.;:]*$")
"""*A tool that takes 60 seconds* is no tool in particular."""
_YEAR_AFTER = re.compile(r",? \d{4}$")
# These are fits: how well a place in a source has the words around a figure.
_DOUBTFUL = 5
_BORROWED = 10
_PLACED = 10
_RIVAL = 18
_PLAIN_RIVAL = 32
_VERBATIM = 45
# By how much another value's place must fit better than any that has the page's own.
_DATE_MARGIN = 15
_MARGIN = 25
_ONE_SIDED_MARGIN = 35


class Mismatch(NamedTuple):
    difference: Difference
    is_certain: bool
    """Otherwise it is only a reason for doubt."""
    hit: SourceHit | None = None


class Comparison:
    """One claim against its sources."""

    def __init__(
        self,
        claim: PageClaim,
        sources: Sequence[IndexedSource],
        beside: Sequence[IndexedSource],
        linked: Callable[[], Sequence[IndexedSource]],
    ) -> None:
        """`linked` opens the sources of the pages that its paragraph links to."""
        self._claim, self._sources, self._beside, self._linked = claim, sources, beside, linked

    @cached_property
    def hits(self) -> list[SourceHit]:
        return best_sentences(self._claim, self._sources, self._beside)

    @cached_property
    def mismatches(self) -> list[Mismatch]:
        if not MAY_DIFFER.search(self._claim.text):
            return []
        figures = (f for f in self._claim.figures if not is_vague(f) and not self._is_in_heading(f))
        found = [self._of_figure(figure, end) for figure in figures for end in ends_of(figure)]
        for quotation, is_certain in misquoted(self._claim, self._sources):
            is_lacking = is_certain and (quotation, True) in misquoted(self._claim, self._linked())
            found.append(Mismatch(Difference("quotation", quotation), is_lacking))
        return list(dict.fromkeys(filter(None, found)))

    def _of_figure(self, figure: Figure, end: Figure) -> Mismatch | None:
        """`end` is the figure, or one end of it if it is a range."""
        claim, search = self._claim, FigureSearch(self._claim, end)
        fit = search.fit_in(self._sources)
        passages = search.passages(self._sources, self.hits) if fit < SOURCED else []
        if (fit := max(fit, search.fit_near(passages))) >= SOURCED:
            return None
        operands = claim.figures_at_hand if is_comparison(figure) else claim.wording.figures
        is_derived, is_its_own = follows_from(end, operands), self._may_be_made_up(figure)
        is_its_own = is_its_own or (fit < 0 and follows_from(end, search.operands(passages)))
        rival = search.rival(passages, fit, must_be_near=is_its_own or fit >= _DOUBTFUL)
        is_rival_at_hand = any(rival and rival.hit.source is hit.source for hit in self.hits[:1])
        least = _RIVAL if is_distinctive(end) and not is_its_own else _PLAIN_RIVAL
        least = least if is_rival_at_hand and not is_derived else _VERBATIM
        rival = rival if rival and _outweighs(rival, fit, least) else None
        if rival is None and (is_derived or fit >= _DOUBTFUL):
            return None
        lacking = Difference("date" if end.value.dimension == DATE else "figure", figure.written)
        is_lacking = fit < 0 and not is_its_own and self._needs_a_source(end, is_rival_at_hand)
        borrowed = max(_BORROWED, rival.fit.total - _MARGIN if rival else 0)
        if not (rival or is_lacking) or search.fit_in(self._linked()) >= borrowed:
            return Mismatch(lacking, is_certain=False)
        if rival is None or (fit < 0 and _may_be_something_else(rival, end)):
            return Mismatch(lacking, is_certain=True)
        page, given = _part_replaced(figure, end, rival.figure), rival.figure.written
        wordings = correction_of(claim.text, figure, page, rival.figure)
        difference = Difference(lacking.kind, page, given, *wordings)
        return Mismatch(difference, True, rival.hit)

    def _may_be_made_up(self, figure: Figure) -> bool:
        """A page counts its list in the lead-in, supposes, gives samples and dates its edits."""
        claim = self._claim
        return (
            (claim.text.endswith(":") and not is_distinctive(figure))
            or bool(_SUPPOSING.search(claim.text, 0, figure.start))
            or (
                figure.value.is_amount
                and not is_exact(figure)
                and bool(_ANYONE.search(claim.text[: figure.start]))
            )
            or is_specimen(claim, figure.start)
            or claim.is_in_its_lifetime(figure)
        )

    def _needs_a_source(self, figure: Figure, has_rival: bool) -> bool:
        """A page works out comparisons, and estimates from its other figures.

        It does not where the source gives such a figure itself. Shares are too common to tell so.
        """
        is_rough = figure.value.bound == "about" and not is_exact(figure)
        is_result = is_comparison(figure) or (is_rough and len(self._claim.figures) > 1)
        is_worked_out = is_result and not (has_rival and figure.value.dimension != "share")
        return is_distinctive(figure) and not is_worked_out and not self._has_month(figure)

    def _has_month(self, figure: Figure) -> bool:
        """A speaker says "in December", and the page works out the year."""
        month = re.search("[A-Z][a-z]+", figure.written) if figure.value.dimension == DATE else None
        bare = month and re.compile(rf"{month[0]}\b(?![ \d,]{{0,5}}\d{{4}})")
        return bare is not None and any(bare.search(hit.source.text) for hit in self.hits[:1])

    def _is_in_heading(self, figure: Figure) -> bool:
        """A page may date a source, and name it, by the source's own properties."""
        if figure.value.dimension not in (DATE, LABEL):
            return False
        return any(gives(own, figure) for s in self._sources for own in s.heading_figures)


def _outweighs(rival: Rival, fit: float, least: float) -> bool:
    margin = _MARGIN if fit < _DOUBTFUL or rival.fit.is_enclosed else _ONE_SIDED_MARGIN
    margin = _DATE_MARGIN if rival.figure.value.dimension == DATE and fit < _PLAIN_RIVAL else margin
    return rival.fit.total >= max(least, fit + margin if fit >= 0 else 0)


def _may_be_something_else(rival: Rival, figure: Figure) -> bool:
    """Then it is not offered as the right value."""
    is_placed = rival.fit.beside >= _PLACED and is_near(figure, rival.figure)
    return not is_placed and rival.fit.total < _PLAIN_RIVAL


def _part_replaced(figure: Figure, end: Figure, rival: Figure) -> str:
    """A source may give one end of a range, a number with no unit, or a day with no year."""
    if figure.value.dimension == DATE and not rival.value.has_year:
        return _YEAR_AFTER.sub("", figure.written)
    is_part = NUMBER.fullmatch(rival.written) or (end != figure and rival.value.bound != "range")
    numbers = (
        n for n in NUMBER.findall(figure.written) if is_part and {plain_number(n)} == end.numbers
    )
    return next(numbers, figure.written)
