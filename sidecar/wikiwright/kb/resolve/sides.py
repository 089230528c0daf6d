"""Which side of a contradiction a phrase names: by its label, its source, or its own words."""

import re
from collections.abc import Sequence
from typing import Literal

from wikiwright.text.negation import NEGATIONS
from wikiwright.text.words import TOKEN, word_key

SideName = Literal["existing", "new"]

_THING = r"(?: (?:claim|one|version|wording|value|figure|number|date))"
_LABELS: dict[SideName, str] = {
    "existing": rf"(?:claim )?a|(?:the )?(?:existing|old|older|original){_THING}?|what we have",
    "new": rf"(?:claim )?b|(?:the )?(?:new|newer){_THING}?",
}
# A claim may be repeated without these, or with a pronoun for its subject.
_GLUE = re.compile("the|an?|it|s|is|are|was|were")


def side_named(
    phrase: str, claims: Sequence[str], sources: Sequence[Sequence[str]]
) -> SideName | None:
    """None unless the whole phrase names one side, and could not name the other."""
    found = {side for side, label in _LABELS.items() if re.fullmatch(label, phrase.lower())}
    words = _words(phrase)
    may_be_source = not found and not {*words} <= {*_words(" ".join(claims))}
    for side, claim, other, paths in zip(_LABELS, claims, claims[::-1], sources, strict=True):
        is_source = may_be_source and any({*words} <= {*_words(path)} for path in paths)
        if words and (is_source or _repeats(words, claim, other)):
            found.add(side)
    return found.pop() if len(found) == 1 else None


def _repeats(words: list[str], claim: str, other: str) -> bool:
    """Whether these are words of the claim, with the figure or name that sets it apart."""
    said, whole = set(words), _words(claim)
    if not said <= {*whole} or said & NEGATIONS != {*whole} & NEGATIONS:
        return False
    own = {*whole} - {*_words(other)} - NEGATIONS
    if not own:  # The claims differ by a "not", or in the order of their words.
        return len(words) > 1 and words == whole[: len(words)]
    names = _words(" ".join(word for word in claim.split()[1:] if word[0].isupper()))
    marks = {word for word in own if word[0].isdigit()} or own.intersection(names)
    return bool(said & marks) or own <= said


def _words(text: str) -> list[str]:
    tokens = TOKEN.findall(re.sub(r"n['’]t\b", " not", text.lower()))
    return [
        word_key(t) for t in tokens if (t[0].isalnum() or t in "%$€£") and not _GLUE.fullmatch(t)
    ]
