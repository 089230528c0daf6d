"""Whether two nodes are about the same topic, or near enough to ask."""

import re
from typing import NamedTuple

from rapidfuzz.distance import OSA

from wikiwright.memory.naming import bare_title, kebab
from wikiwright.text.names import slug_key
from wikiwright.text.words import content_terms, with_words_apart

_ARTICLE = re.compile("^(?:an?|the)-")
_SPELLING_ALIKE = 0.92
_TITLES_ALIKE = 0.6
_TITLES_RELATED = 0.4
_BODIES_RELATED = 0.35
_BODIES_ALIKE = 0.6


def topic_key(name: str) -> str:
    """Equal for titles that differ only in case, punctuation, spacing or an opening article."""
    return slug_key(_ARTICLE.sub("", kebab(bare_title(name))))


class NodeWords:
    """The words of a node's title and body."""

    def __init__(self, title: str, body: str) -> None:
        self.spelling = kebab(title := bare_title(title))
        self.title, self.body = (content_terms(with_words_apart(t)) for t in (title, body))


class Likeness(NamedTuple):
    score: float
    """From 0 to 1, to order neighbours by."""
    is_near: bool


def compare(new: NodeWords, old: NodeWords) -> Likeness:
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


def _numbers(terms: set[str]) -> bool:
    return any(character.isdigit() for term in terms for character in term)


def _dice(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)
