"""Which language a whole text is in, in any script."""

import unicodedata
from collections import Counter

from wikiwright.text.words import detect_language

_SAMPLE = 3000
_OWN_SCRIPT = 0.25
"""A text in another script still has many Latin names and addresses."""


def main_language(text: str, expected: str = "english") -> str:
    """A key of the stop list, or for a script other than Latin its name: `cyrillic`, `cjk`."""
    middle = max(len(text) // 2 - _SAMPLE // 2, 0)
    sample = text[middle : middle + _SAMPLE]
    if not sample.isascii():
        letters = (unicodedata.name(letter, "?") for letter in sample if letter.isalpha())
        scripts = Counter(name.partition(" ")[0].lower() for name in letters)
        total = scripts.total()
        scripts["cjk"] += scripts.pop("hiragana", 0) + scripts.pop("katakana", 0)
        del scripts["latin"], scripts["mathematical"]
        script, count = scripts.most_common(1)[0]
        if count > _OWN_SCRIPT * total:
            return script
    return detect_language(sample, expected)
