"""A wiki's disputed facts, without those that its owner has dismissed."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from wikiwright.claims.conflicts import PageNames, fact_keys, find_conflicts
from wikiwright.claims.figures import Figure
from wikiwright.claims.other_value import Conflict
from wikiwright.claims.pages import scanned_pages
from wikiwright.claims.statements import Statement, statements_in
from wikiwright.claims.written_values import may_have_value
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
def _fact_keys(wiki: Wiki, path: str) -> list[tuple[int, str, int]]:
    """The `fact_keys` of each of `_valued_statements`, followed by its place among them."""
    statements = enumerate(_valued_statements(wiki, path))
    return [(*key, place) for place, each in statements for key in sorted(fact_keys(each))]


@stored
def _contested(wiki: Wiki, _: str) -> list[Statement]:
    """Those whose words stand on another page with other values. Few edits change them."""
    stated: dict[int, list[tuple[str, str, int]]] = defaultdict(list)
    for path, keys in _fact_keys.of_each(wiki, scanned_pages(wiki)):
        for key, values, place in keys:
            stated[key].append((values, path, place))
    places = {
        (path, place)
        for alike in stated.values()
        if alike[1:] and len({x[0] for x in alike}) > 1 and len({x[1] for x in alike}) > 1
        for _, path, place in alike
    }
    return [_valued_statements(wiki, path)[place] for path, place in sorted(places)]


@stored
def _disputed_facts(wiki: Wiki, _: str) -> list[list[Conflict]]:
    """Each language apart."""
    statements: dict[str, list[Statement]] = defaultdict(list)
    names: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for each in _contested(wiki):
        statements[wiki.layout.wiki_of(each.path)].append(each)
    for path, own in names_of.of_each(wiki, scanned_pages(wiki) if statements else ()):
        names[wiki.layout.wiki_of(path)][path] = own.all
    return [
        fact
        for language, own in statements.items()
        for fact in find_conflicts(own, PageNames(names[language]))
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
