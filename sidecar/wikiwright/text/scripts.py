"""Which language a whole text is in, in any script."""

import re
import unicodedata
from collections import Counter

from wikiwright.text.words import WORD, detect_language, is_stop_word, is_unspaced

_SAMPLES, _SAMPLE = 6, 500
_CODE = re.compile(r"```.*?```|~~~.*?~~~|`[^`\n]*`|://\S+", re.DOTALL)
_FEWEST_WORDS = 0.1
"""Of all words. A few signs from another script do not make a list or a table foreign."""


def main_language(text: str, expected: str = "english") -> str:
    """A key of the stop list, or for a script other than Latin its name: `cyrillic`, `cjk`.

    Code does not count. Nor do Latin names and terms: only small words show Latin-script prose.
    """
    prose = _CODE.sub(" ", text)
    step = max(len(prose) // _SAMPLES, _SAMPLE)
    sample = " ".join(prose[at : at + _SAMPLE] for at in range(0, len(prose), step))
    language = detect_language(sample, expected)
    if sample.isascii():
        return language
    words = [word for word in WORD.findall(sample.lower()) if word[0].isalpha()]
    scripts = Counter(_script(word) for word in words if len(word) > 1 or is_unspaced(word))
    del scripts["latin"], scripts["mathematical"]
    small = sum(word.isascii() and is_stop_word(word, language) for word in words)
    script, count = max(scripts.items(), key=lambda each: each[1], default=("", 0))
    return script if count > max(small, _FEWEST_WORDS * len(words)) else language


def _script(word: str) -> str:
    name = unicodedata.name(word[0], "?").partition(" ")[0].lower()
    return "cjk" if name in ("hiragana", "katakana") else name
