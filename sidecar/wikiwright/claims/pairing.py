"""Which statements are worth judging together. Each meets a bounded number of others."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from wikiwright.claims.english.events import EVENTS, ROLES
from wikiwright.claims.english.grammar import NUMBER_WORDS, RANK_WORDS
from wikiwright.claims.english.meanings import KINDS, LIGHT, SINGLE, SINGLING
from wikiwright.claims.facts import facts
from wikiwright.claims.reading import Reading
from wikiwright.claims.rules.acronyms import expansions
from wikiwright.claims.rules.quantities import quantities
from wikiwright.claims.statements import Statement
from wikiwright.claims.values import COUNT, RANK
from wikiwright.claims.words import topic_terms

NEIGHBOURS = 40
"""How many earlier statements with the same key a statement is compared with."""
_RARE_TERMS = 4
_COMMON = 2000
_NUMBER = re.compile(rf"\d|\b(?:{'|'.join((*NUMBER_WORDS, *RANK_WORDS))})\b")
_FACT_TERMS = frozenset({*EVENTS, *ROLES, *SINGLE, *SINGLING})
_FACT_SHAPE = re.compile(r"(?:ed|born|ilt|ten|ote|ers) \w|est\b|\b(?:is|was) ")
_NATIONAL = re.compile(r"\b(?:is|was) an? (?:\w+ ){0,2}[A-Z]\w+(?:an|sh|ch|ese|ss|ek|li)\b|est ")


class Pairing:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.terms = [topic_terms(statement.text) for statement in statements]
        self._readings: dict[int, Reading] = {}
        self._holders: dict[str, set[int]] = defaultdict(set)
        for index, terms in enumerate(self.terms):
            for term in terms:
                self._holders[term].add(index)

    def reading(self, index: int) -> Reading:
        if index not in self._readings:
            self._readings[index] = Reading(self.statements[index])
        return self._readings[index]

    def pairs(self, sought: range) -> Iterator[tuple[int, int]]:
        """Each pair once, lower index first, from different notes, with one index in `sought`."""
        seen: set[tuple[int, int]] = set()
        for found in (self._by_key(), self._by_wording()):
            for x, y in found:
                pair = (x, y) if x < y else (y, x)
                path = self.statements[x].path
                is_apart = x != y and (not path or path != self.statements[y].path)
                if is_apart and pair not in seen and (x in sought or y in sought):
                    seen.add(pair)
                    yield pair

    def _by_wording(self) -> Iterator[tuple[int, int]]:
        """Statements that hold nearly all the terms of another."""
        for index, terms in enumerate(self.terms):
            terms = terms - LIGHT or terms
            allowed = 1 + (len(terms) > 2) + (len(terms) > 5)
            shared = [holders for term in terms if len(holders := self._holders[term]) > 1]
            if len(shared) < max(1, len(terms) - allowed):
                continue
            for other in self.sharing_rare_terms(index, shared):
                if len(terms - self.terms[other]) <= allowed:
                    yield index, other

    def sharing_rare_terms(self, index: int, shared: list[set[int]] | None = None) -> list[int]:
        """The statements that share most of this one's rarest terms."""
        if shared is None:
            shared = [self._holders[term] for term in self.terms[index]]
        rare = sorted((holders for holders in shared if len(holders) > 1), key=len)[:_RARE_TERMS]
        counts: Counter[int] = Counter()
        for first, second in combinations(rare, 2):
            if len(first) <= _COMMON:
                counts.update(first & second)
        if rare and len(rare[0]) <= NEIGHBOURS and len(rare) <= 2:
            counts.update(rare[0])
        counts.pop(index, None)
        if len(counts) <= NEIGHBOURS:
            return list(counts)
        return sorted(counts, key=lambda other: (-counts[other], other))[:NEIGHBOURS]

    def _by_key(self) -> Iterator[tuple[int, int]]:
        """Statements that give the same kind of value for a subject with a term in common."""
        holders: dict[Hashable, list[int]] = defaultdict(list)
        for index in range(len(self.statements)):
            for key in self._keys(index):
                earlier = holders[key]
                yield from ((other, index) for other in earlier[-NEIGHBOURS:])
                earlier.append(index)

    def _keys(self, index: int) -> set[Hashable]:
        statement = self.statements[index]
        text = statement.text
        keys: set[Hashable] = set(expansions(text)) if "(" in text or " for " in text else set()
        may_hold_fact = self.terms[index] & _FACT_TERMS and (
            statement.label or _FACT_SHAPE.search(text)
        )
        if statement.is_aside or not (
            may_hold_fact or _NUMBER.search(text) or _NATIONAL.search(text)
        ):
            return keys
        reading = self.reading(index)
        for fact in facts(reading):
            keys.update((fact.key, who) for who in fact.owner or _subject_terms(reading))
        for quantity in quantities(reading):
            dimension = quantity.value.dimension
            words = quantity.frame if dimension in (COUNT, RANK) else ("",)
            keys.update((dimension, word, who) for word in words for who in _subject_terms(reading))
        return keys


def _subject_terms(reading: Reading) -> set[str]:
    """The empty term stands for the pages that name no subject."""
    named = set(reading.owner or reading.antecedent or reading.page.terms | reading.qualities)
    return (named - KINDS or named) | (set() if reading.page.names else {""})
