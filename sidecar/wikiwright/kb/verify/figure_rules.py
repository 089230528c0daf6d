"""When a figure of a page needs no twin in its source, and what counts as one."""

import re
from itertools import permutations

from wikiwright.claims.figures import Figure, gives
from wikiwright.text.values import CLOCK, COUNT, DATE, DAYS_IN_YEAR, LABEL, RANK, compatible

_SMALL = 10
_GENERATION = 30 * DAYS_IN_YEAR
_VAGUE = re.compile(
    r"(?:one|first|second|zero|half)\b(?! [a-z]*(?:dred|sand|llion))"
    r"|\W*(?:0|10+s|[a-z]+(?:dred|sand|llion)s?)$",
    re.IGNORECASE,
)
_POINTS = re.compile(r"pp$|percentage.points?$", re.IGNORECASE)


def is_vague(figure: Figure) -> bool:
    """Such a word is as often no number at all, and a source may say *a* for 1."""
    is_one = figure.value.is_amount and figure.value.high == figure.value.unit
    return (is_one and figure.value.dimension != "share") or bool(_VAGUE.match(figure.written))


def is_in_points(figure: Figure) -> bool:
    return bool(_POINTS.search(figure.written))


def is_comparison(figure: Figure) -> bool:
    """A factor or a gap in points, which a page works out from figures anywhere in its source."""
    return figure.value.dimension == "times" or is_in_points(figure)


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


def may_mean(given: Figure, figure: Figure) -> bool:
    """Whether the source gives the figure, or has its digits with a unit or scale left unsaid."""
    have, want = given.value, figure.value
    # A comma is the decimal point in many languages, so 3,125 may be 3.125.
    if gives(given, figure) or given.written == figure.written.replace(",", "."):
        return True
    if have.dimension == want.dimension:
        # The page may be more exact: 131 for "more than 130", 5 March 2019 for "5 March".
        is_day = have.dimension == DATE and have.low == have.high
        is_rough = is_day or have.bound in ("about", "over", "from")
        if is_rough and compatible(have if is_day else have._replace(bound="about"), want):
            return True
        if have.is_amount and abs(want.low) in (abs(have.low), abs(have.high)):
            return True  # A dash may be a sign, or join two columns into a range.
    if want.dimension == DATE:  # Speech has *the 17th*.
        is_bare = have.dimension != DATE and len(given.numbers) == 1
        return is_bare and any(
            n in given.numbers or n[-2:] in given.numbers for n in figure.numbers
        )
    # Speech has *five six months* and *10 grand*, and a table names its scale once.
    is_bare = have.dimension == COUNT and want.dimension != COUNT and want.is_amount
    scaled = (have._replace(low=have.low * n, high=have.high * n) for n in (want.unit, 1e3, 1e6))
    if is_bare and any(compatible(each, want._replace(bound="", slack=0)) for each in scaled):
        return True
    is_plain = have.dimension != want.dimension or given.written.isdigit()
    return is_plain and bool(figure.numbers) and figure.numbers <= given.numbers


def is_same_kind(figure: Figure, given: Figure, *, is_placed: bool) -> bool:
    """Whether one could be a mistake for the other. `is_placed`: the same words are beside it."""
    want, have = figure.value, given.value
    if DATE in (want.dimension, have.dimension):
        are_days = want.low == want.high and have.low == have.high
        return want.dimension == have.dimension and (want.has_year == have.has_year or are_days)
    if is_in_points(figure) != is_in_points(given):
        return False
    is_alike = (
        want.dimension != CLOCK and is_near(figure, given) and _decimals(figure) == _decimals(given)
    )
    if {want.dimension, have.dimension} <= {COUNT, LABEL, RANK}:
        if (want.dimension == RANK) != (have.dimension == RANK):
            return is_placed
        return is_alike or is_distinctive(figure) == is_distinctive(given)
    if have.dimension == COUNT:  # A table names its unit once.
        return is_placed and is_alike
    return want.dimension == have.dimension and (want.unit == have.unit or is_near(figure, given))


def is_near(figure: Figure, given: Figure) -> bool:
    """Of one order of size."""
    want, have = figure.value, given.value
    size = abs(want.low / want.unit if have.dimension == COUNT else want.low)
    if want.dimension == DATE and want.has_year and have.has_year:
        return abs(want.low - have.low) < _GENERATION
    return not want.is_amount or size / 4 <= abs(have.low) <= size * 4 + (size < _SMALL)


def _decimals(figure: Figure) -> bool:
    return bool(re.search(r"\d\.\d", figure.written))


def follows_from(figure: Figure, others: list[Figure]) -> bool:
    """The page's own arithmetic: a conversion, a sum, a difference, a ratio or a change."""
    value, rest = (
        figure.value,
        [e.value for o in others if o != figure and o.value.is_amount for e in ends_of(o)],
    )
    if not value.is_amount:
        return False
    # Of two that convert into each other, the first needs a source.
    earlier = (e.value for o in others if o.start < figure.start for e in ends_of(o))
    converted = (v for v in earlier if v.dimension == value.dimension and v.unit != value.unit)
    if any(compatible(v, value) for v in converted):
        return True
    parts = (v for v in rest if v.dimension.startswith("out of ") and value.dimension == "share")
    results = [100 * part.low / (int(part.dimension.split()[-1]) or 1) for part in parts]
    for share in (v.low for v in rest if v.dimension == "share"):
        results += {COUNT: [share / 100], "share": [100 - share]}.get(value.dimension, [])
    for a, b in permutations(rest[:6], 2):
        if a.dimension == b.dimension and b.low:
            ratio = a.low / b.low
            results += [a.low - b.low] if value.dimension in (a.dimension, COUNT) else []
            results += [a.low + b.low] if value.dimension == a.dimension else []
            results += [ratio] if value.dimension == "times" else []
            results += [100 * ratio, 100 * abs(ratio - 1)] if value.dimension == "share" else []
    size = value._replace(low=abs(value.low), high=abs(value.low), bound="")
    return any(compatible(size._replace(low=result, high=result), size) for result in results)


def is_exact(figure: Figure) -> bool:
    """So many digits do not stand in a source by chance."""
    digits = (number.replace(".", "").strip("0") for number in figure.numbers)
    return figure.value.is_amount and max(map(len, digits), default=0) > 2


def is_distinctive(figure: Figure) -> bool:
    """A page counts its own points and numbers its own steps, and no source has those."""
    value = figure.value
    if value.dimension in (LABEL, RANK, CLOCK):
        return False
    if value.dimension.startswith("out of "):  # 24/7 and 60/40 are no scores.
        return value.low <= int(value.dimension.split()[-1])
    if value.dimension == "share" and value.low in (0, 100):
        return False  # Another way to say none, or all.
    if value.dimension == DATE:
        return bool(figure.numbers) and value.high - value.low < DAYS_IN_YEAR
    return value.dimension != COUNT or value.high > _SMALL or value.high % 1 > 0
