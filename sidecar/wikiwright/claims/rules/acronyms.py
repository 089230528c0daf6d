"""One abbreviation, spelled out in two ways."""

import re
from functools import lru_cache

from wikiwright.claims.parsed import Parsed
from wikiwright.claims.verdict import Verdict
from wikiwright.claims.words import term

_SHORT = r"(?P<short>[A-Z]{3,6})s?"
_LONG = r"(?P<long>[A-Za-z][A-Za-z -]{5,80})"
_BRACKETED_SHORT = re.compile(rf"\({_SHORT}\)")
_SHORT_FIRST = re.compile(rf"\b{_SHORT}(?: \(|,? (?:stands for|is short for|short for) ){_LONG}")
_SMALL_WORDS = ("of", "and", "for", "the", "to", "in", "on", "a")
_LOOK_BACK = 100


@lru_cache(maxsize=1 << 12)
def expansions(text: str) -> dict[str, str]:
    """Each abbreviation that the text spells out, with the words whose initials make it."""
    found = {}
    for match in _BRACKETED_SHORT.finditer(text):
        before = text[max(0, match.start() - _LOOK_BACK) : match.start()].rstrip()
        words = list(re.finditer(r"[^\s-]+", before))[::-1]
        if taken := _spelling(match["short"][::-1], words):
            found[match["short"]] = before[taken[-1].start() :]
    for match in _SHORT_FIRST.finditer(text):
        if taken := _spelling(match["short"], list(re.finditer(r"[^\s-]+", match["long"]))):
            found[match["short"]] = match["long"][taken[0].start() : taken[-1].end()]
    return found


def _spelling(letters: str, words: list[re.Match[str]]) -> list[re.Match[str]]:
    taken: list[re.Match[str]] = []
    for word in words:
        if word[0][0].upper() == letters[len(taken)] and word[0].isalpha():
            taken.append(word)
            if len(taken) == len(letters):
                return taken
        elif word[0].lower() not in _SMALL_WORDS:
            break
    return []


def judge_acronyms(a: Parsed, b: Parsed) -> Verdict | None:
    of_a, of_b = expansions(a.text), expansions(b.text)
    for short in sorted(of_a.keys() & of_b.keys()):
        words_a, words_b = (_words(long[short]) for long in (of_a, of_b))
        if words_a == words_b or a.hedges or b.hedges:
            continue
        # With little in common they are two things that share their initials.
        around = (a.terms & b.terms) - words_a - words_b - {term(short)}
        if {word[:5] for word in words_a} == {word[:5] for word in words_b}:
            continue
        heads = {term(re.split(r"[\s-]+", long[short])[-1]) for long in (of_a, of_b)}
        is_alike = len(heads) == 1 or len(words_a & words_b) > 1
        if is_alike or len(around) >= 3 or all("stands for" in r.text for r in (a, b)):
            about = f"{short}: stands for"
            return Verdict("conflict", 0.8, "acronym", about, of_a[short], of_b[short])
    return None


def _words(long: str) -> set[str]:
    return {term(word) for word in re.split(r"[\s-]+", long)} - {""}
