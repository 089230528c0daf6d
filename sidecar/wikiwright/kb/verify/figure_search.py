"""Where the sources give a figure of a claim, and what they give in its place."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import NamedTuple

from wikiwright.claims.figures import Figure, figure_at, gives
from wikiwright.claims.words import NUMBER, plain_number, term, terms_in
from wikiwright.kb.verify.figure_context import FigureContext, Fit
from wikiwright.kb.verify.figure_rules import (
    ends_of,
    is_distinctive,
    is_exact,
    is_same_kind,
    is_vague,
    may_mean,
)
from wikiwright.kb.verify.matching import SourceHit, most_alike
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.source_text import Source
from wikiwright.text.values import COUNT, DATE, LABEL, RANK

SOURCED = 40
"""A place that fits so well settles it, whatever else the sources say."""
_PLAINLY = 25
_EXACT = 12
"""What three or more digits add to a place's fit."""
_BY_CHANCE = 5
_ROUGHLY = 0.1
_TRIED = 3
_IN_ITS_PLACE = 12
"""With this much of its fit from the words beside it, a number measures the same thing."""
_AS_WELL = 0.6


class Place(NamedTuple):
    """A number in a source."""

    fit: Fit
    hit: SourceHit
    offset: int

    @property
    def figure(self) -> Figure | None:
        """What it is part of, with its start in the source. None inside a name, as in mid-1932."""
        found = figure_at(self.hit.source.text, self.offset)
        return found and found[1]._replace(start=found[0])


