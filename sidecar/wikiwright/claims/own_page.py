"""A figure that a sentence gives for another page's subject, against that page's own figure.

The two need not be worded alike. That the page gives this measure, and nowhere with this value,
stands in for a reading of their grammar.
"""

from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.claims.conflicts import Conflict
from wikiwright.claims.english.meanings import LIGHT
from wikiwright.claims.neighbours import Neighbours
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.quantities import ROOT, counted
from wikiwright.claims.stored import StoredPage, StoredStatement
from wikiwright.claims.tokens import Token
from wikiwright.claims.verdict import Verdict
from wikiwright.text.values import COUNT, Value, compatible

_SCORE = 0.6
_LONGEST = 24
_LEAST_WEIGHT = 0.7
_LEAST_SHARE = 0.2
_BESIDE = 2
_OTHER_CASE = frozenset({"before", "after", "until", "ago", "without", "instead", "than"})
_OPEN = ("over", "under", "from", "to")
_LIMITS = frozenset({"maxim", "limit"})


class _Figure(NamedTuple):
    token: Token
    value: Value
    counted: str
    beside: frozenset[str]
    """The nearest words, which say what it measures."""


def gives_a_figure(said: StoredStatement) -> bool:
    """Whether it is a sentence simple enough to say what its figure is of."""
    is_sentence = not (said.is_pointer or said.statement.label or said.is_negated)
    is_sentence &= said.statement.text.endswith(".")
    return is_sentence and 0 < len(said.values) <= 2 and len(said.terms) <= _LONGEST


def against_own_page(
    neighbours: Neighbours, said: StoredStatement, page: StoredPage
) -> Iterator[Conflict]:
    matter = {term for term in said.terms - page.name_union if term[0].isalpha()}
    roots = {term[:ROOT]: term for term in sorted(matter)}  # "Accurately" and "accuracy" are one.
    kinds = {value.dimension for value in said.values if value.is_amount}
    weighed = [
        (neighbours.weigh({roots[t[:ROOT]] for t in other.terms if t[:ROOT] in roots}), other)
        for other in page.statements
        if not other.is_pointer and any(value.dimension in kinds for value in other.values)
    ]
    least = max(_LEAST_WEIGHT, _LEAST_SHARE * neighbours.weigh(matter))
    if not any(weight >= least for weight, _ in weighed):
        return
    a = Parsed(said.statement)
    weighed.sort(key=lambda pair: -pair[0])
    others = [(weight, Parsed(other.statement)) for weight, other in weighed if weight]
    figures = list(_figures(a)) if a.is_assertion and _is_plain(a) else []
    for x in figures:
        alike = [(w, b, y) for w, b in others for y in _figures(b) if _is_one_kind(x, y)]
        is_alone = sum(_is_one_kind(x, other) for other in figures) == 1
        if (
            x.token.is_aside
            or not is_alone
            or any(_confirms(y.value, x.value) for _, _, y in alike)
        ):
            continue
        rivals = [(w, b, y) for w, b, y in alike if (y.beside - {x.counted}) & roots.keys()]
        rivals = [
            (w, b, y)
            for w, b, y in rivals
            if not _fits(x, y) and _is_plain(b) and _is_one_case(a, x, b)
        ]
        if rivals and rivals[0][0] >= least:
            stated = rivals[0][2]
            words = [
                a.written(t) for t in a.tokens if t.term[:ROOT] in stated.beside & roots.keys()
            ]
            about = f"{page.names[0]}: {' '.join(dict.fromkeys(words))}"
            for _, b, y in alike:
                if y.value == stated.value:
                    values = a.written(x.token), b.written(y.token)
                    verdict = Verdict("conflict", _SCORE, "amount", about, *values)
                    yield Conflict(a.statement, b.statement, verdict)


def _is_plain(parsed: Parsed) -> bool:
    return not (parsed.hedges or parsed.is_earlier)


def _is_one_case(a: Parsed, x: _Figure, b: Parsed) -> bool:
    """`a` has no name, other value, time or condition that `b` lacks."""
    unshared = {token.low for token in a.tokens} - {token.low for token in b.tokens}
    values = {t.low for t in a.tokens if t.value and t is not x.token} - {"one", "first"}
    names = {token.term for token in a.tokens[1:] if token.kind == "name"}
    return not unshared & (_OTHER_CASE | values) and names <= b.known


def _figures(parsed: Parsed) -> Iterator[_Figure]:
    tokens = parsed.tokens
    for at, token in enumerate(tokens):
        if not token.value or not token.value.is_amount or token.low == "one":
            continue
        if parsed.text.endswith("+", 0, token.start):  # A gain is not the level.
            continue
        noun = counted(tokens, at, parsed.text) if token.value.dimension == COUNT else ""
        if token.value.dimension == COUNT and not noun and token.value.low % 1 == 0:
            continue  # Alone, a whole number may be an index, where a fraction is a measure.
        before = [t.term[:ROOT] for t in tokens[:at] if t.term and t.term not in LIGHT][-_BESIDE:]
        after = [t.term[:ROOT] for t in tokens[at:] if t.term and t.phrase == token.phrase]
        yield _Figure(token, token.value, noun, frozenset(before + after[: _BESIDE + bool(noun)]))


def _is_one_kind(x: _Figure, y: _Figure) -> bool:
    return x.value.dimension == y.value.dimension and x.counted == y.counted


def _confirms(stated: Value, value: Value) -> bool:
    """*Over 45%* has room for 84%, but does not give it."""
    stated, value = (v._replace(bound="about") if v.bound in _OPEN else v for v in (stated, value))
    return compatible(stated, value)


def _fits(x: _Figure, y: _Figure) -> bool:
    """*Up to 5* and *a maximum of 3* each state the limit itself."""
    is_limit = x.value.bound == "to" and y.beside & _LIMITS
    return compatible(x.value._replace(bound="") if is_limit else x.value, y.value)
