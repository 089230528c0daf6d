"""Puts one figure's value in the place of another's, and keeps the words around it."""

import re

from wikiwright.claims.figures import Figure, figures_in
from wikiwright.claims.words import NUMBER
from wikiwright.text.values import DATE, LABEL, compatible

_YEAR = re.compile(r"\b\d{4}\b")
_SIDES = {"over": 1, "from": 1, "under": -1, "to": -1}


def with_value_of(old: str, new: str) -> str:
    """`old` with the value of `new`, where each has one figure. Otherwise `new` as it is."""
    own, given = (figures_in(text) for text in (old, new))
    if len(own) != 1 or len(given) != 1:
        return new
    return old.replace(own[0].written, with_value(own[0], given[0]), 1)


def with_value(figure: Figure, given: Figure) -> str:
    """The figure's own words around the given number: `roughly $2.02` keeps `roughly`."""
    if _SIDES.get(figure.value.bound, 0) * _SIDES.get(given.value.bound, 0) < 0:
        return given.written  # "Under 40" cannot stay where the source says "over 50".
    if figure.value.dimension == DATE and (year := _YEAR.search(given.written)):
        # A source may give the day where the page gives only the month or the year.
        dated = _YEAR.sub(year[0], figure.written)
        if any(compatible(given.value, f.value) for f in figures_in(dated)):
            return dated
    numbers = iter(NUMBER.findall(given.written))
    swapped = NUMBER.sub(lambda own: next(numbers, own[0]), figure.written)
    joined = _hedge(figure) + given.written.removeprefix(_hedge(given))
    return swapped if _reads_as(swapped, given) else joined


def _hedge(figure: Figure) -> str:
    """The words before the value itself, such as `more than `."""
    starts = (word.start() for word in re.finditer(r"[^\s~≈<>≤≥=]+", figure.written))
    is_hedged = figure.value.bound not in ("", "range")
    bare = [at for at in starts if is_hedged and _reads_as(figure.written[at:], figure)]
    return figure.written[: max(bare, default=0)]


def _reads_as(written: str, figure: Figure) -> bool:
    values = [each.value for each in figures_in(written)]
    wanted = figure.value
    return [(v.dimension, v.low, v.high) for v in values] == [
        (wanted.dimension, wanted.low, wanted.high)
    ] and wanted.dimension != LABEL
