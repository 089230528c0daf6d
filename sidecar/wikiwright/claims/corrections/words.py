"""Words as a correction compares them."""

import re
from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]

# Scripts without spaces are compared character by character.
UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff"
TOKEN = re.compile(rf"\d+(?:[.,:/-]\d+)*|[{UNSPACED}]|[^\W\d_{UNSPACED}]+|[^\s*_`]")
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about all also an and any are as at be been both but by can each every for from had
        has have he her here his in into is it its of on one only or our over s she so some than
        that the their there these they this those to via was we were what when which while who
        will with you""",
    )
)
_SMALL_NUMBERS: list[str] = re.findall(
    r"\w+",
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SYMBOLS = {"%": "percent", "€": "euro", "$": "dollar", "£": "pound"}
_SHORT_UNITS = {"min": "minut", "mins": "minut", "sec": "second", "hr": "hour", "hrs": "hour"}


@lru_cache(maxsize=16384)
def stem(token: str) -> str:
    word = _SYMBOLS.get(token, token.lower())
    if word in FUNCTION_WORDS or not word.isalpha():
        return word
    return _SHORT_UNITS.get(word) or str(Stemmer.Stemmer("english").stemWord(word))


def stems(text: str) -> list[str]:
    """The words and numbers of a text, without its punctuation."""
    return [word for word in map(stem, TOKEN.findall(text)) if word[0].isalnum()]


def spellings(word: str) -> list[str]:
    """Lower-case text of which one must occur wherever a word has this stem."""
    return [
        word.removesuffix("i").removesuffix("e"),
        *(form for form, meant in (_SYMBOLS | _SHORT_UNITS).items() if stem(meant) == word),
    ]


def is_content(word: str) -> bool:
    return word not in FUNCTION_WORDS and word.isalpha()
