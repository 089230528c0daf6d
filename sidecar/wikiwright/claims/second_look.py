"""Which of the pairs that the rules left open are worth a model's time.

A model that sees two sentences calls any two subjects, times or list items a contradiction, so
whatever the rules know to be harmless never reaches it.
"""

import heapq
import math
from collections.abc import Container

from wikiwright.claims.english.meanings import ADDITIVE, KINDS, LIGHT, REPEATABLE, RESTRICTING
from wikiwright.claims.pairing import Pair, Pairing
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.twins import leftovers
from wikiwright.claims.same_subject import could_share_subject
from wikiwright.claims.same_time import could_share_time
from wikiwright.claims.topics import is_one_subject
from wikiwright.text.values import compatible

_ALIKE = 3
_FEW = 12
"""Among so few statements, even two with no word in common are looked at."""
_FEW_WORDS = 3
_READ_PER_PAIR = 20


def worth_a_second_look(pairing: Pairing, decided: Container[Pair], limit: int) -> list[Pair]:
    """The most alike first."""
    count = len(pairing.statements)
    pairs = {
        (min(index, other), max(index, other))
        for index in range(count)
        for other in (range(count) if count <= _FEW else pairing.alike(index, _ALIKE))
        if pairing.is_apart(index, other)
    }
    ranked = ((-_likeness(pairing, pair), pair) for pair in pairs if pair not in decided)
    found: list[Pair] = []
    for _, pair in heapq.nsmallest(_READ_PER_PAIR * limit, ranked):
        if len(found) < limit and is_open_question(*map(pairing.parsed, pair)):
            found.append(pair)
    return found


def _likeness(pairing: Pairing, pair: Pair) -> float:
    def weight(terms: frozenset[str]) -> float:
        count = len(pairing.statements)
        return math.fsum(math.log(1 + count / len(pairing.holders[term])) for term in terms)

    a, b = (pairing.terms[index] for index in pair)
    return weight(a & b) / math.sqrt(weight(a) * weight(b)) if a & b else 0.0


def is_open_question(a: Parsed, b: Parsed) -> bool:
    if not all(r.tokens and r.is_assertion and not r.is_field for r in (a, b)):
        return False
    if _is_only_reported(a) or _is_only_reported(b):
        return False
    if a.owner and b.owner and not a.terms & b.terms:
        return False
    is_parallel = _is_parallel(a, b)
    is_one_page = is_one_subject(a.page, b.page) or (a.page.is_blank and b.page.is_blank)
    if (is_parallel or not is_one_page) and not could_share_subject(a, b):
        return False
    if a.versions != b.versions or (is_parallel and not could_share_time(a, b)):
        return False
    return not _differ_harmlessly(a, b)


def _is_parallel(a: Parsed, b: Parsed) -> bool:
    """Whether both say the same sort of thing, which is when a second subject or time misleads."""
    said = [
        {token.term for token in r.tokens[r.subject_span.stop :] if token.kind == "word"} - LIGHT
        for r in (a, b)
    ]
    dimensions = [{token.value.dimension for token in r.tokens if token.value} for r in (a, b)]
    if dimensions[0] & dimensions[1] and said[0] & said[1]:
        return True
    return len(said[0] ^ said[1]) <= _FEW_WORDS


def _is_only_reported(parsed: Parsed) -> bool:
    """A hedge far into a sentence leaves its main clause standing."""
    main = parsed.tokens[parsed.verb].phrase
    hedges = parsed.hedges - {"sometimes", "occasionally", "will", "would"}
    return any(
        token.phrase <= main and (token.low in hedges or token.term in hedges)
        for token in parsed.tokens
    )


def _differ_harmlessly(a: Parsed, b: Parsed) -> bool:
    only_a, only_b = leftovers(a, b), leftovers(b, a)
    values = [[token.value for token in only if token.value] for only in (only_a, only_b)]
    fits = [compatible(x, y) for x in values[0] for y in values[1] if x.dimension == y.dimension]
    short = min(only_a, only_b, key=len)
    if a.negations != b.negations:  # "Not on mobile" is an exception to "supports".
        denier, stated = (only_a, only_b) if a.negations > b.negations else (only_b, only_a)
        return (
            not stated and bool(denier) and denier[-1] is (a if denier is only_a else b).tokens[-1]
        )
    if all(token.value for token in (*only_a, *only_b)) and not fits:
        return True
    if fits and all(fits) and all(t.value or t.term in KINDS or t.kind == "name" for t in short):
        return True
    narrowing = [t for t in (*only_a, *only_b) if t.kind == "name" or t.term in RESTRICTING]
    if fits and max(len(only_a), len(only_b)) <= _FEW_WORDS and narrowing:
        return True
    is_twin = max(len(only_a), len(only_b)) <= 2 and len(a.terms & b.terms - LIGHT) > 1
    is_choice = all(r.tokens[r.verb].low == "can" for r in (a, b))
    return is_twin and bool(
        a.terms & b.terms & (ADDITIVE | REPEATABLE) or (fits and all(fits)) or is_choice
    )