class FigureSearch:
    """For one figure, or one end of a range."""

    def __init__(self, claim: PageClaim, figure: Figure) -> None:
        self._claim, self._figure, self._terms = claim, figure, set(claim.terms)
        self._context = FigureContext(claim, figure)

    def fit_in(self, sources: Sequence[Source], tried: int = _TRIED) -> float:
        """Of the best place that has its digits, or rounds to them. Below 0 if there is none."""
        figure, value = self._figure, self._figure.value
        spelled = filter(str.isdigit, terms_in(figure.written, self._claim.language))
        numbers = sorted(figure.numbers or spelled)
        held = {s: sorted(filter(s.index.holders, numbers), key=s.index.rarity) for s in sources}
        fit = self._fit_of({source: terms[-1:] for source, terms in held.items()}, tried)
        fit += min(fit, _EXACT) if fit > 0 and is_exact(figure) else 0
        if fit >= _PLAINLY or not (value.is_amount and value.low and is_distinctive(figure)):
            return fit
        share = max(value.slack / abs(value.low), _ROUGHLY * bool(value.bound)) + 0.001
        near = {s: s.numbers_near(value.low / value.unit, share) for s in sources}
        rounded = self._fit_of(near, tried)
        return max(fit, rounded) if rounded >= _BY_CHANCE or not value.bound else fit

    def _fit_of(self, numbers: dict[Source, list[str]], tried: int) -> float:
        hits = dict.fromkeys(
            SourceHit(source, holder)
            for source, terms in numbers.items()
            for number in terms
            for holder in source.index.holders(number)
        )
        best = -1.0
        for hit in nlargest(tried, hits, key=lambda hit: len(self._terms & hit.terms())):
            wanted = numbers[hit.source]
            found = [n for n in hit.source.digits_in(hit.number) if term(n[0]) in wanted]
            for n in found or (
                n for n in hit.source.numbers_in(hit.number) if term(n[0]) in wanted
            ):
                place = Place(self._context.fit(hit.source, n.start()), hit, n.start())
                best = place.fit.total if place.fit.total > best and self._is_at(place) else best
            if best >= SOURCED:
                break
        return best

    def fit_among(self, places: Iterable[Place]) -> float:
        """Of the first that gives the figure. Below 0 if none does."""
        return next((place.fit.total for place in places if self._is_at(place)), -1)

    def _is_at(self, place: Place) -> bool:
        figure, text = self._figure, place.hit.source.text
        digits = NUMBER.match(text, place.offset)
        has_digits = digits is not None and term(digits[0]) in figure.numbers
        # The same spelling with its unit needs no reading. A bare 5 could be 5 million.
        start = max(place.offset - len(figure.written), 0)
        is_copied = figure.written in text[start : place.offset + len(figure.written)]
        if has_digits and is_copied and not figure.written[-1].isdigit():
            return True
        given = place.figure
        return may_mean(given, figure) if given else has_digits

    def places(self, sources: Sequence[Source], limit: int, margin: int) -> list[Place]:
        """The numbers around the sentences most like the claim, or this part of it. Best first."""
        found: dict[tuple[Source, int], SourceHit] = {}
        for terms in (self._terms, self._context.nearest_terms):
            for source, middle in most_alike(terms, sources, limit):
                for n in range(
                    max(middle - margin, 0), min(middle + margin + 1, len(source.spans))
                ):
                    for number in source.numbers_in(n):
                        found[source, number.start()] = SourceHit(source, n)
        places = (Place(self._context.fit(*at), hit, at[1]) for at, hit in found.items())
        return sorted(places, key=lambda place: -place.fit.total)

    def has_rival(self, hits: Iterable[SourceHit], least: float) -> bool:
        """Whether these sentences have another number in a place that fits so well."""
        return any(
            self._context.fit(hit.source, number.start()).total >= least
            for hit in hits
            for number in hit.source.numbers_in(hit.number)
            if term(number[0]) not in self._figure.numbers
        )

    def is_rival(self, place: Place) -> bool:
        """Whether the value here measures what the figure does."""
        given, figure = place.figure, self._figure
        if given is None or is_vague(given):
            return False
        end = _end_at(given, place)
        # What a page counts is not what a source numbers, as in *Table 1*.
        is_numbering = given.value.dimension == LABEL != figure.value.dimension
        is_placed = place.fit.beside >= _IN_ITS_PLACE and bool(figure.numbers) and not is_numbering
        return (
            (is_placed or self._has_same_noun(given, place.hit.source))
            and is_same_kind(figure, end, is_placed=is_placed)
            and not may_mean(figure, end)
            and not self._is_taken(end, place)
            # If its sentence has the page's value too, it must be exactly in that one's place.
            and (place.fit.is_enclosed or not figure.numbers & place.hit.terms())
        )

    def _is_taken(self, given: Figure, place: Place) -> bool:
        """Another figure of the claim is this one."""
        ends = (end for figure in self._claim.all_figures for end in ends_of(figure))
        others = (FigureContext(self._claim, end) for end in ends if gives(given, end))
        fits = (other.fit(place.hit.source, place.offset).total for other in others)
        return any(fit > place.fit.total * _AS_WELL for fit in fits)

    def _has_same_noun(self, given: Figure, source: Source) -> bool:
        """Whether both count, or number, the same thing."""
        figure, text, language = self._figure, self._claim.text, self._claim.language
        dimensions = {figure.value.dimension, given.value.dimension}
        noun, counted = _counted(text, figure, language), _counted(source.text, given, language)
        if not dimensions <= {COUNT, LABEL, RANK}:  # 20% salt is no rival of 75% water.
            return DATE in dimensions or not (noun and counted) or bool(noun & counted)
        if LABEL in dimensions:
            name = terms_in(source.text[max(given.start - 40, 0) : given.start], language)[-1:]
            return name == terms_in(text[: figure.start], language)[-1:]
        return bool(noun & counted)


def _end_at(figure: Figure, place: Place) -> Figure:
    """Of a range, the end that stands here."""
    number = NUMBER.match(place.hit.source.text, place.offset)
    ends = (end for end in ends_of(figure) if number and end.numbers == {plain_number(number[0])})
    return next(ends, figure)


def _counted(text: str, figure: Figure, language: str) -> set[str]:
    """The first words after a figure, within its phrase."""
    start = figure.start + len(figure.written)
    after = text[start : start + 40]
    end = next((at for at, sign in enumerate(after) if sign in ",.;:()|"), None)
    return set(terms_in(after[:end], language)[:2])
