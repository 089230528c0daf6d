"""A different value for something that has only one."""

from wikiwright.claims.attributes import WHEN, Attribute, attributes
from wikiwright.claims.parsed import Parsed, name_term
from wikiwright.claims.rules.naming import describe, different_names
from wikiwright.claims.same_subject import same_subject
from wikiwright.claims.same_time import same_time
from wikiwright.claims.verdict import Verdict
from wikiwright.text.values import compatible


def judge_single_values(a: Parsed, b: Parsed) -> Verdict | None:
    if a.hedges or b.hedges:
        return None
    pairs = [(x, y) for x in attributes(a) for y in attributes(b) if _is_one_attribute(a, x, b, y)]
    agreed = {x.key for x, y in pairs if not _differ(a, x, b, y)}
    for x, y in pairs:
        if x.key not in agreed:
            values = a.written(x.value[0], x.value[-1]), b.written(y.value[0], y.value[-1])
            about = describe(a, b, x.words)
            if x.key[-1] == WHEN:
                return Verdict("conflict", 0.85, "date", about, *values)
            return Verdict("conflict", 0.75, "name", about, *values)
    return Verdict("agree", 0.7) if agreed else None


def _is_one_attribute(a: Parsed, x: Attribute, b: Parsed, y: Attribute) -> bool:
    is_one_scope = bool(x.scope) == bool(y.scope) and (x.scope <= y.scope or y.scope <= x.scope)
    if x.key != y.key or not is_one_scope or a.versions != b.versions:
        return False
    if x.can_change and y.can_change and not same_time(a, b, [*x.value, *y.value]):
        return False
    if x.can_change and y.can_change and a.is_past and b.is_past and not (a.dates and b.dates):
        return False  # Both may have been its president, in turn.
    return same_subject(a, b)


def _differ(a: Parsed, x: Attribute, b: Parsed, y: Attribute) -> bool:
    first, second = x.value[0].value, y.value[0].value
    if first and second:
        return first.dimension == second.dimension and not compatible(first, second)
    named_a, named_b = (
        {name_term(token) for token in attribute.value} - {""} for attribute in (x, y)
    )
    if named_a <= b.terms or named_b <= a.terms:
        return False
    is_list = any(token.low in (",", "and") for token in (*x.value, *y.value))
    return different_names(x.value, y.value) and not (is_list and named_a & named_b)
