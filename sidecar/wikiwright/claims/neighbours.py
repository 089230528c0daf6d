"""For a statement, the pages that it is about and the statements that share its terms."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from heapq import nlargest

from wikiwright.claims.pages import PageTerms, StatementTerms
from wikiwright.search.nearest import TermIndex, rarity
from wikiwright.text.names import slug_key

_COMMON = 80
"""A word on more pages than this is no name, even if a page has it for a title."""
_NAMESAKES = 3
_MOST_SUBJECTS = 4
_SHORTLIST = 3
LONGEST_PAGE = 400
"""No more statements of one page are weighed."""
LINKED, NAMED = 1.0, 0.4
"""How surely a statement is about a page."""


class Neighbours:
    """The pages of one language."""

    def __init__(self, pages: Iterable[PageTerms]) -> None:
        self.pages = {page.path: page for page in pages}
        self._index = TermIndex({page: page.vocabulary.split() for page in self.pages.values()})
        self._by_link: dict[str, list[PageTerms]] = defaultdict(list)
        for page in self.pages.values():
            for link in dict.fromkeys(map(slug_key, page.names)):
                self._by_link[link].append(page)
        most = rarity(1, len(self.pages))
        self._weight = cache(lambda term: self._index.rarity(term) / most)
        self.subjects = cache(self._subjects)

    def weigh(self, terms: Iterable[str]) -> float:
        """Each term counts from 0 to 1, in a vault of any size."""
        return math.fsum(map(self._weight, terms))

    def page_of(self, said: StatementTerms) -> PageTerms:
        return self.pages[said.statement.path]

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[frozenset[str], PageTerms]]]:
        """Each name under its rarest term."""
        found = defaultdict(list)
        for page in self.pages.values():
            for name in page.name_terms:
                rarest = max(sorted(name), key=self._weight)
                if len(name) > 1 or len(self._index.holders(rarest)) <= _COMMON:
                    found[rarest].append((name, page))
        return found

    def _subjects(self, said: StatementTerms) -> dict[PageTerms, float]:
        """The other pages that it links to or names."""
        links = (self._by_link.get(link, ())[:_NAMESAKES] for link in said.statement.links)
        found = {page: LINKED for pages in links for page in pages}
        named = [
            (-self.weigh(name), page.path)
            for term in said.terms & self._by_name.keys()
            for name, page in self._by_name[term][:_COMMON]
            if name <= said.terms
        ]
        for _, path in sorted(named):
            found.setdefault(self.pages[path], NAMED)
        found.pop(self.page_of(said), None)
        return dict(list(found.items())[:_MOST_SUBJECTS])

    def searched(self, said: StatementTerms, pages: int, count: int) -> list[StatementTerms]:
        """Those with most of its rare terms, on the other pages that are nearest to it."""
        own = self.page_of(said)
        near = (page for page in self._index.nearest(said.terms, pages + 1) if page is not own)
        others = [other for page in near for other in page.statements[:LONGEST_PAGE]]
        # Counting is much quicker than weighing, so it makes the shortlist.
        counts = [len(said.terms & other.terms) for other in others]
        places = nlargest(_SHORTLIST * count, range(len(others)), key=counts.__getitem__)
        shortlist = (others[place] for place in places if counts[place])
        return nlargest(count, shortlist, key=lambda other: self.weigh(said.terms & other.terms))
