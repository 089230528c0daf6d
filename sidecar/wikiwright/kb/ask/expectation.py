"""The shape that a question expects of its answer: a count, a date, a name, a spelled-out term."""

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
_BARE_FIGURE = re.compile(r"[^:]{1,40}: [\d\W]+")
_BY_SOMEONE = re.compile(r"\bby(?: [A-Z]|: \w)|\b(?:Creator|Author|Founder|Owner|Maintainer)s?:")
_ACRONYM = re.compile(r"\b([A-Z]{2,8})\b (?:stands? for|mean|short for)")
_CONTRAST = re.compile(r"\b(?:differ\w*|compar\w+|vs|versus|unlike|whereas)\b", re.IGNORECASE)
_REASON = re.compile(r"\b(?:because|caused? by|due to|reason|so that|in order to)\b", re.IGNORECASE)


def expectation(question: str) -> Callable[[str], float]:
    """Gives the factor by which a sentence's shape raises or lowers its score."""
    if count := count_pattern(question):
        return lambda text: 1.7 if count.search(text) else 1.2 if _HAS_NUMBER.search(text) else 0.9
    if _FIGURE.search(question):
        return lambda text: 1.25 if _HAS_NUMBER.search(text) else 0.95
    if _PERSON.match(question):
        return lambda text: 0.4 if _BARE_FIGURE.fullmatch(text) else _if(_BY_SOMEONE, text, 1.7)
    if acronym := _ACRONYM.search(question):
        spelled = re.compile(r"\b" + r"\w+[ -](?:(?:of|and|for) )?".join(acronym[1]))
        return lambda text: _if(spelled, text, 2.5)
    if _CONTRAST.search(question):
        return lambda text: _if(_CONTRAST, text, 1.7)
    if question.lower().startswith("why "):
        return lambda text: _if(_REASON, text, 1.3)
    return lambda _: 1.0


def has_expected_form(question: str, text: str) -> bool:
    """A text with no figure answers no "how many", and one with no new name no "who"."""
    if _FIGURE.search(question):
        return _HAS_NUMBER.search(text) is not None
    if _PERSON.match(question) and not _WHO_IS.match(question):
        return bool(_BY_SOMEONE.search(text)) or any(n not in question for n in _NAME.findall(text))
    return True


def count_pattern(question: str) -> re.Pattern[str] | None:
    """For "how many tools", what finds the 19 of "19 MCP tools"."""
    counted = _COUNT.search(question)
    return counted and re.compile(rf"({_NUMBER})(?:[ -][\w-]+){{0,2}}?[ -]{counted[1]}", re.I)


def _if(pattern: re.Pattern[str], text: str, factor: float) -> float:
    return factor if pattern.search(text) else 1.0
