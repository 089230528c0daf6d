"""The old and the new wording that put a source's value in the place of a page's."""

import re

from wikiwright.claims.figures import NUMBER, Figure, figures_of
from wikiwright.claims.tokens import read_tokens
from wikiwright.text.values import COUNT, LABEL, RANK

_NEXT_WORD = re.compile(r"[^\w|]*\w+(?:[.,]\d+)*")
_LAST_WORD = re.compile(r"[^\s|]+\s*\Z")
_SIDES = {"over": 1, "from": 1, "under": -1, "to": -1}


def correction_of(text: str, figure: Figure, part: str, given: Figure) -> tuple[str, str]:
    """`part` is what `given` replaces of the page's `figure`. `text` is the page's sentence."""
    start, end = figure.start, figure.start + len(figure.written)
    first, last = start, end
    if figure.value.dimension == LABEL:
        first = text.rfind(" ", 0, max(start - 1, 0)) + 1
    elif figure.value.dimension in (COUNT, RANK) and (noun := re.match(r"[ -]\w+", text[end:])):
        last += noun.end()
    # Where a sentence has the value twice, the words beside it say which is meant.
    while len(re.findall(rf"(?<![\w.]){re.escape(text[first:last])}(?!\w)", text)) > 1:
        before, after = _LAST_WORD.search(text, 0, first), _NEXT_WORD.match(text, last)
        if not before and not after:
            break
        first, last = before.start() if before else first, after.end() if after else last
    if part == figure.written:
        value = with_value(figure, given)
    else:
        whole_part = rf"(?<![\d.,]){re.escape(part)}(?![.,]?\d)"
        number = NUMBER.search(given.written) if NUMBER.fullmatch(part) else None
        value = re.sub(
            whole_part, lambda _: number[0] if number else given.written, figure.written, count=1
        )
    return text[first:last], text[first:start] + value + text[end:last]


def with_value(figure: Figure, given: Figure) -> str:
    """The page's own words around the source's number: `roughly $2.02` keeps `roughly`."""
    if _SIDES.get(figure.value.bound, 0) * _SIDES.get(given.value.bound, 0) < 0:
        return given.written  # "Under 40" cannot stay where the source says "over 50".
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
    values = [each.value for each in figures_of(written, read_tokens(written))]
    wanted = figure.value
    return [(v.dimension, v.low, v.high) for v in values] == [
        (wanted.dimension, wanted.low, wanted.high)
    ] and wanted.dimension != LABEL
