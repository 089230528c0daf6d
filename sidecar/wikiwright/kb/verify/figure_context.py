"""Whether a number in a source is a figure of the same thing as one on a page."""

from collections.abc import Iterable
from itertools import islice

from wikiwright.claims.figures import Figure
from wikiwright.claims.wording import places_of
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.source_text import IndexedSource

# Distances from the number, in characters.
_REACH = 240
_CLOSE = 50
_TOUCHING = 20
_LETTERS = 5
_MOST_TRIED = 2000
_MOST_PLACES = 40


class FigureContext:
    """The words around a figure, by their first letters, which are quick to look for."""

    def __init__(self, claim: PageClaim, figure: Figure) -> None:
        end = figure.start + len(figure.written)
        before, after = (
            [
                part[a:b][:_LETTERS].lower()
                for a, b in places_of({*claim.roots}, part, claim.language)
            ]
            for part in (claim.text[: figure.start], claim.text[end:])
        )
        self._all, self._next = {*before, *after}, {*before[-2:], *after[:2]}
        self._before, self._after = before[-1:], after[:1]

    def fit(self, source: IndexedSource, offset: int) -> float:
        """How alike the words around a place in a source are, from 0 to 1."""
        wide = source.lower[max(offset - _REACH, 0) : offset + _REACH]
        close = source.lower[max(offset - _CLOSE, 0) : offset].rjust(_CLOSE)
        close += source.lower[offset : offset + _CLOSE]
        shared = sum(map(wide.__contains__, self._all)) / max(min(len(self._all), 12), 2)
        beside = sum(map(close.__contains__, self._next)) / max(len(self._next), 2)
        touches = any(word in close[_CLOSE - _TOUCHING : _CLOSE] for word in self._before) or any(
            word in close[_CLOSE : _CLOSE + _TOUCHING] for word in self._after
        )
        return 0.5 * min(shared, 1) + 0.3 * beside + 0.2 * touches

    def ranked(
        self, places: Iterable[tuple[IndexedSource, int]]
    ) -> list[tuple[float, IndexedSource, int]]:
        fits = (
            (self.fit(source, offset), source, offset)
            for source, offset in islice(places, _MOST_TRIED)
        )
        return sorted(fits, key=lambda each: -each[0])[:_MOST_PLACES]
