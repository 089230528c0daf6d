"""The same quantity of the same subject, in other words and with another amount."""

from wikiwright.claims.english.grammar import PREPOSITIONS
from wikiwright.claims.english.meanings import KINDS, LIGHT, RESTRICTING
from wikiwright.claims.parsed import Parsed, name_term
from wikiwright.claims.quantities import Quantity, quantities
from wikiwright.claims.rules.naming import describe
from wikiwright.claims.same_subject import same_subject
from wikiwright.claims.same_time import same_time
from wikiwright.claims.tokens import Token
from wikiwright.claims.verdict import Verdict
from wikiwright.text.values import COUNT, RANK, compatible

_OPEN = frozenset({"over", "under", "from"})
_MANNER = ("over", "via", "through", "across", "as", "such", "to")


def judge_quantities(a: Parsed, b: Parsed) -> Verdict | None:
    of_a, of_b = quantities(a), quantities(b)
    if not of_a or not of_b or a.hedges or b.hedges:
        return None
    pairs = [(x, y) for x in of_a for y in of_b if _is_one_measure(x, y)]
    if not pairs or not same_subject(a, b):
        return None
    agreed = [(x, y) for x, y in pairs if compatible(x.value, y.value)]
    for x, y in pairs:
        if any(_settles(pair, x, y) for pair in agreed) or not same_time(a, b, (x.token, y.token)):
            continue
        if _adds_up(x, [q for p, q in pairs if p is x]):
            continue
        if _adds_up(y, [p for p, q in pairs if q is y]):
            continue
        doubt = _doubt(a, x, b, y)
        if doubt is not None:
            words = [t for t in (*x.lead[-2:], *x.noun, *x.tail[:1]) if t.term in y.frame]
            values = a.written(x.token), b.written(y.token)
            return Verdict("conflict", 0.85 - doubt, "amount", describe(a, b, words), *values)
    return Verdict("agree", 0.7) if agreed else None


def _settles(agreed: tuple[Quantity, Quantity], x: Quantity, y: Quantity) -> bool:
    """Whether one of the two amounts has a better counterpart, which it fits."""
    p, q = agreed
    if p is not x and q is not y:
        return False
    is_chance = {p.value.bound, q.value.bound} & _OPEN and (p.frame ^ q.frame) & RESTRICTING
    return not is_chance or bool((x.frame ^ y.frame) & RESTRICTING)


def _is_one_measure(x: Quantity, y: Quantity) -> bool:
    if x.value.dimension != y.value.dimension:
        return False
    if x.value.dimension not in (COUNT, RANK):
        return bool(x.frame & y.frame) or not (
            x.frame or y.frame or x.token.is_aside or y.token.is_aside
        )
    heads = [{_head(x)} - {""}, {_head(y)} - {""}]
    return bool(x.frame & y.frame) and heads[0] <= y.frame and heads[1] <= x.frame


def _head(quantity: Quantity) -> str:
    terms = (token.term for token in (*quantity.lead, *quantity.noun))
    words = [term for term in terms if term and term not in LIGHT]
    return words[-1] if words else ""


def _adds_up(whole: Quantity, parts: list[Quantity]) -> bool:
    total = sum(part.value.low for part in parts)
    summed = whole.value._replace(low=total, high=total, bound="")
    return len(parts) > 1 and compatible(whole.value._replace(bound=""), summed)


def _doubt(a: Parsed, x: Quantity, b: Parsed, y: Quantity) -> float | None:
    """How much the wording differs around the two amounts; None where too much."""
    if _counts_a_part(x, b, y) or _counts_a_part(y, a, x) or _differ_in_aside(a, x, b, y):
        return None
    leads = _unmatched(x.lead, b, y), _unmatched(y.lead, a, x)
    tails = _unmatched(x.tail, b, y), _unmatched(y.tail, a, x)
    rest = [*leads[0], *leads[1], *tails[0], *tails[1]]
    if any(token.term in RESTRICTING or token.value for token in rest):
        return None
    if (leads[0] or tails[0]) and (leads[1] or tails[1]):
        return None
    own, other, lead, tail = (x, y, leads[0], tails[0]) if leads[0] or tails[0] else (
        y, x, leads[1], tails[1]
    )  # fmt: skip
    if lead:
        has_predicate = any(token.term in other.frame for token in own.lead)
        if len(lead) > 2 or not has_predicate or any(token.kind == "name" for token in lead):
            return None
    if tail and not _is_loose(own, other, tail):
        return None
    if any(token.low == "per" for token in x.tail) != any(token.low == "per" for token in y.tail):
        return None
    return min(0.3, 0.05 * len(rest))


def _counts_a_part(own: Quantity, parsed: Parsed, other: Quantity) -> bool:
    """*2 small moons* are some of *4 moons*; *4 small moons* cannot be some of *2 moons*."""
    narrowing = _unmatched(own.noun, parsed, other)
    is_larger = own.value.dimension == COUNT and own.value.low > other.value.low
    is_plain = len(other.noun) == 1 and not any(t.term in RESTRICTING for t in narrowing)
    return bool(narrowing) and not (is_larger and is_plain)


def _differ_in_aside(a: Parsed, x: Quantity, b: Parsed, y: Quantity) -> bool:
    """*2 GB (on Linux)* and *4 GB (on Windows)*, or *2 GB when idle* and *4 GB*."""
    asides = []
    for parsed, own, other, theirs in ((a, x, b, y), (b, y, a, x)):
        following = [t for t in parsed.tokens if t.phrase == own.token.phrase + 1]
        opener = following[0].low if following else ""
        words = _unmatched(following, other, theirs)
        if words and opener in ("when", "while", "where"):
            return True
        asides.append(opener == "(" and bool(words))
    return all(asides)


def _unmatched(tokens: list[Token], other: Parsed, quantity: Quantity) -> list[Token]:
    def is_matched(token: Token) -> bool:
        if token.term in RESTRICTING:
            return token.term in quantity.frame
        is_plain = token.kind == "word" and (token.term in LIGHT or token.term in KINDS)
        return is_plain or name_term(token) in other.known

    return [token for token in tokens if name_term(token) and not is_matched(token)]


def _is_loose(own: Quantity, other: Quantity, unmatched: list[Token]) -> bool:
    """*5 offices in Europe* is a part of *12 offices*; *15 in Europe* cannot be."""
    if own.tail[0].low not in PREPOSITIONS and own.tail[0].low not in _MANNER:
        return False
    is_manner = own.tail[0].low in _MANNER and all(t.kind == "word" for t in unmatched)
    if own.value.dimension == COUNT and own.noun:
        return is_manner or own.value.low > other.value.low
    return is_manner and bool(own.frame & other.frame)
