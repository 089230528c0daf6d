"""Reads a decision in the user's own words, and takes from it only what is certain.

A verdict counts only as a whole clause, in a decision with no hedge and no opposite verdict. All
else leaves the winner open, so that the dialogue asks.
"""

import re
from typing import Literal, NamedTuple

Winner = Literal["existing", "new", "both", "neither"]

_THING = r"(?: (?:claim|one|source|version|wording|statement|value|figure|side))?"
_LABEL = r"(?:claim |option |side |source )?"
_EXISTING = rf"(?:{_LABEL}a|(?:the )?(?:existing|old|older|original|current){_THING})"
_NEW = rf"(?:{_LABEL}b|(?:the )?(?:new|newer){_THING})"
_BOTH = r"(?:both(?: claims| sides| sources| of them)?|a and b(?: are both)?)"
_RIGHT = r"(?:clearly |definitely |simply )?(?:the )?(?:right|correct|true|accurate|valid)(?: one)?"
_WRONG = r"(?:wrong|incorrect|false|outdated|mistaken|not (?:right|correct|true))"
_FOR = (
    rf"{{0}}(?:(?: is|'s| was) {_RIGHT}| wins| stands)?"
    r"|(?:keep|use|take|accept|trust|choose|go with) {0}"
)
_AGAINST = (
    rf"{{0}}(?:(?: is|'s| was) {_WRONG}| isn't (?:right|correct|true)| loses)"
    r"|(?:reject|drop|discard|demote|not) {0}"
)
_FOR_BOTH = (
    rf"{_BOTH} (?:(?:are )?(?:partially |partly )?{_RIGHT}|survive|stay|stand)|(?:keep )?{_BOTH}"
)
_FOR_NEITHER = (
    rf"neither(?: claim| one| side| of them)?(?: is {_RIGHT})?"
    rf"|{_BOTH} (?:are )?{_WRONG}|reject {_BOTH}"
)
# Each outcome, whether the clause is for it or against it, and the clause.
_VERDICTS: list[tuple[Winner, bool, re.Pattern[str]]] = [
    ("existing", True, re.compile(_FOR.format(_EXISTING))),
    ("new", True, re.compile(_FOR.format(_NEW))),
    ("existing", False, re.compile(_AGAINST.format(_EXISTING))),
    ("new", False, re.compile(_AGAINST.format(_NEW))),
    ("both", True, re.compile(_FOR_BOTH)),
    ("neither", True, re.compile(_FOR_NEITHER)),
]
_HEDGE = re.compile(
    r"\?|\b(?:if|unless|whether|maybe|perhaps|probably|possibly|might|could|unsure|not sure|doubt"
    r"|guess|wait|kidding|i mean|or|scratch|don't know|no idea|not really|i disagree)\b"
    r"|\. (?:actually|no|not)\W*$|\. (?:actually|no),"
)
_QUALIFIED = re.compile(
    r"\b(?:but|however|except|although|though|partly|partially|only (?:for|in|on|when)|also|so is"
    r"|as well|both|caveat)\b|\btoo\."
)
_REASON = re.compile(r"\b(?:because|since)\b")
_SENTENCE = re.compile(r"[.!;]+(?:\s+|$)|\n")
_CLAUSE = re.compile(r"\s*(?:[,:—–]| --? |\bso\b|(?<!\ba )\band\b)\s*")
_CANCEL = re.compile(
    r"(?:please )?(?:cancel|never ?mind|abort|quit|stop|exit|forget (?:about )?it)"
    r"(?: (?:it|this|that|please))?"
)
_ABOUT_SOURCES = re.compile(
    r"\b(?:keep|retain|demote|drop|remove|endorse)\b[^.;]*\bsources?\b"
    r"|\bsources? (?:\w+ )?(?:stay|remain)"
)
_REASON_WORDS = 3


class Reading(NamedTuple):
    winner: Winner | None
    leaning: Winner | None
    """Worth suggesting, where the decision only rules a side out."""
    explains: bool
    """It says more than its verdict, so it can stand as the rationale."""
    mentions_sources: bool
    """It may want the sources to end up otherwise than the winner implies."""


def is_cancel(text: str) -> bool:
    return bool(_CANCEL.fullmatch(text.strip().strip(".!").lower()))


def read_decision(text: str) -> Reading:
    text = re.sub(r"[ \t]+", " ", text.lower().replace("’", "'")).strip()
    favoured: set[Winner] = set()
    rejected: set[Winner] = set()
    other_words, verdict_text = 0, ""
    for sentence in filter(None, _SENTENCE.split(text)):
        verdict, *reasons = _REASON.split(sentence)
        verdict_text += verdict + ". "
        other_words += sum(len(reason.split()) + 1 for reason in reasons)
        may_decide = True
        for clause in filter(None, _CLAUSE.split(verdict.strip())):
            found = next((v for v in _VERDICTS if v[2].fullmatch(clause)), None)
            # After other words, as in "The blog says: B is right", a verdict may only be reported.
            if found and may_decide:
                (favoured if found[1] else rejected).add(found[0])
            elif not found:
                may_decide, other_words = False, other_words + len(clause.split())
    winner = _winner(favoured, rejected, verdict_text)
    leaning: Winner | None = None
    if not favoured and len(rejected) == 1:
        leaning = "existing" if "new" in rejected else "new"
    return Reading(winner, leaning, other_words >= _REASON_WORDS, bool(_ABOUT_SOURCES.search(text)))


def _winner(favoured: set[Winner], rejected: set[Winner], verdict_text: str) -> Winner | None:
    if _HEDGE.search(verdict_text) or favoured & rejected:
        return None
    if not favoured and len(rejected) == 2:
        return "neither"
    if len(favoured) != 1:
        return None
    (winner,) = favoured
    if winner == "both":
        return None if rejected else winner
    return winner if winner == "neither" or not _QUALIFIED.search(verdict_text) else None
