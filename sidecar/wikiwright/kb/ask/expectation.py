"""The shape that a question expects of its answer: a count or a date."""

import re
from collections.abc import Callable

from wikiwright.text.numbers import NUMBER_WORDS

_NUMBER = rf"(?:\d[\d.,]*\+?|\b(?:{'|'.join(NUMBER_WORDS)})\b)"
_COUNT = re.compile(r"\bhow many (?:\w+ )??(\w{3,}?)(?:e?s)\b", re.IGNORECASE)
_FIGURE = re.compile(
    r"\b(?:^when|how (?:many|much|long|old|far|big|large|fast)|(?:what|which) (?:year|date|port"
    r"|percent\w*|version)|wann|wie viele?|когда|сколько|cuándo|cuánt\w+|quand|combien)\b"
    r"|多少|什么时候|哪一?年|いつ",
    re.IGNORECASE,
)
_HAS_NUMBER = re.compile(_NUMBER, re.IGNORECASE)


def expectation(question: str) -> Callable[[str], float]:
    """Gives the factor by which a sentence's shape raises or lowers its score."""
    if counted := _COUNT.search(question):
        # For "how many tools", this finds "19 MCP tools".
        count = re.compile(rf"{_NUMBER}(?:[ -][\w-]+){{0,2}}?[ -]{counted[1]}", re.IGNORECASE)
        return lambda text: 1.7 if count.search(text) else 1.2 if _HAS_NUMBER.search(text) else 0.9
    return lambda _: 1.0


def has_expected_form(question: str, text: str) -> bool:
    """A text with no figure answers no "how many" and no "when"."""
    return not _FIGURE.search(question) or _HAS_NUMBER.search(text) is not None
