"""Which side of a contradiction a phrase names: by its label, its source, or its own words."""

import re
from collections.abc import Sequence
from typing import Literal

from wikiwright.text.negation import NEGATIONS
from wikiwright.text.words import TOKEN, word_key

SideName = Literal["existing", "new"]

_THING = r"(?: (?:claim|one|version|wording|text|statement|value|figure|number|date|name|side))"
_LABEL = r"(?:claim |option |side |source )?"
_LABELS: dict[SideName, re.Pattern[str]] = {
    "existing": re.compile(
        rf"{_LABEL}a|(?:the )?(?:(?:existing|old|original){_THING}?|(?:older|earlier){_THING}"
        r"|existing source)|what we (?:have|had)|what the page (?:says|has)"
    ),
    "new": re.compile(rf"{_LABEL}b|(?:the )?(?:new{_THING}?|newer{_THING}|new source)"),
}
_CONTRACTED = re.compile(r"\b(?:can't|cannot|won't)|n't\b")
# A claim may be repeated without these, or with a pronoun for its subject.
_GLUE = re.compile("the|an?|its?|they|he|she|s|is|are|was|were|do|does|did")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\.\w+$")


class Sides:
    def __init__(self, claims: Sequence[str], sources: Sequence[Sequence[str]] = ((), ())) -> None:
        self._claims = dict(zip(_LABELS, map(_words, claims), strict=True))
        self._sources = {
            side: [_source_words(path) for path in paths]
            for side, paths in zip(_LABELS, sources, strict=True)
        }

    def named_by(self, phrase: str) -> SideName | None:
        """None unless the whole phrase names one side, and could not name the other."""
        labelled = {side for side, label in _LABELS.items() if label.fullmatch(phrase)}
        words = _words(phrase)
        found = labelled | self._stating(words) | (set() if labelled else self._citing(words))
        return found.pop() if len(found) == 1 else None

    def mentioned_in(self, clause: str) -> set[SideName]:
        """The sides that any few words of it name. A leading "a" may be the article."""
        words = clause.split()
        runs = (words[at : at + count] for at in range(len(words)) for count in (1, 2, 3))
        named = (self.named_by(" ".join(run).removesuffix("'s")) for run in runs if run != ["a"])
        is_label = re.search(r"\ba(?:$|'s| (?:is|was|has|isn't|wasn't|too|seems|looks)\b)", clause)
        return {side for side in named if side} | ({"existing"} if is_label else set())

    def _stating(self, words: list[str]) -> set[SideName]:
        if same := {side for side, claim in self._claims.items() if words and words == claim}:
            return same
        found: set[SideName] = set()
        for side, claim in self._claims.items():
            other = self._claims["new" if side == "existing" else "existing"]
            figures = {word for word in claim if word[0].isdigit()} - set(other)
            denies_alike = bool(NEGATIONS & {*words}) == bool(NEGATIONS & {*claim})
            has_value = figures & {*words} if figures else {*words} - NEGATIONS
            if has_value and denies_alike and _is_run_of(words, claim):
                # Words that both claims have name a side only if they are what the other denies.
                is_shared = _is_run_of(words, other) and not NEGATIONS & {*other}
                if not is_shared and ({*words} - {*other} or len(words) > 1):
                    found.add(side)
        return found

    def _citing(self, words: list[str]) -> set[SideName]:
        about = {word for claim in self._claims.values() for word in claim}
        return {
            side
            for side, names in self._sources.items()
            if {*words} - about and any(_is_run_of(words, name) for name in names)
        }


def _words(text: str) -> list[str]:
    tokens = TOKEN.findall(_CONTRACTED.sub(" not", text.lower().replace("’", "'")))
    words = (word for word in tokens if word[0].isalnum() or word in "%$€£")
    return [word_key(word) for word in words if not _GLUE.fullmatch(word)]


def _source_words(path: str) -> list[str]:
    """Its name, then its kind: `papers/2026-04-10-trial.md` is "the trial paper"."""
    folder, _, name = path.rpartition("/")
    return _words(f"{_DATE.sub(' ', name)} {folder.rpartition('/')[2]}")


def _is_run_of(words: list[str], whole: list[str]) -> bool:
    """Whether all the words stand in the whole, in this order."""
    rest = iter(whole)
    return all(word in rest for word in words)
