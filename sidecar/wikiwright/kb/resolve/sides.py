"""Which side of a contradiction a phrase names: by its label, its source, or its own words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from wikiwright.claims.corrections.words import stem
from wikiwright.text.negation import NEGATIONS
from wikiwright.text.words import TOKEN

SideName = Literal["existing", "new"]

_THING = r"(?: (?:claim|one|version|wording|text|statement|value|figure|number|date|name|side))"
_LABEL = r"(?:claim |option |side |source )?"
_LABELS: dict[SideName, re.Pattern[str]] = {
    "existing": re.compile(
        rf"{_LABEL}a|(?:the )?(?:(?:existing|old|original){_THING}?|(?:older|earlier|first){_THING}"
        r"|former|existing source)|what we (?:have|had)|what the page (?:says|has)"
    ),
    "new": re.compile(
        rf"{_LABEL}b|(?:the )?(?:new{_THING}?|(?:newer|second){_THING}|latter|new source)"
    ),
}
_CONTRACTED = re.compile(r"\b(?:can't|cannot|won't)|n't\b")
# A claim may be repeated without these, or with a pronoun for its subject.
_GLUE = re.compile("the|an?|its?|they|he|she|s|is|are|was|were|do|does|did|by")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\.\w+$")


class Sides:
    def __init__(self, claims: Sequence[str], sources: Sequence[Sequence[str]] = ((), ())) -> None:
        self._claims = dict(zip(_LABELS, map(_words, claims), strict=True))
        existing, new = map(set, self._claims.values())
        self._own: dict[SideName, set[str]] = {"existing": existing - new, "new": new - existing}
        self._sources = {
            side: [_source_words(path) for path in paths]
            for side, paths in zip(_LABELS, sources, strict=True)
        }

    def named_by(self, phrase: str) -> SideName | None:
        """None unless the whole phrase names one side, and could not name the other."""
        labelled = {side for side, label in _LABELS.items() if label.fullmatch(phrase)}
        words = _words(phrase)
        found = labelled | self._stating(words)
        cited = set() if labelled else self._citing(words)
        # A word of the claims that a source's name also has tells nothing, but may be meant as it.
        if found or {*words} - {word for claim in self._claims.values() for word in claim}:
            found |= cited
        return found.pop() if len(found) == 1 else None

    def mentioned_in(self, clause: str) -> set[SideName]:
        """The sides that any few words of it name. A leading "a" may be the article."""
        words = clause.split()
        runs = (words[at : at + count] for at in range(len(words)) for count in (1, 2, 3))
        named = (self.named_by(" ".join(run).removesuffix("'s")) for run in runs if run != ["a"])
        is_label = re.search(r"\ba(?:$|'s| (?:is|was|has|isn't|wasn't|too|seems|looks)\b)", clause)
        return {side for side in named if side} | ({"existing"} if is_label else set())

    def values_in(self, clause: str) -> set[SideName]:
        """The sides of which it has a word that only that claim has."""
        words = set(_words(clause)) - NEGATIONS
        return {side for side, own in self._own.items() if own & words}

    def _stating(self, words: list[str]) -> set[SideName]:
        """Those that it repeats, or gives the value of."""
        said = set(words)
        found: set[SideName] = {
            side
            for side, claim in self._claims.items()
            if said - NEGATIONS and said - NEGATIONS <= {*claim}
            if bool(said & NEGATIONS) == bool(NEGATIONS & {*claim})
        }
        if any(own - NEGATIONS for own in self._own.values()):
            figures = {side: {w for w in own if w[0].isdigit()} for side, own in self._own.items()}
            return {
                side
                for side in found
                if said & (figures[side] or self._own[side] - NEGATIONS)
                or words == self._claims[side]
            }
        if any(self._own.values()):  # One denies the other, so the denied word must be there.
            denied = {
                b for claim in self._claims.values() for a, b in pairwise(claim) if a in NEGATIONS
            }
            return found if said & denied else set()
        return {side for side in found if len(words) > 2 and _is_run_of(words, self._claims[side])}

    def _citing(self, words: list[str]) -> set[SideName]:
        return {
            side
            for side, names in self._sources.items()
            if words and any(_is_run_of(words, name) for name in names)
        }


def _words(text: str) -> list[str]:
    tokens = TOKEN.findall(_CONTRACTED.sub(" not", text.lower().replace("’", "'")))
    words = (word for word in tokens if word[0].isalnum() or word in "%$€£")
    return [stem(word) for word in words if not _GLUE.fullmatch(word)]


def _source_words(path: str) -> list[str]:
    """Its name, then its kind: `papers/2026-04-10-trial.md` is "the trial paper"."""
    folder, _, name = path.rpartition("/")
    return _words(f"{_DATE.sub(' ', name)} {folder.rpartition('/')[2]}")


def _is_run_of(words: list[str], whole: list[str]) -> bool:
    """Whether all the words stand in the whole, in this order."""
    rest = iter(whole)
    return all(word in rest for word in words)
