"""Reads a decision in the user's own words, and takes from it only what is certain.

A verdict counts only as a whole clause, in a decision with no hedge and no opposite verdict. All
else leaves the winner open, so that the dialogue asks.
"""

import re
from typing import Literal, NamedTuple

Winner = Literal["existing", "new", "both", "neither", "outdated", "dispute"]

_THING = r"(?: (?:claim|one|version|wording|text|statement|value|figure|number|side))?"
_LABEL = r"(?:claim |option |side |source )?"
_EXISTING = rf"(?:{_LABEL}a|(?:the )?(?:(?:existing|old|original){_THING}|existing source))"
_NEW = rf"(?:{_LABEL}b|(?:the )?(?:new{_THING}|new source|newer claim))"
_BOTH = r"(?:both(?: claims| sides| sources| of them| a and b)?|a and b(?: are both)?)"
_SURELY = r"(?:clearly |definitely |simply |obviously |certainly |indeed )?"
_RIGHT = rf"{_SURELY}(?:the )?(?:right|correct|true|accurate|valid)(?: one)?"
_WRONG = rf"{_SURELY}(?:wrong|incorrect|false|mistaken|inaccurate|not (?:right|correct|true))"
_STALE = r"(?:outdated|out of date|obsolete|superseded|no longer (?:true|right|correct))"
_CHOOSE = "keep|use|take|accept|trust|choose|pick|prefer|go with|stick with|side with|agree with"
_FOR = (
    rf"{{0}}(?:(?: is|'s| was) {_RIGHT}| (?:wins|stands|stays)| should (?:win|stand|stay))?"
    rf"(?: here)?|(?:{_CHOOSE}) {{0}}(?: as it is| as is)?"
)
_AGAINST = (
    rf"{{0}}(?:(?: is|'s| was) (?:{_WRONG}|{_STALE})| isn't (?:right|correct|true)| loses)"
    r"|(?:reject|drop|discard|demote|not) {0}"
)
_FOR_BOTH = (
    rf"{_BOTH} (?:(?:are )?(?:partially |partly )?{_RIGHT}|survive|stay|stand)|(?:keep )?{_BOTH}"
)
_FOR_NEITHER = (
    rf"neither(?: claim| one| side| of them| a nor b)?(?: is {_RIGHT})?"
    rf"|{_BOTH} (?:are )?{_WRONG}|reject {_BOTH}"
)
_FOR_OUTDATED = r"outdated|(?:it|this|that|the (?:fact|value|figure)) (?:has )?(?:since )?changed"
_FOR_DISPUTE = (
    r"(?:(?:it's|it is|this is|(?:keep|leave|mark) (?:it|this) as) )?(?:a )?(?:standing )?dispute"
    r"|agree to disagree"
)
# Each outcome, whether the clause is for it or against it, and the clause.
_VERDICTS: list[tuple[Winner, bool, re.Pattern[str]]] = [
    ("existing", True, re.compile(_FOR.format(_EXISTING) + rf"|keep the current{_THING}")),
    ("new", True, re.compile(_FOR.format(_NEW))),
    ("existing", False, re.compile(_AGAINST.format(_EXISTING))),
    ("new", False, re.compile(_AGAINST.format(_NEW))),
    ("both", True, re.compile(_FOR_BOTH)),
    ("neither", True, re.compile(_FOR_NEITHER)),
    ("outdated", True, re.compile(_FOR_OUTDATED)),
    ("dispute", True, re.compile(_FOR_DISPUTE)),
]
_OPENER = re.compile(
    r"^(?:(?:yes|ok|okay|please|just|clearly|obviously|definitely|let's|i'd|i'll|we should"
    r"|i (?:think|believe|am sure)(?: that)?"
    r"|i(?= (?:choose|pick|prefer|trust|go|side|agree(?= with))))(?: |$))+"
)
_HEDGE = re.compile(
    r"\?|\b(?:if|unless|whether|maybe|perhaps|probably|possibly|might|could|unsure|not sure|doubt"
    r"|guess|wait|kidding|i mean|i meant|or|scratch|don't know|no idea|not really|i disagree"
    r"|supposedly|allegedly|apparently|assuming|provided|as long as|sorry|oops|second thoughts?"
    r"|reflection|used to think"
    r"|changed? my mind|at first|opposite|other way|not (?:certain|convinced)"
    r"|yeah,? right|nonsense|lol|hmm+|need to (?:check|verify)|let me|hope"
    r"|suppose|take (?:that|it) back|(?:ignore|disregard|forget) (?:that|this))\b"
    r"|[.,:;(—–…-] ?(?:actually\b|(?:\w+ly )?(?:no|not|nope|never)\W*$|(?:no|nope)[,.])"
    r"|\b(?:that|this|which)(?: is|'s) (?:wrong|false|untrue|not (?:true|so))"
)
_QUALIFIED = re.compile(
    r"\b(?:but|however|except|although|though|yet|partly|partially|in part|mostly|sometimes"
    r"|only (?:for|in|on|when)|also|(?:so|as) is|as well|both|neither|caveat)\b|\btoo\."
)
_REPORTED_OR_LIMITED = re.compile(
    r"(?:says|said|claims|claimed|according|per|in|for|on|at|when|where|during|until|as far)\b"
    r"|.* (?:says?|said|thinks?)$"
)
_REASON = re.compile(r"\b(?:because|(?<!has )since)\b")
_SENTENCE = re.compile(r"[.!;]+(?:\s+|$)|\n")
_CLAUSE = re.compile(r"\s*(?:[,:—–()]| --? |\bso\b|(?<!\ba )\band\b)\s*")
_CANCEL = re.compile(
    r"(?:(?:please|actually|oh|ok|no|just),? )*"
    r"(?:cancel|never ?-?mind|nvm|abort|quit|stop|exit|forget (?:about )?it)"
    r"(?:,? (?:it|this|that|please|everything|cancel|the resolution))*"
)
_ABOUT_SOURCES = re.compile(
    r"\b(?:keep|retain|demote|drop|remove|endorse)\b[^.;]{0,80}\b(?:sources?\b|raw/)"
    r"|\bsources? (?:\w+ ){0,2}(?:stay|remain)|\b(?:don't|do not|without|no) (?:\w+ )?demot"
)
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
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
    return len(text) < 100 and bool(_CANCEL.fullmatch(text.strip().strip(".!").lower()))


