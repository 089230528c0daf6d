"""How likely a statement is to disagree with each of its neighbours."""

import math
from collections.abc import Iterable, Iterator

from wikiwright.claims.english.meanings import OPPOSITES
from wikiwright.claims.neighbours import LINKED, NAMED, Neighbours
from wikiwright.claims.statements import Statement
from wikiwright.claims.stored import StoredStatement
from wikiwright.text.values import Value, compatible

_USUAL_LENGTH = 12
_EVEN_ODDS = 6
_TWIN = 0.6


def fits(value: Value, others: Iterable[Value]) -> bool:
    return any(value.dimension == other.dimension and compatible(value, other) for other in others)


def clashing(a: StoredStatement, b: StoredStatement) -> list[Value]:
    """The values of `a` that `b` lacks, where it has another of that kind which `a` lacks."""
    if not a.values or not b.values:
        return []
    kinds = {(value.dimension, value.label) for value in b.values if not fits(value, a.values)}
    return [x for x in a.values if (x.dimension, x.label) in kinds and not fits(x, b.values)]


def suspects(neighbours: Neighbours, said: StoredStatement) -> Iterator[tuple[float, Statement]]:
    """Each with a score from 0 to 1. The weights are rounded from a fit to planted conflicts."""
    nearest = neighbours.nearest(said)
    around = [value for near in nearest for value in near.other.values]
    new = [value for value in said.values if not fits(value, around)]
    doubt = _doubt(said)
    is_repeated = any(said.terms <= near.other.terms for near in nearest)
    for place, (likeness, weight, subject, other) in enumerate(nearest):
        clashes, is_denied = clashing(said, other), said.is_negated != other.is_negated
        own, theirs = said.terms - other.terms, other.terms - said.terms
        if not (own or clashes or is_denied):
            continue
        page = neighbours.pages[other.statement.path]
        is_unseen = any(x in new and not fits(x, neighbours.values_on(page)) for x in clashes)
        is_opposed = any(OPPOSITES[term] & theirs for term in own & OPPOSITES.keys())
        is_swapped = likeness >= _TWIN and 0 < len(own) <= 2 and 0 < len(theirs) <= 2
        odds = min(weight, 3) * 0.8 + likeness + 3 * subject + 0.7 * (place == 0)
        odds += 1.3 * bool(clashes) + 2 * is_unseen + (is_denied != is_opposed) + 1.5 * is_swapped
        odds -= doubt + other.is_pointer + 1.5 * (is_repeated and bool(own))
        yield _score(odds), other.statement


def ceiling(said: StoredStatement) -> float:
    """What its best suspect scores at most, short of being the same words turned round."""
    odds = 3.5 + 3 * (LINKED if said.links else NAMED) + said.is_negated + 3.3 * bool(said.values)
    return _score(odds - _doubt(said))


def _doubt(said: StoredStatement) -> float:
    """A long sentence shares words with anything, and a pointer or a label claims little."""
    length = math.log(max(len(said.terms) / _USUAL_LENGTH, 1))
    return 2 * length + 3 * said.is_pointer + bool(said.statement.label)


def _score(odds: float) -> float:
    return 1 / (1 + math.exp((_EVEN_ODDS - odds) / 2))
