"""Which texts share the most telling terms with a given one. It ranks, and decides nothing."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from heapq import nlargest
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)

_PRIOR_TEXTS = 30
"""Keeps a term that is on every page of a tiny wiki from counting for nothing."""
_MOST_VISITS = 2000
"""A search passes over the commonest terms once it has counted so many holders."""


def rarity(holders: int, total: int) -> float:
    """What a term tells, if `holders` of `total` texts have it."""
    return math.log((total + _PRIOR_TEXTS) / (max(holders, 1) + 0.5))


class TermIndex(Generic[Key]):
    """Texts that are held in memory, by their terms."""

    def __init__(self, texts: Mapping[Key, Iterable[str]]) -> None:
        """Each text gives each of its terms once."""
        self.total = len(texts)
        self._holders: dict[str, list[Key]] = defaultdict(list)
        for key, terms in texts.items():
            for term in terms:
                self._holders[term].append(key)

    def holders(self, term: str) -> Sequence[Key]:
        return self._holders.get(term, ())

    def rarity(self, term: str) -> float:
        return rarity(len(self.holders(term)), self.total)

    def nearest(self, terms: Iterable[str], limit: int) -> list[Key]:
        """The texts with most of the rare terms, best first."""
        scores: dict[Key, float] = defaultdict(float)
        visits = 0
        for texts in sorted(map(self.holders, sorted(terms)), key=len):
            if scores and (visits := visits + len(texts)) > _MOST_VISITS:
                break
            weight = rarity(len(texts), self.total)
            for text in texts:
                scores[text] += weight
        return nlargest(limit, scores, key=scores.__getitem__)
