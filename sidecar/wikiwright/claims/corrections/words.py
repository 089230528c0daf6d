"""Terms as a correction compares them: in order, and with one for all spellings of a unit."""

from functools import lru_cache

from wikiwright.text import words
from wikiwright.text.units import UNITS

_ONE_WORD = sorted((name for name in UNITS if " " not in name and name != "s"), key=len)
_SPELLED_OUT = {UNITS[name]: words.stem(name, "english") for name in _ONE_WORD if name.isalpha()}
_UNIT_TERMS = {name: _SPELLED_OUT[UNITS[name]] for name in _ONE_WORD if UNITS[name] in _SPELLED_OUT}
MEASURES = frozenset(_UNIT_TERMS.values())


@lru_cache(maxsize=16384)
def stem(token: str) -> str:
    word = token.lower()
    if word in _UNIT_TERMS:
        return _UNIT_TERMS[word]
    return words.stem(word, "english") if word.isalpha() and not words.is_stop_word(word) else word


def stems(text: str) -> list[str]:
    """The words and numbers of a text, without its punctuation."""
    return [word for word in map(stem, words.TOKEN.findall(text)) if word[0].isalnum()]


def spellings(term: str) -> list[str]:
    """Lower-case text of which one must occur wherever a word has this term."""
    written = term.removesuffix("i").removesuffix("e") if term.isascii() else ""
    return [written[:3], *(name for name, meant in _UNIT_TERMS.items() if meant == term)]


def is_content(term: str) -> bool:
    return term.isalpha() and not words.is_stop_word(term)
