"""Two statements that say the same but for a value, and whether that value can differ."""

from collections import Counter

from wikiwright.claims.english.meanings import LIGHT, REPEATABLE
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.naming import describe
from wikiwright.claims.same_subject import same_subject
from wikiwright.claims.same_time import same_time
from wikiwright.claims.tokens import Token
from wikiwright.claims.verdict import UNRELATED, Dispute, Verdict
from wikiwright.claims.words import terms
from wikiwright.text.values import DATE, LABEL, RANK, compatible

_BINDING = terms("require listen default latest")


def judge_twins(a: Parsed, b: Parsed) -> Verdict | None:
    if a.terms.isdisjoint(b.terms) or a.negations != b.negations or a.hedges != b.hedges:
        return None
    only_a, only_b = leftovers(a, b), leftovers(b, a)
    if not only_a and not only_b:
        return Verdict("agree", 0.9) if same_subject(a, b) else None
    if not only_a or not only_b or a.hedges:
        return None
    if all(token.value for token in (*only_a, *only_b)):
        return _judge_values(a, only_a, b, only_b)
    return None


def leftovers(parsed: Parsed, other: Parsed) -> list[Token]:
    """The words and values of a statement that the other does not have."""
    values = Counter(token.value for token in other.tokens if token.value)
    found = []
    for index, token in enumerate(parsed.tokens):
        if token.value:
            values[token.value] -= 1
            if values[token.value] < 0:
                found.append(token)
        elif token.term and token.term not in other.terms:
            is_given = index in parsed.subject_span and other.is_implicit
            is_light = token.kind == "word" and token.term in LIGHT
            if not is_light and not (is_given and token.term in other.known):
                found.append(token)
    return found


def _judge_values(a: Parsed, only_a: list[Token], b: Parsed, only_b: list[Token]) -> Verdict | None:
    clashes = [
        (x, y)
        for x, y in zip(only_a, only_b, strict=False)
        if x.value and y.value and not _fit(x, y)
    ]
    if not clashes:
        return Verdict("agree", 0.8) if len(only_a) == len(only_b) and same_subject(a, b) else None
    (x, y), dimensions = clashes[0], {t.value.dimension for c in clashes for t in c if t.value}
    if len(only_a) != len(only_b) or len(dimensions) > 1 or not x.value:
        return None
    if len(clashes) > 1 and x.value.dimension in (DATE, RANK):
        return None
    disputed = [token for clash in clashes for token in clash]
    if not same_subject(a, b) or not same_time(a, b, disputed) or not _can_have_one(a, x):
        return UNRELATED
    place = a.tokens.index(x)
    words = a.tokens[max(a.subject_span.stop, place - 3) : place + 2]
    kind: Dispute = "date" if x.value.dimension == DATE else "amount"
    return Verdict("conflict", 0.9, kind, describe(a, b, words), a.written(x), b.written(y))


def _fit(x: Token, y: Token) -> bool:
    assert x.value and y.value
    return x.value.dimension == y.value.dimension and compatible(x.value, y.value)


def _can_have_one(parsed: Parsed, token: Token) -> bool:
    assert token.value
    place = parsed.tokens.index(token)
    if token.value.is_amount:
        # "The 8 GB model" and "the 16 GB model" are two things.
        span = parsed.subject_span
        return not (place in span and parsed.tokens[span.start].low == "the")
    if place in parsed.subject_span:
        return False
    if token.value.dimension == LABEL:  # It may support two versions, but requires one.
        return not token.value.bound and not parsed.terms.isdisjoint(_BINDING)
    if token.value.dimension != DATE:
        return not parsed.terms & REPEATABLE
    has_amount = any(other.value and other.value.is_amount for other in parsed.tokens)
    is_state = parsed.tokens[parsed.verb].low in ("had", "has", "is", "was", "were")
    is_snapshot = has_amount and (is_state or place < parsed.verb) and not parsed.is_field
    return not is_snapshot and not parsed.terms & REPEATABLE
