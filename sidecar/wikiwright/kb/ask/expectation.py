"""The shape that a question expects of its answer: a count, a date or a name."""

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
_PERSON = re.compile(r"(?:who|whom|wer|кто|quién|qui)\b", re.IGNORECASE)
_WHO_IS = re.compile(r"who(?: is| was|.s) ", re.IGNORECASE)
_NAME = re.compile(r"\b[A-ZÀ-ÞА-Я][^\W\dA-Z]+")
_BY_SOMEONE = re.compile(r"\bby(?: [A-Z]|: \w)|\b(?:Creator|Author|Founder|Owner|Maintainer)s?:")


def expectation(question: str) -> Callable[[str], float]:
    """Gives the factor by which a sentence's shape raises or lowers its score."""
    if counted := _COUNT.search(question):
        # For "how many tools", this finds "19 MCP tools".
        count = re.compile(rf"{_NUMBER}(?:[ -][\w-]+){{0,2}}?[ -]{counted[1]}", re.IGNORECASE)
        return lambda text: 1.7 if count.search(text) else 1.2 if _HAS_NUMBER.search(text) else 0.9
    if _PERSON.match(question):
        return lambda text: 1.7 if _BY_SOMEONE.search(text) else 1.0
    return lambda _: 1.0


def has_expected_form(question: str, text: str) -> bool:
    """A text with no figure answers no "how many", and one with no new name no "who"."""
    if _FIGURE.search(question):
        return _HAS_NUMBER.search(text) is not None
    if _PERSON.match(question) and not _WHO_IS.match(question):
        return bool(_BY_SOMEONE.search(text)) or any(n not in question for n in _NAME.findall(text))
    return True
