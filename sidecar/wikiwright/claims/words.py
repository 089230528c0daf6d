"""Words, and the terms that they are compared by: one for all forms and synonyms of a word."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wikiwright.claims.english.grammar import IRREGULAR, STOP_WORDS
from wikiwright.claims.english.synonyms import SYNONYMS
from wikiwright.text.negation import is_negation
from wikiwright.text.numbers import MONTHS, NUMBER_WORDS, RANK_WORDS
from wikiwright.text.words import stem

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
WORD = re.compile(rf"{_LETTER}[^\W{_UNSPACED}]*+(?:(?:['’.]|-(?=\d))\w++)*+[+#]*+|[{_UNSPACED}]")
_VALUE_WORDS = frozenset({*NUMBER_WORDS, *RANK_WORDS, *MONTHS})
_REMEMBERED = 1 << 17


def _stem(word: str) -> str:
    return stem(IRREGULAR.get(word, word), "english")


_SAME = {
    _stem(word): _stem(group.split()[0]) for group in SYNONYMS.split(";") for word in group.split()
}


@lru_cache(maxsize=_REMEMBERED)
def term(word: str) -> str:
    """Empty for a word that carries no content."""
    low = word.lower().replace("’", "'").removesuffix("'s")
    if not low or (low in STOP_WORDS and word not in ("US", "IT", "WHO")) or is_negation(low):
        return ""
    root = _stem(low)
    return _SAME.get(root, root)


@lru_cache(maxsize=_REMEMBERED)
def _topic_term(word: str) -> str:
    return "" if word.lower() in _VALUE_WORDS else term(word)


def topic_terms(text: str) -> frozenset[str]:
    """What a text is about, without its numbers and dates. Quick, for pairing."""
    return topic_terms_of(WORD.findall(text))


def topic_terms_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_topic_term, words)))


def terms(words: str) -> frozenset[str]:
    """The terms of a list of words."""
    return frozenset(filter(None, map(term, words.split())))
