"""Whether a quote is really in a text."""

import re
import unicodedata
from functools import lru_cache

SHORTEST_QUOTE = 8
"""In UTF-8 bytes, so that three Chinese characters weigh as much as a short English phrase."""
_PLAIN = str.maketrans("‘’‚“”„«»‐‑‒–—−", '\'\'\'"""""------', "*_`\u00ad\u200b\ufeff")
_EDGES = " \"'.,;:!?…。"
_NUMBER_GOES_ON = re.compile(r"[.,]\d")


def find_quote(quote: str, text: str) -> tuple[int, int] | None:
    """Where `quote` stands in `text`, or None.

    What a faithful copy may change is ignored: spacing, case, the style of quotation marks and
    dashes, emphasis, the punctuation at its ends. Every word and figure must be there, whole and in
    order. A quote too short to prove anything is not found.
    """
    wanted = _fold(quote)[0].strip(_EDGES)
    if len(wanted.encode(errors="replace")) < SHORTEST_QUOTE:
        return None
    folded, offsets = _fold_once(text)
    start = folded.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        if not _is_inside_word(folded, start) and not _is_inside_word(folded, end):
            return offsets[start], offsets[end - 1] + 1
        start = folded.find(wanted, start + 1)
    return None


def _fold(text: str) -> tuple[str, list[int]]:
    """The text as it is compared, and where each of its characters came from."""
    characters: list[str] = []
    offsets: list[int] = []
    for offset, character in enumerate(text):
        for plain in _plain(character):
            if plain != " " or (characters and characters[-1] != " "):
                characters.append(plain)
                offsets.append(offset)
    return "".join(characters), offsets


_fold_once = lru_cache(maxsize=4)(_fold)


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if character.isspace():
        return " "
    return unicodedata.normalize("NFD", character.translate(_PLAIN).casefold()).replace("…", "...")


def _is_inside_word(text: str, at: int) -> bool:
    if at in (0, len(text)):
        return False
    before, after = text[at - 1], text[at]
    if before.isdigit() and _NUMBER_GOES_ON.match(text, at):
        return True
    if at > 1 and text[at - 2].isdigit() and _NUMBER_GOES_ON.match(text, at - 1):
        return True
    # Only scripts with case put spaces between words.
    return (before.isdigit() and after.isdigit()) or (before.islower() and after.islower())
