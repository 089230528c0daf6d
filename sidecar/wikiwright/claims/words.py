"""Words, and the terms that they are compared by: one for all forms and synonyms of a word."""

import re
from functools import lru_cache

from wikiwright.claims.english.grammar import CONTRASTING, FILLERS, IRREGULAR
from wikiwright.claims.english.synonyms import SYNONYMS
from wikiwright.text.negation import is_negation
from wikiwright.text.words import UNSPACED, WORD, is_stop_word, stem

COMPOUND = re.compile(
    rf"[{UNSPACED}]|(?!\d)(?:{WORD.pattern})(?:(?:['’._]|-(?=\d))(?![{UNSPACED}])(?:{WORD.pattern}))*+"
)
"""Words that are written as one: *don't*, *U.S*, *GPT-4*, *max_tokens*."""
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
    is_idle = low in FILLERS or (is_stop_word(low) and low not in CONTRASTING)
    if not low or (is_idle and word not in ("US", "IT", "WHO")) or is_negation(low):
        return ""
    root = _stem(low)
    return _SAME.get(root, root)


def terms(words: str) -> frozenset[str]:
    """The terms of a list of words."""
    return frozenset(filter(None, map(term, words.split())))
