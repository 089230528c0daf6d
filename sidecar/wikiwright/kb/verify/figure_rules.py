"""When a figure of a page needs no twin in its source, and what counts as one."""

from itertools import permutations

from wikiwright.claims.figures import Figure, gives
from wikiwright.text.values import (
    CLOCK,
    COUNT,
    DATE,
    DAYS_IN_MONTH,
    DAYS_IN_YEAR,
    LABEL,
    RANK,
    compatible,
)

_SMALL = 10


def ends_of(figure: Figure) -> list[Figure]:
    """A page makes a range of two figures that its source gives apart."""
    value = figure.value
    if value.bound != "range" or len(figure.numbers) != 2:
        return [figure]
    numbers = sorted(figure.numbers, key=lambda number: (len(number.partition(".")[0]), number))
    width = DAYS_IN_YEAR - 1 if value.dimension == DATE else 0
    spans = (value.low, value.low + width), (value.high - width, value.high)
    return [
        figure._replace(value=value._replace(low=low, high=high, bound=""), numbers=frozenset([n]))
        for (low, high), n in zip(spans, numbers, strict=True)
    ]


def stands_for(given: Figure, figure: Figure) -> bool:
    """The same digits count too, unless the source plainly means another unit, scale or day."""
    have, want = given.value, figure.value
    if gives(given, figure):
        return True
    if have.dimension == want.dimension:
        return (
            have.is_amount
            and have.unit == want.unit
            and abs(want.low) in (abs(have.low), abs(have.high))
        )
    return bool(figure.numbers) and figure.numbers <= given.numbers


def is_roughly(given: Figure, figure: Figure) -> bool:
    """The page is only more exact: 131 for "more than 130", 5 March 2019 for "5 March"."""
    have, want = given.value, figure.value
    if have.dimension != want.dimension or have.dimension == LABEL:
        return False
    is_near = abs(have.low - want.low) <= 0.1 * abs(want.low)
    if have.dimension == DATE:
        is_near = want.high - want.low < DAYS_IN_MONTH and have.high - have.low < DAYS_IN_MONTH
    return is_near and compatible(have, want._replace(bound=""))


def follows_from(figure: Figure, others: list[Figure]) -> bool:
    """The page's own arithmetic: a conversion, a sum, a difference, a ratio or a change."""
    value, rest = (
        figure.value,
        [e.value for o in others if o != figure and o.value.is_amount for e in ends_of(o)],
    )
    if not value.is_amount:
        return False
    converted = (v for v in rest if v.dimension == value.dimension and v.unit != value.unit)
    if any(compatible(v, value) for v in converted):
        return True
    results = []
    for a, b in permutations(rest[:6], 2):
        if a.dimension == b.dimension and b.low:
            ratio = a.low / b.low
            results += [a.low - b.low] if value.dimension in (a.dimension, COUNT) else []
            results += [a.low + b.low] if value.dimension == a.dimension else []
            results += [ratio] if value.dimension == "times" else []
            results += [100 * ratio, 100 * abs(ratio - 1)] if value.dimension == "share" else []
    return any(abs(result - abs(value.low)) <= value.slack + 1e-9 for result in results)


def is_exact(figure: Figure) -> bool:
    """So many digits do not stand in a source by chance."""
    digits = (number.replace(".", "").strip("0") for number in figure.numbers)
    return figure.value.is_amount and max(map(len, digits), default=0) > 2


def is_distinctive(figure: Figure) -> bool:
    """A page counts its own points and numbers its own steps, and no source has those."""
    value = figure.value
    if value.dimension in (LABEL, RANK, CLOCK):
        return False
    if value.dimension == DATE:
        return bool(figure.numbers) and value.high - value.low < DAYS_IN_YEAR
    return value.dimension != COUNT or value.high > _SMALL or value.high % 1 > 0
