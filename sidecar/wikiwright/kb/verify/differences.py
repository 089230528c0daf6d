"""The figures, dates and quotations of a claim that its sources lack or give otherwise."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from wikiwright.claims.figures import Figure, gives
from wikiwright.claims.words import NUMBER, plain_number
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
from wikiwright.kb.verify.figure_search import SOURCED, FigureSearch, Place
from wikiwright.kb.verify.matching import SourceHit, most_alike
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.quotations import is_specimen, misquoted
from wikiwright.kb.verify.report import Difference
from wikiwright.kb.verify.source_text import Source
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
_RIVAL = 18
_PLAIN_RIVAL = 32
_VERBATIM = 45
# By how much another value's place must fit better than any that has the page's own.
_DATE_MARGIN = 15
_MARGIN = 25
_ONE_SIDED_MARGIN = 35
_NEAREST = 3
_THOROUGHLY = 30
_WIDELY = 10
"""So many sentences are searched for another spelling before a figure is called lacking."""
_OPERANDS = 4
"""From more, nearly any figure could be worked out."""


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
        sources: Sequence[Source],
        linked: Callable[[], Sequence[Source]],
    ) -> None:
        """`linked` opens the sources of the pages that its paragraph links to."""
        self._claim, self._sources, self._linked = claim, sources, linked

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
        if not is_distinctive(end) and not search.has_rival(self._best, _PLAIN_RIVAL):
            return None  # No source need give it, so only another value in its place would matter.
        fit = search.fit_in(self._sources)
        if fit >= SOURCED:
            return None
        # Against a figure that has a place of its own, only the very nearest sentence counts.
        places = search.places(self._sources, *((_NEAREST, 1) if fit < _DOUBTFUL else (1, 0)))
        fit = max(fit, search.fit_among(p for p in places if p.fit.total > max(fit, _DOUBTFUL)))
        operands = claim.all_figures + (claim.figures_before if is_comparison(figure) else [])
        if fit >= SOURCED or follows_from(end, operands):
            return None
        is_its_own = self._may_be_made_up(figure) or (fit < 0 and follows_from(end, _given(places)))
        least = _RIVAL if is_distinctive(end) and not is_its_own else _PLAIN_RIVAL
        rivals = (p for p in places if _outweighs(p, end, fit, least) and search.is_rival(p))
        rival = next((p for p in rivals if p.fit.total >= _VERBATIM or self._is_at_hand(p)), None)
        given = rival.figure if rival else None
        if given and (is_its_own or fit >= _DOUBTFUL) and not is_near(end, given):
            rival = given = None
        if rival is None and fit >= _DOUBTFUL:
            return None
        lacking = Difference("date" if end.value.dimension == DATE else "figure", figure.written)
        is_lacking = fit < 0 and not is_its_own and self._needs_a_source(end)
        is_lacking = is_lacking and not self._has_digits(end)
        if rival or is_lacking:  # A finding is rare, and worth a longer search.
            fit = max(fit, search.fit_in(self._sources, _THOROUGHLY))
            rival = rival if rival and _outweighs(rival, end, fit, least) else None
            is_lacking = is_lacking and fit < 0
        if is_lacking and not rival:
            is_lacking = search.fit_among(search.places(self._sources, _WIDELY, 0)) < 0
        borrowed = max(_BORROWED, rival.fit.total - _MARGIN if rival else 0)
        if not (rival or is_lacking) or search.fit_in(self._linked(), _THOROUGHLY) >= borrowed:
            return None if fit >= _DOUBTFUL and not rival else Mismatch(lacking, is_certain=False)
        # A value of another size in a loose place may be something else, and is not offered.
        if not (rival and given) or (rival.fit.total < _PLAIN_RIVAL and not is_near(end, given)):
            return Mismatch(lacking, is_certain=True)
        page = _part_replaced(figure, end, given)
        wordings = correction_of(claim.text, figure, page, given)
        return Mismatch(Difference(lacking.kind, page, given.written, *wordings), True, rival.hit)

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

    def _needs_a_source(self, figure: Figure) -> bool:
        """A page works out comparisons, and estimates from its other figures."""
        is_rough = figure.value.bound == "about" and not is_exact(figure)
        is_result = is_comparison(figure) or (is_rough and len(self._claim.figures) > 1)
        return is_distinctive(figure) and not is_result and not self._has_month(figure)

    def _has_digits(self, figure: Figure) -> bool:
        """Inside a word, as in *pycon2026*, they are no term."""
        numbers = figure.numbers if is_exact(figure) or figure.value.dimension == DATE else ()
        glued = [re.compile(rf"[A-Za-z][-_]?{re.escape(n)}(?!\d)") for n in numbers]
        return len(glued) == 1 and any(glued[0].search(s.text) for s in self._sources)

    def _has_month(self, figure: Figure) -> bool:
        """A speaker says "in December", and the page works out the year."""
        month = re.search("[A-Z][a-z]+", figure.written) if figure.value.dimension == DATE else None
        bare = month and re.compile(rf"{month[0]}\b(?![ \d,]{{0,5}}\d{{4}})")
        return bare is not None and any(bare.search(hit.source.text) for hit in self._best)

    def _is_at_hand(self, place: Place) -> bool:
        """Whether it is in the source that the claim is most like."""
        return any(hit.source is place.hit.source for hit in self._best)

    @cached_property
    def _best(self) -> list[SourceHit]:
        return most_alike(set(self._claim.terms), self._sources, 1)

    def _is_in_heading(self, figure: Figure) -> bool:
        """A page may date a source, and name it, by the source's own properties."""
        if figure.value.dimension not in (DATE, LABEL):
            return False
        return any(gives(own, figure) for s in self._sources for own in s.heading_figures)


def _given(places: list[Place]) -> list[Figure]:
    """The figures that stand most nearly where the page's does, from which it may be worked out."""
    figures = (place.figure for place in places if place.fit.total > _DOUBTFUL)
    return list({f.value: f for f in figures if f and not is_vague(f)}.values())[:_OPERANDS]


def _outweighs(place: Place, figure: Figure, fit: float, least: float) -> bool:
    margin = _MARGIN if fit < _DOUBTFUL or place.fit.is_enclosed else _ONE_SIDED_MARGIN
    margin = _DATE_MARGIN if figure.value.dimension == DATE and fit < _PLAIN_RIVAL else margin
    return place.fit.total >= max(least, fit + margin if fit >= 0 else 0)


def _part_replaced(figure: Figure, end: Figure, rival: Figure) -> str:
    """A source may give one end of a range, a number with no unit, or a day with no year."""
    if figure.value.dimension == DATE and not rival.value.has_year:
        return _YEAR_AFTER.sub("", figure.written)
    is_part = NUMBER.fullmatch(rival.written) or (end != figure and rival.value.bound != "range")
    numbers = (
        n for n in NUMBER.findall(figure.written) if is_part and {plain_number(n)} == end.numbers
    )
    return next(numbers, figure.written)
