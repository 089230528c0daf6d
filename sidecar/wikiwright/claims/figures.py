"""The figures and dates of a text, and whether another text gives them too."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wikiwright.claims.tokens import Token, read_tokens
from wikiwright.text.numbers import NUMBER_WORDS, RANK_WORDS
from wikiwright.text.values import COUNT, DATE, LABEL, RANK, Value, compatible

NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)*")
_ONE_OF = re.compile(r"\b[aA](?= (?:dozen|hundred|thousand|[mb]illion|decade|century)\b)")
"""The article in *a thousand*."""
SPELLED = re.compile(rf"\b(?:{'|'.join([*NUMBER_WORDS, *RANK_WORDS])})\b|{_ONE_OF.pattern}", re.I)
_SPACES = re.compile(r"\s+")
_AROUND = 36
_BEYOND_BOUND = 1.25
"""43 may be put as *over 40*, but 400 would not be."""
_BARE = (COUNT, LABEL, RANK)


class Figure(NamedTuple):
    written: str
    value: Value
    numbers: frozenset[str]
    """Its digits as written, which are all that is left where its unit was not understood."""
    start: int


def figures_of(text: str, tokens: Iterable[Token]) -> list[Figure]:
    return [
        Figure(
            written := text[token.start : token.end], token.value, numbers_in(written), token.start
        )
        for token in tokens
        if token.value
    ]


def figure_at(text: str, offset: int) -> tuple[int, Figure] | None:
    """In a long text, the figure that has a number at this offset, and where it starts."""
    first = max(offset - _AROUND, 0)
    first = max(text.find(" ", first, offset), first) if first else 0
    before = _SPACES.sub(" ", text[first:offset])
    piece = _ONE_OF.sub(
        "1", before + _SPACES.sub(" ", text[offset : offset + 2 * _AROUND])[:_AROUND]
    )
    piece = SPELLED.sub(lambda word: word[0].lower(), piece)  # It may open a sentence.
    for figure in figures_of(piece, read_tokens(piece)):
        if figure.start <= len(before) < figure.start + len(figure.written):
            return offset - len(before) + figure.start, figure
    return None


def numbers_in(text: str) -> frozenset[str]:
    return frozenset(map(plain_number, NUMBER.findall(text)))


def plain_number(number: str) -> str:
    """05 is 5, 2.50 is 2.5, and 1,000 is 1000."""
    number = number.replace(",", "")
    number = number.rstrip("0").rstrip(".") if number.count(".") == 1 else number
    return number.lstrip("0") or "0"


def gives(given: Figure, claimed: Figure) -> bool:
    """Whether `claimed` is `given`: as it is, in another unit, rounded, or less exact."""
    have, want = given.value, claimed.value
    if {have.dimension, want.dimension} == {LABEL, COUNT}:
        # Tier 3 is tier three. Levels 2-3 are read as one label.
        names = [f.numbers or {f"{f.value.low:g}", f"{f.value.high:g}"} for f in (given, claimed)]
        return not names[0].isdisjoint(names[1])
    if have.dimension != want.dimension:
        is_bare = have.dimension in _BARE or want.dimension in _BARE
        is_same = have.low == want.low and LABEL not in (have.dimension, want.dimension)
        if have.dimension == COUNT and want.is_amount and have.low % 1:
            # A table names its unit once, and may give a share as a fraction.
            sizes = (want.unit, 100) if want.dimension == "share" else (want.unit,)
            is_same |= any(abs(have.low * size - want.low) <= want.slack for size in sizes)
        return is_bare and (is_same or bool(claimed.numbers and claimed.numbers <= given.numbers))
    if want.dimension == LABEL:
        return compatible(have, want)
    if want.dimension == DATE:
        return _gives_date(have, want) or bool(claimed.numbers and claimed.numbers == given.numbers)
    ends = [_point(have, end) for end in (have.low, have.high)]
    room = 1 if have.bound not in ("", "about", "range") else _BEYOND_BOUND
    if want.bound in ("over", "from") and any(want.low <= e.low <= room * want.low for e in ends):
        return True
    if want.bound in ("under", "to") and any(want.low / room <= e.low <= want.low for e in ends):
        return True
    wanted = (_point(want, end) for end in (want.low, want.high))
    return all(any(_rounds_to(end, each) for end in ends) for each in wanted)


def _point(value: Value, at: float) -> Value:
    return value._replace(low=at, high=at, bound="about" if value.bound == "about" else "")


def _rounds_to(have: Value, want: Value) -> bool:
    """31 may be written as about 30, but about 30 does not make it 31."""
    is_cut_off = (
        0 <= have.low - want.low < min(2 * want.slack, 0.02 * want.low)
    )  # 43.5k for 43,588.
    return is_cut_off or compatible(have._replace(slack=0, bound=""), want)


def _gives_date(have: Value, want: Value) -> bool:
    """A day gives its month and its year. A year does not give a day."""
    if want.bound in ("over", "under") and compatible(have, want) and not have.bound:
        return True
    if want.has_year and not have.has_year:
        return False
    is_as_exact = have.high - have.low <= want.high - want.low or have.bound == "range"
    return is_as_exact and compatible(have._replace(bound=""), want._replace(bound=""))
