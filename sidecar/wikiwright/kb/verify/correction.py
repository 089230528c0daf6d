"""The old and the new wording that put a source's value in the place of a page's."""

import re

from wikiwright.claims.figures import Figure
from wikiwright.claims.value_swap import with_value
from wikiwright.text.values import COUNT, LABEL, RANK

_NEXT_WORD = re.compile(r"[^\w|]*\w+(?:[.,]\d+)*")
_LAST_WORD = re.compile(r"[^\s|]+\s*\Z")


def correction_of(text: str, figure: Figure, given: Figure) -> tuple[str, str]:
    """`text` is the page's sentence, in which `given` replaces `figure`."""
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
    value = with_value(figure, given)
    return text[first:last], text[first:start] + value + text[end:last]
