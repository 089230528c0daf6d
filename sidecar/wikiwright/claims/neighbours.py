"""For a statement, the statements of other pages that are about the same subject and matter."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from wikiwright.claims.stored import StoredPage, StoredStatement
from wikiwright.text.names import slug_key
from wikiwright.text.values import Value

_COMMON = 200
"""A term in more statements than this starts no search, which keeps a whole scan linear."""
_SEARCHED_TERMS = 6
_FROM_SEARCH = 20
_NAMESAKES = 3
_SHORT_NAME = 3
_MOST_SUBJECTS = 4
_LONGEST_PAGE = 400
_ON_SUBJECTS = 6
_ELSEWHERE = 3
LINKED, NAMED, SHARED = 1.0, 0.4, 0.2
"""How surely two statements have one subject: one links to the other's page, names it, or both
link to a third."""


class Neighbour(NamedTuple):
    likeness: float
    """The share of the statement's words, the rarer counting more, that the other has too."""
    weight: float
    """Those words' weight."""
    subject: float
    other: StoredStatement


class Neighbours:
    """The statements of one language's pages."""

    def __init__(self, pages: Iterable[StoredPage]) -> None:
        self.pages = {page.path: page for page in pages}
        self.statements = [each for page in self.pages.values() for each in page.statements]
        self.holders: dict[str, list[StoredStatement]] = defaultdict(list)
        for each in self.statements:
            for term in each.terms:
                self.holders[term].append(each)
        total = len(self.statements) + 1
        # From 0 to 1 in a vault of any size.
        self.weights = {
            term: math.log(1 + total / len(holders)) / math.log(1 + total)
            for term, holders in self.holders.items()
        }
        self._values: dict[StoredPage, set[Value]] = {}
        self.by_name: dict[str, list[StoredPage]] = defaultdict(list)
        self._by_term: dict[str, list[tuple[frozenset[str], StoredPage]]] = defaultdict(list)
        for page in self.pages.values():
            for key in {slug_key(name) for name in page.names}:
                self.by_name[key].append(page)
            for name in page.name_terms:
                rarest = min(name, key=lambda term: (len(self.holders.get(term, ())), term))
                self._by_term[rarest].append((name, page))

    def weigh(self, terms: Iterable[str]) -> float:
        return math.fsum(map(self.weights.__getitem__, terms))

    def values_on(self, page: StoredPage) -> set[Value]:
        if page not in self._values:
            self._values[page] = {value for said in page.statements for value in said.values}
        return self._values[page]

    def subjects(self, said: StoredStatement) -> dict[StoredPage, float]:
        """The other pages that it links to or names."""
        found = {p: LINKED for key in said.links for p in self.by_name.get(key, ())[:_NAMESAKES]}
        named = [
            (-self.weigh(name), page.path)
            for term in said.terms & self._by_term.keys()
            for name, page in self._by_term[term][:_COMMON]
            if name <= said.terms and (len(name) > 1 or len(self.holders[term]) <= _COMMON)
        ]
        for _, path in sorted(named):
            found.setdefault(self.pages[path], NAMED)
        found.pop(self.pages[said.statement.path], None)
        return dict(list(found.items())[:_MOST_SUBJECTS])

    def nearest(self, said: StoredStatement) -> list[Neighbour]:
        """The few most alike on its subjects' pages, and then on any page. The best first."""
        terms, found = said.terms, []
        subjects, whole = self.subjects(said), self.weigh(terms)
        # A long title that it links to says what it cites, and not what it claims.
        linked = (page.name_union for page, subject in subjects.items() if subject == LINKED)
        cited = terms & frozenset().union(*(name for name in linked if len(name) > _SHORT_NAME))
        for page, subject in subjects.items():
            name = terms & page.name_union | cited
            matter, rest = terms - name, whole - self.weigh(name)
            for other in page.statements[:_LONGEST_PAGE]:
                if (shared := matter & other.terms) and not other.is_pointer:
                    weight = self.weigh(shared)
                    found.append(Neighbour(weight / rest, weight, subject, other))
        found = sorted(found, key=_closeness, reverse=True)[:_ON_SUBJECTS]
        own, elsewhere = self.pages[said.statement.path], []
        for other in self._searched(said):
            page = self.pages[other.statement.path]
            if page is own or page in subjects:
                continue
            subject = 0.0 if set(said.links).isdisjoint(other.links) else SHARED
            if any(own in self.by_name.get(key, ()) for key in other.links):
                subject = NAMED
            weight = self.weigh(terms & (other.terms | page.name_union) - cited)
            elsewhere.append(Neighbour(weight / whole, weight, subject, other))
        return found + sorted(elsewhere, key=_closeness, reverse=True)[:_ELSEWHERE]

    def _searched(self, said: StoredStatement) -> list[StoredStatement]:
        """Those that have most of its rarest terms."""
        rare = sorted((len(self.holders[term]), term) for term in said.terms)
        searched = [self.holders[term] for size, term in rare if 1 < size <= _COMMON]
        counts = Counter(chain.from_iterable(searched[:_SEARCHED_TERMS]))
        return sorted(counts, key=counts.__getitem__, reverse=True)[:_FROM_SEARCH]


def _closeness(near: Neighbour) -> float:
    return near.weight * (1 + near.subject)