def read_decision(text: str, claims: tuple[str, str] = ("", "")) -> Reading:
    """With the existing and the new claim, "55 minutes is right" names the side that says so."""
    text = re.sub(r"[ \t]+", " ", text.lower().replace("’", "'").replace("*", "")).strip()
    favoured: set[Winner] = set()
    rejected: set[Winner] = set()
    other_words, verdict_text, rest = 0, "", list[str]()
    for sentence in filter(None, _SENTENCE.split(text)):
        verdict, *reasons = _REASON.split(sentence)
        verdict_text += verdict + ". "
        other_words += sum(len(reason.split()) + 1 for reason in reasons)
        # After "Here is what the blog says:", a verdict may only be reported.
        may_decide = not (rest and re.search(r"\b(?:says?|said|writes|claims|wrong)$", rest[-1]))
        clauses = [_OPENER.sub("", clause) for clause in _CLAUSE.split(verdict.strip())]
        for clause in filter(None, clauses):
            named = _with_sides(clause, claims)
            found = next((v for v in _VERDICTS if v[2].fullmatch(named)), None)
            if found and may_decide:
                (favoured if found[1] else rejected).add(found[0])
                continue
            if may_decide and clause != clauses[0] and _REPORTED_OR_LIMITED.match(clause):
                verdict_text += "?"
            may_decide, other_words = False, other_words + (0 if found else len(clause.split()))
            rest.append(named)
        rest += (reason.strip() for reason in reasons)
    winner = _winner(favoured, rejected, verdict_text)
    if winner and any(_speaks_against(winner, clause) for clause in rest):
        winner = None
    leaning: Winner | None = None
    if not favoured and len(rejected) == 1:
        leaning = (
            "existing" if "new" in rejected else "outdated" if re.search(_STALE, text) else "new"
        )
    return Reading(winner, leaning, other_words >= _REASON_WORDS, bool(_ABOUT_SOURCES.search(text)))


def _with_sides(clause: str, claims: tuple[str, str]) -> str:
    """A number that only one claim holds, with its unit there, stands for that claim."""
    for label, claim, other in (("claim a", *claims), ("claim b", *claims[::-1])):
        for number in _NUMBER.finditer(claim) if _NUMBER.search(clause) else ():
            if number[0] not in _NUMBER.findall(other):
                unit = re.match(r" ?(?:%|[^\W\d_]+)|", claim[number.end() :].lower())
                written = rf"{re.escape(number[0])}(?:{re.escape(unit[0] if unit else '')})?"
                clause = re.sub(rf"(?<!\S){written}(?!\S)", label, clause)
    return clause


def _winner(favoured: set[Winner], rejected: set[Winner], verdict_text: str) -> Winner | None:
    if _HEDGE.search(verdict_text) or favoured & rejected:
        return None
    if not favoured and len(rejected) == 2:
        return "neither"
    if favoured == {"new", "outdated"}:
        favoured = {"outdated"}
    if len(favoured) != 1:
        return None
    (winner,) = favoured
    if winner in ("both", "dispute"):
        return None if rejected else winner
    if winner == "neither":
        return winner
    return (
        None
        if _QUALIFIED.search(verdict_text) or (winner == "outdated" and "new" in rejected)
        else winner
    )


def _speaks_against(winner: Winner, clause: str) -> bool:
    """Whether words that are no clear verdict still praise the loser or fault the winner."""
    if winner not in ("existing", "new", "outdated"):
        return winner == "both" and bool(re.search(r"\b(?:only one|can't both|cannot)\b", clause))
    won, lost = (_EXISTING, _NEW) if winner == "existing" else (_NEW, _EXISTING)
    praise = rf"(?:{_RIGHT}|better|fine|good|valid|it|wins|stands|stays|holds|a point|not wrong)"
    link = r"(?:'s)?(?: (?:is|was|has|seems|looks|still|really|actually|the|more|should))*"
    return bool(
        re.search(rf"(?<![\w']){lost}{link} {praise}\b", clause)
        or re.search(
            rf"\b(?:{_CHOOSE}|think|make it|it's|with|for|rather) {lost}(?:$|'s| instead)", clause
        )
        or re.search(rf"(?<![\w']){won}{link}(?:n't)? (?:{_WRONG}|{_STALE}|not\b|loses)", clause)
        or re.search(rf"\b(?:reject|drop|discard|demote|not) {won}$", clause)
        or re.search(rf"(?<![\w']){lost} (?:is|was)n't {_WRONG}", clause)
        or re.fullmatch(lost, clause)
    )
