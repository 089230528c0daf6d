"""A wiki's disputed facts, without those that its owner has dismissed."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from wikiwright.claims.conflicts import PageNames, fact_keys, find_conflicts
from wikiwright.claims.figures import Figure
from wikiwright.claims.other_value import Conflict
from wikiwright.claims.pages import scanned_pages
from wikiwright.claims.statements import Statement, statements_in
from wikiwright.claims.tokens import may_have_value
from wikiwright.progress import Progress
from wikiwright.store.store import stored
from wikiwright.wiki.ledger import Ledger
from wikiwright.wiki.names import names_of
from wikiwright.wiki.wiki import Wiki


def disputed_facts(wiki: Wiki, progress: Progress) -> list[list[Conflict]]:
    """Each as enough pairs to show every statement of it, the dismissed ones too."""
    _fact_keys.prepare(wiki, scanned_pages(wiki), progress, "Comparing statements")
    return _disputed_facts(wiki)


@stored
def _valued_statements(wiki: Wiki, path: str) -> list[Statement]:
    return statements_in(wiki.page(path), may_have_value)


@stored
def _fact_keys(wiki: Wiki, path: str) -> list[tuple[int, str]]:
    return sorted({key for each in _valued_statements(wiki, path) for key in fact_keys(each)})


@stored
def _disputed_facts(wiki: Wiki, _: str) -> list[list[Conflict]]:
    """Only the pages that give one fact two values are unpacked."""
    stated: dict[int, list[tuple[str, str]]] = defaultdict(list)
    languages: dict[str, list[str]] = defaultdict(list)
    for path, keys in _fact_keys.of_each(wiki, scanned_pages(wiki)):
        languages[wiki.layout.wiki_of(path)].append(path)
        for key, values in keys:
            stated[key].append((values, path))
    involved = {
        path
        for places in stated.values()
        if places[1:] and all(len(set(column)) > 1 for column in zip(*places, strict=True))
        for _, path in places
    }
    return [
        fact
        for paths in languages.values()
        if (read := [path for path in paths if path in involved])
        for fact in find_conflicts(
            (each for path in read for each in _valued_statements(wiki, path)),
            PageNames({path: names_of(wiki, path).all for path in paths}),
        )
    ]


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
