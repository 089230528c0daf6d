"""Which statements are worth judging together. Each meets a bounded number of others."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, combinations, filterfalse

from wikiwright.claims.english.meanings import LIGHT, OPPOSITES
from wikiwright.claims.keys import may_hold_value, value_keys, wording_keys
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.statements import Statement
from wikiwright.claims.words import COMPOUND, topic_terms, topic_terms_of
from wikiwright.claims.words import term as term_of
from wikiwright.text.negation import first_negation

NEIGHBOURS = 40
"""How many other statements one key or one search brings a statement together with."""
_COMMON = 2000
"""A term in more statements than this starts no search."""
_RARE_TERMS = 4
_SHORT = 8
_VARIANTS = 6
_CLAUSE = re.compile(r"[^,;:(]*")
_YEAR = re.compile(r"\b[12]\d{3}\b")
_PREFIXED = re.compile(r"\b(?:un|i[nmlr]|non-?|dis)([a-z]{4,})")

Pair = tuple[int, int]


class Pairing:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.terms: list[frozenset[str]] = []
        self.holders: dict[str, set[int]] = defaultdict(set)
        self._uses: Counter[str] = Counter()
        self._parsed: dict[int, Parsed] = {}
        self._by_wording: dict[Hashable, list[int]] = defaultdict(list)
        for index, statement in enumerate(statements):
            words = [] if statement.is_aside else COMPOUND.findall(statement.text)
            self._uses.update(words)
            self.terms.append(terms := topic_terms_of(words))
            for key in wording_keys(words, terms):
                self._by_wording[key].append(index)
            for term in terms:
                self.holders[term].add(index)

    def parsed(self, index: int) -> Parsed:
        if index not in self._parsed:
            self._parsed[index] = Parsed(self.statements[index], self._uses)
        return self._parsed[index]

    def is_apart(self, x: int, y: int) -> bool:
        """In different notes, and in different words."""
        a, b = self.statements[x], self.statements[y]
        return a.text != b.text and (a.path != b.path or not a.path)

    def pairs(self, sought: range) -> Iterator[Pair]:
        """Each pair once, lower index first, with at least one index in `sought`."""
        seen: set[Pair] = set()
        for found in (self._by_key(), self._by_search()):
            for x, y in found:
                pair = (x, y) if x < y else (y, x)
                if pair not in seen and (x in sought or y in sought) and self.is_apart(x, y):
                    seen.add(pair)
                    yield pair

    def _by_key(self) -> Iterator[Pair]:
        by_value: dict[Hashable, list[int]] = defaultdict(list)
        for index, statement in enumerate(self.statements):
            if may_hold_value(statement, self.terms[index]):
                for key in value_keys(self.parsed(index)):
                    by_value[key].append(index)
        worded = (group for group in self._by_wording.values() if len(group) > 1)
        for group in chain(by_value.values(), filterfalse(self._is_template, worded)):
            for place, index in enumerate(group):
                yield from ((other, index) for other in group[max(0, place - NEIGHBOURS) : place])

    def _is_template(self, group: list[int]) -> bool:
        """One wording with many different names in it is a form that was filled in."""
        return len({self.terms[index] for index in group}) > _VARIANTS

    def _by_search(self) -> Iterator[Pair]:
        """Statements that say what one denies, dates, or says with the opposite word."""
        for index, statement in enumerate(self.statements):
            text, terms = statement.text, self.terms[index] - LIGHT
            wanted: list[frozenset[str]] = []
            start = first_negation(text) if terms else None
            if start is not None and (negated := _CLAUSE.match(text, start)):
                # The other statement may call the subject "it".
                denied = topic_terms(text[: negated.end()]) - LIGHT
                wanted += [
                    denied,
                    denied - topic_terms(statement.page[0] if statement.page else ""),
                ]
                wanted += [topic_terms(negated[0]) - LIGHT] if len(self.holders) < _COMMON else []
            if len(terms) <= _SHORT and _YEAR.search(text):
                wanted.append(terms)
            for term in terms & OPPOSITES.keys():
                wanted += [terms - {term} | {opposite} for opposite in OPPOSITES[term]]
            for prefixed in _PREFIXED.finditer(text):
                if (root := term_of(prefixed[1])) in self.holders:
                    wanted.append(terms - topic_terms(prefixed[0]) | {root})
            for each in wanted:
                for other in self._holding(each):
                    yield index, other

    def _holding(self, terms: frozenset[str]) -> list[int]:
        is_vague = len(terms) < 2 and len(self.statements) > NEIGHBOURS
        if is_vague or not terms or not self.holders.keys() >= terms:
            return []
        rarest, *rest = sorted((self.holders[term] for term in terms), key=len)
        return sorted(rarest.intersection(*rest))[:NEIGHBOURS] if len(rarest) <= _COMMON else []

    def alike(self, index: int, limit: int) -> list[int]:
        """The statements of other notes that share most of this one's rarest terms."""
        ranked = sorted((len(self.holders[term]), term) for term in self.terms[index])
        rare = [self.holders[term] for size, term in ranked if 1 < size <= _COMMON][:_RARE_TERMS]
        counts: Counter[int] = Counter()
        for first, second in combinations(rare, 2):
            counts.update(first & second)
        for holders in rare:
            counts.update(holders if len(holders) <= NEIGHBOURS else ())
        best = sorted(counts, key=lambda other: (-counts[other], other))[: limit + NEIGHBOURS]
        return [other for other in best if self.is_apart(index, other)][:limit]
