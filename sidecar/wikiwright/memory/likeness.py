"""Whether two nodes are about the same topic, or near enough to ask."""

import re
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import OSA

from wikiwright.memory.naming import bare_title, kebab
from wikiwright.text.languages import FUNCTION_WORDS
from wikiwright.text.words import terms_of

_FILLER = frozenset(("a", "an", "the"))
_SPELLING_ALIKE = 0.92
_TITLES_ALIKE = 0.6
_TITLES_RELATED = 0.4
_BODIES_RELATED = 0.35
_BODIES_ALIKE = 0.6


def topic_keys(name: str) -> set[str]:
    """Shared by titles that differ only in case, punctuation, articles or word endings."""
    words = [word for word in kebab(bare_title(name)).split("-") if word not in _FILLER]
    return {"".join(words), " ".join(terms_of(" ".join(words)))} - {""}


def _content_terms(text: str) -> frozenset[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text).casefold()
    words = (
        w for w in re.findall(r"\S+", spaced) if w.strip(".,;:") not in FUNCTION_WORDS["english"]
    )
    return frozenset(terms_of(" ".join(words)))


class Topic:
    def __init__(self, title: str, body: str) -> None:
        self._title, self._body = bare_title(title), body
        self.spelling = kebab(self._title)

    @cached_property
    def title(self) -> frozenset[str]:
        return _content_terms(self._title)

    @cached_property
    def body(self) -> frozenset[str]:
        return _content_terms(self._body)


class Likeness(NamedTuple):
    score: float
    """From 0 to 1, to order neighbours by."""
    is_near: bool


def compare(new: Topic, old: Topic) -> Likeness:
    titles, bodies = _dice(new.title, old.title), _overlap(new.body, old.body)
    score = (titles + bodies + _overlap(new.title, old.body)) / 3
    if _numbers(new.title - old.title) and _numbers(old.title - new.title):
        return Likeness(score, False)  # "Error 401" is not "Error 403".
    is_narrower = _overlap(new.title, old.title) == 1 and titles >= _TITLES_RELATED
    share_a_phrase = len(new.title & old.title) > 1 and titles >= _TITLES_RELATED
    is_retitled = len(new.title & (old.title | old.body)) > len(new.title) / 2
    return Likeness(
        score,
        titles >= _TITLES_ALIKE
        or is_narrower
        or OSA.normalized_similarity(new.spelling, old.spelling) >= _SPELLING_ALIKE
        or (share_a_phrase and bodies >= _BODIES_RELATED)
        or (is_retitled and bodies >= _BODIES_ALIKE),
    )


def _numbers(terms: frozenset[str]) -> bool:
    return any(character.isdigit() for term in terms for character in term)


def _dice(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)
