"""The figures and dates of a text, and whether another text gives them too."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wikiwright.claims.tokens import Token
from wikiwright.text.values import COUNT, DATE, LABEL, RANK, Value, compatible

_NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)*")
_BARE = (COUNT, LABEL, RANK)


class Figure(NamedTuple):
    written: str
    value: Value
    numbers: frozenset[str]
    """Its digits as written, which are all that is left where its unit was not understood."""


def figures_of(text: str, tokens: Iterable[Token]) -> list[Figure]:
    return [
        Figure(written := text[token.start : token.end], token.value, numbers_in(written))
        for token in tokens
        if token.value
    ]


def numbers_in(text: str) -> frozenset[str]:
    return frozenset(_plain(number.replace(",", "")) for number in _NUMBER.findall(text))


def _plain(number: str) -> str:
    """05 is 5, and 2.50 is 2.5."""
    number = number.rstrip("0").rstrip(".") if number.count(".") == 1 else number
    return number.lstrip("0") or "0"


def gives(given: Figure, claimed: Figure) -> bool:
    """Whether `claimed` is `given`: as it is, in another unit, rounded, or less exact."""
    have, want = given.value, claimed.value
    if have.dimension != want.dimension:
        is_bare = have.dimension in _BARE or want.dimension in _BARE
        is_same = have.low == want.low and LABEL not in (have.dimension, want.dimension)
        return is_bare and (is_same or bool(claimed.numbers and claimed.numbers <= given.numbers))
    if want.dimension == LABEL:
        return compatible(have, want)
    if want.dimension == DATE:
        return _gives_date(have, want) or bool(claimed.numbers and claimed.numbers == given.numbers)
    ends = [_point(have, end) for end in (have.low, have.high)]
    if want.bound in ("over", "from") and any(want.low <= e.low <= 1.5 * want.low for e in ends):
        return True
    if want.bound in ("under", "to") and any(want.low / 1.5 <= e.low <= want.low for e in ends):
        return True
    wanted = (_point(want, end) for end in (want.low, want.high))
    return all(any(_rounds_to(end, each) for end in ends) for each in wanted)


def _point(value: Value, at: float) -> Value:
    return value._replace(low=at, high=at, bound="about" if value.bound == "about" else "")


def _rounds_to(have: Value, want: Value) -> bool:
    """31 may be written as about 30, but about 30 does not make it 31."""
    return compatible(have._replace(slack=0, bound=""), want)


def _gives_date(have: Value, want: Value) -> bool:
    """A day gives its month and its year. A year does not give a day."""
    if want.bound in ("over", "under") and compatible(have, want) and not have.bound:
        return True
    is_as_exact = have.high - have.low <= want.high - want.low or have.bound == "range"
    return is_as_exact and compatible(have._replace(bound=""), want._replace(bound=""))
