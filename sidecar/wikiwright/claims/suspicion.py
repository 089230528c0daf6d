"""For a statement, those of other pages on the same matter, and how likely each is to disagree."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from wikiwright.claims.neighbours import LINKED, LONGEST_PAGE, Neighbours
from wikiwright.claims.pages import ROOT, StatementTerms
from wikiwright.claims.statements import Statement
from wikiwright.text.negation import is_negated
from wikiwright.text.values import Value, compatible

_USUAL_LENGTH = 12
_EVEN_ODDS = 9
_TWIN = 0.5
_SHORT_NAME = 3
_NAMED = 0.2
"""What naming a page counts for, where a link counts 1."""
_BRIEF, _THOROUGH = (5, 10), (12, 60)
"""How many pages one search may read, and how many statements it weighs."""


class _Near(NamedTuple):
    other: StatementTerms
    weight: float
    """Of the words that the two share, beyond the name of the subject."""
    subject: float


def suspects(
    neighbours: Neighbours, said: StatementTerms, *, thorough: bool
) -> Iterator[tuple[float, Statement]]:
    """Each with a score from 0 to 1. The weights are rounded from a fit to planted conflicts."""
    # A long title that it links to says what it cites, and not what it claims.
    linked = (p.name_union for p, subject in neighbours.subjects(said).items() if subject == LINKED)
    claimed = said.terms.difference(*(name for name in linked if len(name) > _SHORT_NAME))
    nearest = _nearest(neighbours, said, claimed, *(_THOROUGH if thorough else _BRIEF))
    most, whole = max((near.weight for near in nearest), default=0), neighbours.weigh(said.terms)
    is_repeated = any(said.terms <= near.other.terms for near in nearest)
    is_given = cache(lambda value, page: _fits(value, page.values))
    denies = is_negated(said.statement.text)
    for other, weight, subject in nearest:
        own, theirs = said.terms - other.terms, other.terms - said.terms
        clashes, is_denied = _clash(said, other), denies != is_negated(other.statement.text)
        if not (own or clashes or is_denied):
            continue
        page, roots = neighbours.page_of(other), {term[:ROOT] for term in theirs}
        around = other.heading if subject else other.heading | page.name_union
        implied = neighbours.weigh(t for t in own & claimed if t in around or t[:ROOT] in roots)
        kinds = {value.dimension for value in other.values}
        is_unseen = any(x.dimension in kinds and not is_given(x, page) for x in said.values)
        is_twin = len(own) == len(theirs) == 1 and weight >= _TWIN * whole
        is_confirmed = bool(said.values) and all(_fits(x, other.values) for x in said.values)
        if weight or implied or is_unseen or (subject == LINKED and other.terms & said.terms):
            odds = min(weight, 3) + 2.5 * weight / (most or 1) + 1.5 * min(implied, 1)
            odds += 4 * subject + 2.2 * clashes + 1.8 * is_unseen
            odds += is_denied + 2 * is_twin - is_confirmed
            odds -= _doubt(said) + 0.3 * _doubt(other) + 1.5 * (is_repeated and bool(own))
            yield _score(odds), other.statement


def ceiling(said: StatementTerms) -> float:
    """The highest score that a suspect of this statement is likely to get."""
    odds = 6 + 4 * (LINKED if said.statement.links else _NAMED) + 4 * bool(said.values)
    return _score(odds - _doubt(said))


def _nearest(
    neighbours: Neighbours, said: StatementTerms, claimed: frozenset[str], pages: int, count: int
) -> list[_Near]:
    subjects, found = neighbours.subjects(said), []
    for page, subject in subjects.items():
        matter, sureness = claimed - page.name_union, LINKED if subject == LINKED else _NAMED
        for other in page.statements[:LONGEST_PAGE]:
            shared = matter & other.terms
            if not other.statement.is_pointer and (shared or said.values or count > _BRIEF[1]):
                found.append(_Near(other, neighbours.weigh(shared), sureness))
    for other in neighbours.searched(said, pages, count // 2):
        if neighbours.page_of(other) not in subjects:
            found.append(_Near(other, neighbours.weigh(claimed & other.terms), 0))

    def closeness(near: _Near) -> float:
        return near.weight + near.subject + bool(said.values and near.other.values) / 2

    return nlargest(count, found, key=closeness)


def _fits(value: Value, others: Iterable[Value]) -> bool:
    return any(value.dimension == other.dimension and compatible(value, other) for other in others)


def _clash(a: StatementTerms, b: StatementTerms) -> bool:
    """Each has a value of one kind that the other lacks."""
    kinds = {(y.dimension, y.label) for y in b.values if a.values and not _fits(y, a.values)}
    return any((x.dimension, x.label) in kinds and not _fits(x, b.values) for x in a.values)


def _doubt(said: StatementTerms) -> float:
    """A long sentence shares words with anything; a pointer, a label or a quote claims little."""
    length = math.log(max(len(said.terms) / _USUAL_LENGTH, 1))
    is_minor = bool(said.statement.label) or said.statement.is_aside
    return 2.5 * length + 4 * said.statement.is_pointer + 1.5 * is_minor


def _score(odds: float) -> float:
    return 1 / (1 + math.exp((_EVEN_ODDS - odds) / 2.5))
