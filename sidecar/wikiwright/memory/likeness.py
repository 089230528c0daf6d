"""Whether two nodes are about the same topic, or near enough to ask."""

import math
import re
from typing import NamedTuple

from rapidfuzz.distance import OSA

from wikiwright.memory.naming import bare_title, kebab
from wikiwright.text.names import slug_key
from wikiwright.text.words import content_terms, with_words_apart

_ARTICLE = re.compile("^(?:an?|the)-")
_SPELLING_ALIKE = 0.92
_TITLES_ALIKE = 0.55
_NODES_ALIKE = 0.85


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
    """To order neighbours by. It is 0 where they have no word in common."""
    is_near: bool


def compare(new: NodeWords, old: NodeWords) -> Likeness:
    titles, bodies = _cosine(new.title, old.title), _overlap(new.body, old.body)
    mentions = _overlap(new.title, old.body)
    is_near = (
        titles >= _TITLES_ALIKE
        or OSA.normalized_similarity(new.spelling, old.spelling) >= _SPELLING_ALIKE
        or (titles + mentions > 0 and titles + bodies >= _NODES_ALIKE)
    )
    # "Error 401" is not "Error 403".
    numbers_differ = _has_number(new.title - old.title) and _has_number(old.title - new.title)
    return Likeness(titles + bodies + mentions, is_near and not numbers_differ)


def _has_number(terms: set[str]) -> bool:
    return any(character.isdigit() for term in terms for character in term)


def _cosine(one: set[str], other: set[str]) -> float:
    return len(one & other) / (math.sqrt(len(one) * len(other)) or 1)


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)
