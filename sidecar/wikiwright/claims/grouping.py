"""Many conflicts are one disputed fact, said several times."""

from collections import defaultdict
from collections.abc import Hashable

from wikiwright.claims.conflicts import Conflict
from wikiwright.claims.statements import Statement
from wikiwright.claims.tokens import read_tokens


def value_key(written: str) -> Hashable:
    """The same for `19` and `nineteen`, and for `Model-Context` and `model context`."""
    return (
        tuple(
            token.value._replace(slack=0, is_round=False)
            if token.value
            else token.term or token.kind == "not"
            for token in read_tokens(written)
            if token.value or token.term or token.kind == "not"
        )
        or written.casefold()
    )


def sides_of(conflict: Conflict) -> list[tuple[Statement, str]]:
    return [(conflict.a, conflict.verdict.a), (conflict.b, conflict.verdict.b)]


def group_conflicts(conflicts: list[Conflict]) -> list[list[Conflict]]:
    """Two are in one group if they dispute the same value of the same statement."""
    parents: dict[Hashable, Hashable] = {}

    def root(node: Hashable) -> Hashable:
        while (parent := parents.setdefault(node, node)) != node:
            parents[node] = parents[parent]
            node = parent
        return node

    nodes = [[(s.path, s.start, value_key(value)) for s, value in sides_of(c)] for c in conflicts]
    for first, second in nodes:
        parents[root(second)] = root(first)
    groups: dict[Hashable, list[Conflict]] = defaultdict(list)
    for conflict, (first, _) in zip(conflicts, nodes, strict=True):
        groups[root(first)].append(conflict)
    return list(groups.values())


def by_values(group: list[Conflict]) -> list[list[Conflict]]:
    """A group's conflicts, apart for each two values."""
    found: dict[Hashable, list[Conflict]] = defaultdict(list)
    for conflict in group:
        found[frozenset(value_key(value) for _, value in sides_of(conflict))].append(conflict)
    return list(found.values())
