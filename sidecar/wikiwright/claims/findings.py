"""A wiki's disputed facts, without those that its owner has dismissed."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from wikiwright.claims.conflicts import PageNames, find_conflicts
from wikiwright.claims.figures import Figure
from wikiwright.claims.other_value import Conflict
from wikiwright.claims.pages import PageTerms
from wikiwright.wiki.ledger import Ledger


def disputed_facts(pages: list[PageTerms]) -> list[list[Conflict]]:
    """Of the pages of one language. Only those that give one fact two values are unpacked."""
    stated: dict[int, list[tuple[str, PageTerms]]] = defaultdict(list)
    for page in pages:
        for key, values in page.facts:
            stated[key].append((values, page))
    involved = {
        page
        for places in stated.values()
        if all(len(set(column)) > 1 for column in zip(*places, strict=True))
        for _, page in places
    }
    statements = (x.statement for page in pages if page in involved for x in page.statements)
    return find_conflicts(statements, PageNames({page.path: page.names for page in pages}))


def value_key(figure: Figure) -> Hashable:
    """The same for `19` and `nineteen`."""
    return figure.value._replace(slack=0, is_round=False)


def by_values(fact: Iterable[Conflict]) -> list[list[Conflict]]:
    """A fact's conflicts, apart for each two values."""
    found: dict[Hashable, list[Conflict]] = defaultdict(list)
    for conflict in fact:
        found[frozenset(map(value_key, conflict.values))].append(conflict)
    return list(found.values())


def is_dismissed(ledger: Ledger, conflicts: list[Conflict]) -> bool:
    """One dismissed pair covers every repetition of its two values of that fact."""
    ours, theirs = {each.a.text for each in conflicts}, {each.b.text for each in conflicts}
    return any(ledger.is_dismissed(a, b) for a in ours for b in theirs)
