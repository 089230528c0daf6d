"""Two counts of one thing that a page's subject has, whatever the verbs."""

from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.claims.english.grammar import PREPOSITIONS
from wikiwright.claims.english.meanings import LIGHT
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.statements import Statement
from wikiwright.claims.verdict import UNRELATED, Verdict
from wikiwright.text.values import COUNT, Value, compatible

_HAVING = ("has", "have", "owns", "own", "keeps", "keep", "houses", "stores")
_RIVALS = 2.0
"""Under two other verbs, counts this near each other are taken to be of the same thing."""


class _Count(NamedTuple):
    written: str
    value: Value
    things: tuple[str, ...]
    counted: str
    is_had: bool


def rival_counts(new: Statement, old: Statement) -> Verdict:
    """The caller answers for both being about one subject."""
    for a in _counts(new):
        for b in _counts(old):
            low, high = sorted((a.value.low, b.value.low))
            is_rival = (a.is_had and b.is_had) or high <= _RIVALS * low
            if a.things == b.things and is_rival and not compatible(a.value, b.value):
                return Verdict("conflict", 0.5, "amount", f": {a.counted}", a.written, b.written)
    return UNRELATED


def _counts(statement: Statement) -> Iterator[_Count]:
    """Only plain ones: a date, a past tense or "a day" makes it a count of something else."""
    parsed = Parsed(statement)
    tokens = parsed.tokens
    is_limited = parsed.dates or parsed.setting or parsed.is_past or parsed.is_earlier
    if is_limited or parsed.negations or parsed.hedges or not parsed.is_assertion:
        return
    for at, token in enumerate(tokens[1:], 1):
        if not token.value or token.value.dimension != COUNT or token.is_aside:
            continue
        verb, rest = tokens[at - 1], tokens[at + 1 :]
        end = next((n for n, each in enumerate(rest) if each.kind != "word"), len(rest))
        ends = end == len(rest) or rest[end].low in (",", ";", "and")
        is_own = at - 1 == parsed.verb or tokens[at - 2].low in ("and", "that", "which")
        if end and ends and is_own and verb.low not in PREPOSITIONS:
            things = tuple(each.term for each in rest[:end])
            is_had = verb.low in _HAVING or verb.term in LIGHT
            counted = parsed.written(rest[0], rest[end - 1])
            yield _Count(parsed.written(token), token.value, things, counted, is_had)
