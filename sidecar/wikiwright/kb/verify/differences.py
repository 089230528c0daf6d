"""The figures, dates and quotations of a claim that its sources lack or give otherwise."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from wikiwright.claims.figures import Figure, gives
from wikiwright.claims.wording import roots_in
from wikiwright.kb.verify.figure_context import FigureContext
from wikiwright.kb.verify.figure_rules import (
    ends_of,
    follows_from,
    is_distinctive,
    is_exact,
    is_roughly,
    stands_for,
)
from wikiwright.kb.verify.matching import SourceHit, best_sentences
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.quotations import is_specimen, misquoted
from wikiwright.kb.verify.report import Difference
from wikiwright.kb.verify.source_text import IndexedSource
from wikiwright.text.values import (
    COUNT,
    DATE,
    LABEL,
    RANK,
)

MAY_DIFFER = re.compile(
    r"[\d\"“«]|\b(?:t(?:wo|h[ri]|en|we)|f(?:o[ur]|i[vf])|s(?:ix|ev)|eigh|nine|elev)", re.I
)
"""Only a sentence with a figure or a quotation can differ."""
_VAGUE = re.compile(
    r"(?:one|first|second|zero)\b(?! [a-z]*(?:dred|sand|llion))|\W*(?:0|10+s)$", re.IGNORECASE
)
_SUPPOSING = re.compile(r"^\W*(?:If|Suppose|Imagine|Say)\b|\be\.g\b")
_PHRASE = re.compile(r"[^,.;:()|]*")
# How well a place in a source fits a figure's words, from 0 to 1, decides what the figure is.
_SOURCED = 0.7
_DOUBTFUL = 0.25
_RIVAL = 0.3
_PLAIN_RIVAL = 0.45
"""A rival that fits less may be something else, and is not offered as the right value."""
_SMALL_RIVAL = 0.6
_MARGIN = 0.25
"""By how much another value must fit better than any place that has the page's own."""
_BY_CHANCE = 0.15
_NEAR_BONUS = 0.1
_OUTWEIGHING = 0.65
"""What a rival needs where the page's own value stands somewhere in the sources too."""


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
        beside: Sequence[IndexedSource] = (),
    ) -> None:
        self._claim, self._sources, self._beside = claim, sources, beside

    @cached_property
    def hits(self) -> list[SourceHit]:
        return best_sentences(self._claim, self._sources, self._beside)

    @cached_property
    def mismatches(self) -> list[Mismatch]:
        if not MAY_DIFFER.search(self._claim.text):
            return []
        quoted = (
            Mismatch(Difference("quotation", quotation), is_certain)
            for quotation, is_certain in misquoted(self._claim, self._sources)
        )
        found = [*map(self._of_figure, self._claim.figures), *quoted]
        return list(dict.fromkeys(filter(None, found)))

    def _of_figure(self, figure: Figure) -> Mismatch | None:
        if _VAGUE.match(figure.written) or self._is_in_heading(figure):
            return None
        claim = self._claim
        ends = [(self._fit_in_sources(end), end) for end in ends_of(figure)]
        fit, end = min(ends, key=lambda each: each[0])
        if fit >= _SOURCED or follows_from(figure, self._claim.wording.figures):
            return None
        lacking = Difference("date" if figure.value.dimension == DATE else "figure", figure.written)
        # A page counts its own list in the lead-in, and makes up the figures of a supposition.
        is_own_count = claim.text.endswith(":") and not is_distinctive(end)
        if is_own_count or _SUPPOSING.search(claim.text, 0, figure.start):
            return Mismatch(lacking, is_certain=False) if fit < _DOUBTFUL else None
        rival_fit, rival, hit = max(self._rivals(end), key=lambda r: r[0], default=(0, "", None))
        is_lacking = fit < 0 and is_distinctive(end) and not self._has_bare_month(end)
        is_sample = is_specimen(claim, figure.start)
        least = _RIVAL if is_distinctive(end) and not is_sample else _SMALL_RIVAL
        if fit >= 0:
            least = max(_OUTWEIGHING, fit + _MARGIN * (1 + is_exact(end)))
        if rival_fit >= least:
            if rival_fit >= _PLAIN_RIVAL:
                wording = _with_its_word(claim.text, figure)
                return Mismatch(replace(lacking, source=rival, wording=wording), True, hit)
            is_lacking = True
        return Mismatch(lacking, is_lacking and not is_sample) if fit < _DOUBTFUL else None

    def _fit_in_sources(self, figure: Figure) -> float:
        """Of the best place that gives the figure. Below 0 if there is none."""
        best, context = -1.0, FigureContext(self._claim, figure)
        for fit, source, offset in context.ranked(self._as_written(figure)):
            found = source.figure_at(offset)
            # No figure is read inside a name, such as mid-1932.
            if found is None or (stands_for(found[1], figure) and _counts(found[1], figure, fit)):
                best = fit
                break
        if is_exact(figure) and best >= _SOURCED - _MARGIN:
            return _SOURCED
        for hit in self.hits if best < _SOURCED else ():
            for offset, given in hit.figures(margin=1).items():
                if stands_for(given, figure) or is_roughly(given, figure):
                    fit = context.fit(hit.source, offset) + _NEAR_BONUS
                    best = max(best, fit) if _counts(given, figure, fit) else best
        for fit, source, offset in context.ranked(self._rounded(figure)) if best < _SOURCED else ():
            found = source.figure_at(offset) if fit > best else None
            if found and gives(found[1], figure) and _counts(found[1], figure, fit):
                return fit
        return best

    def _has_bare_month(self, figure: Figure) -> bool:
        """A speaker says "in December", and the page works out the year."""
        month = re.search("[A-Z][a-z]+", figure.written) if figure.value.dimension == DATE else None
        bare = month and re.compile(rf"{month[0]}\b(?![ \d,]{{0,5}}\d{{4}})")
        return bare is not None and any(bare.search(hit.text) for hit in self.hits)

    def _is_in_heading(self, figure: Figure) -> bool:
        """A page may date a source, and name it, by the source's own properties."""
        if figure.value.dimension not in (DATE, LABEL):
            return False
        return any(gives(own, figure) for s in self._sources for own in s.heading_figures)

    def _as_written(self, figure: Figure) -> Iterator[tuple[IndexedSource, int]]:
        for source in self._sources:
            places = (source.numbers.get(number, []) for number in sorted(figure.numbers))
            yield from (
                (source, offset) for offset in min(filter(None, places), key=len, default=[])
            )

    def _rounded(self, figure: Figure) -> Iterator[tuple[IndexedSource, int]]:
        """Or on another scale: 600K for 600,000."""
        value = figure.value
        slack = max(value.slack, 0.1 * value.low * bool(value.bound)) / value.unit
        for source in self._sources if value.is_amount and is_distinctive(figure) else ():
            amount = value.low / value.unit
            yield from (
                (source, at) for at in (*source.near(amount, slack), *source.spelling(amount))
            )

    def _rivals(self, figure: Figure) -> Iterator[tuple[float, str, SourceHit]]:
        """The values that the nearest sentences give in the figure's place."""
        context = FigureContext(self._claim, figure)
        claimed = [end for own in self._claim.wording.figures for end in ends_of(own)]
        for hit in self.hits:
            for offset, given in hit.figures().items():
                is_claimed = any(
                    stands_for(given, end) or is_roughly(given, end) for end in claimed
                )
                if not is_claimed and self._is_same_measure(figure, given, hit.source, offset):
                    yield context.fit(hit.source, offset), given.written, hit

    def _is_same_measure(
        self, figure: Figure, given: Figure, source: IndexedSource, at: int
    ) -> bool:
        want, have = figure.value, given.value
        is_plain = {want.dimension, have.dimension} <= {COUNT, LABEL}
        if (want.dimension != have.dimension and not is_plain) or _VAGUE.match(given.written):
            return False
        if want.dimension == DATE:
            return want.has_year == have.has_year
        text, language = self._claim.text, self._claim.language
        noun = _counted(text, figure.start + len(figure.written), language)
        counted = _counted(source.text, at + len(given.written), language)
        if not is_plain and want.dimension != RANK:
            is_other = bool(noun and counted) and noun.isdisjoint(counted)  # 20% salt, 75% water.
            return not is_other and (
                want.unit == have.unit or 1 / 3 < want.low / (have.low or 1) < 3
            )
        if LABEL in (want.dimension, have.dimension):
            name = roots_in(text[: figure.start], language)[-1:]
            is_named = name == roots_in(source.text[max(at - 40, 0) : at], language)[-1:]
            return is_named if name else bool(noun & counted)
        is_near = 1 / 3 < want.low / (have.low or 1) < 3
        is_alike = is_near or is_distinctive(figure) == is_distinctive(given)
        return is_alike and bool(noun & counted or (not noun | counted and is_distinctive(figure)))


def _counts(given: Figure, figure: Figure, fit: float) -> bool:
    """A 9 with no unit, among other words, is not the page's 9%."""
    has_unit = figure.value.is_amount and figure.value.dimension not in (
        COUNT,
        given.value.dimension,
    )
    return not has_unit or fit >= _BY_CHANCE or is_exact(figure)


def _with_its_word(text: str, figure: Figure) -> str:
    """A bare 19 would be corrected wherever it stands."""
    start, end = figure.start, figure.start + len(figure.written)
    if figure.value.dimension == LABEL:
        start = text.rfind(" ", 0, max(start - 1, 0)) + 1
    elif figure.value.dimension in (COUNT, RANK) and (noun := re.match(r"[ -]\w+", text[end:])):
        end += noun.end()
    return text[start:end]


def _counted(text: str, end: int, language: str) -> set[str]:
    """The first words after a number, within its phrase."""
    phrase = _PHRASE.match(text, end, end + 40)
    return set(roots_in(phrase[0] if phrase else "", language)[:2])
