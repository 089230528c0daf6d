"""Whether a number in a source stands where a figure stands on the page.

Each word near the page's figure counts by how unlikely it is to be as near the source's number by
chance. So a rare word or another figure outweighs several words that the source uses throughout.
"""

import math
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from wikiwright.claims.figures import Figure
from wikiwright.claims.words import NUMBER, PIECE, plain_number, terms_in
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.source_text import Source
from wikiwright.search.nearest import rarity
from wikiwright.text.words import WORD

_AROUND = 240
_FADING = 0.12
"""A word counts for less with each word between it and the figure."""
_BESIDE = 3
_COPIED = 2.5
"""For each word in an unbroken run with the number, small words too."""
_PRIOR_WORDS = 1000
"""In a short source no word is common, however often it stands there."""


class Fit(NamedTuple):
    total: float
    """Above about 25, the page's sentence was made from this one."""
    beside: float
    """The part from the words next to it, which tell it from the sentence's other numbers."""
    is_enclosed: bool
    """Whether those fit on both sides. In a table, the next column fits as well on one."""


class FigureContext:
    def __init__(self, claim: PageClaim, figure: Figure) -> None:
        numbers = NUMBER.finditer(figure.written)
        start = next((n.start() for n in numbers if plain_number(n[0]) in figure.numbers), 0)
        self._language, self._sides = claim.language, _sides(claim.text, figure.start + start)
        self._places: dict[str, list[int]] = {}
        for place, term in self._placed(*self._sides):
            self._places.setdefault(term, []).append(place)
        self.nearest_terms = {
            t for t, at in self._places.items() if min(map(abs, at)) <= 2 * _BESIDE
        }

    def fit(self, source: Source, offset: int) -> Fit:
        sides, places = _sides(source.text, offset), self._places
        closest: dict[str, tuple[int, int, int, int]] = {}
        for there, term in self._placed(*sides):
            for here in places.get(term, ()):
                pair = abs(here - there), abs(here), here, there
                closest[term] = min(closest.get(term, pair), pair)
        words, beside, enclosing = 0.0, 0.0, set()
        for term, (gap, far, here, there) in closest.items():
            chances = 1 + 2 * gap  # In so many places the source could have had it, and fitted.
            rare = rarity(len(source.index.holders(term)), len(source.text) // 10 + _PRIOR_WORDS)
            surprise = max(rare - math.log(chances), 0)
            words += surprise / (1 + _FADING * (far - 1))
            if far <= _BESIDE and abs(there) <= _BESIDE:
                beside += surprise / chances / far
                enclosing |= {here > 0} if gap <= 1 else set()
        if beside:
            copied = map(_same_start, _outwards(*self._sides), _outwards(*sides))
            beside += _COPIED * min(sum(copied), 2 * _BESIDE)
        return Fit(words + beside, beside, len(enclosing) == 2)

    def _placed(self, before: str, after: str) -> list[tuple[int, str]]:
        """Each term, with how many places before (below 0) or after the number it stands."""
        earlier, later = terms_in(before, self._language), terms_in(after, self._language)
        return [*enumerate(earlier, -len(earlier)), *enumerate(later, 1)]


def _sides(text: str, offset: int) -> tuple[str, str]:
    word = PIECE.match(text, offset)
    end = word.end() if word else offset
    return text[max(offset - _AROUND, 0) : offset], text[end : offset + _AROUND]


def _outwards(before: str, after: str) -> tuple[list[str], list[str]]:
    return WORD.findall(before[-60:].lower())[::-1], WORD.findall(after[:60].lower())


def _same_start(a: list[str], b: list[str]) -> int:
    return len(list(takewhile(bool, map(eq, a, b))))
