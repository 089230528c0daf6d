"""Reads a decision in the user's own words. It takes a winner only if it can place every clause.

A clause is a verdict, a courtesy or a reason. A reason is a plain statement beside a verdict that
is spelled out. Anything else leaves the winner open, so that the dialogue asks.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from wikiwright.kb.resolve.sides import Sides

Winner = Literal["existing", "new", "both", "neither", "outdated", "dispute"]

_BOTH = r"(?:both(?: claims| sides| sources| of them| a and b)?|a and b(?: are both)?)"
_SURELY = r"(?:clearly |definitely |simply |obviously |certainly |indeed |still )?"
_RIGHT = rf"{_SURELY}(?:the )?(?:right|correct|true|accurate|valid)(?: one)?"
_WRONG = rf"{_SURELY}(?:wrong|incorrect|false|mistaken|inaccurate|not (?:right|correct|true))"
_STALE = r"(?:outdated|out of date|obsolete|superseded|no longer (?:true|right|correct))"
_IS = r"(?: is| are|'s| was| were)"
_CHOOSE = (
    "keep|use|take|accept|trust|believe|follow|choose|pick|prefer|make it"
    "|(?:go|going|stick|sticking|stay|staying|side|agree) with|go (?:by|for)|stick to"
    "|(?:change|update|correct|switch)(?: it)? to|replace it with"
)
_FOR_SIDE = [
    re.compile(rf"(.+?)(?:{_IS} {_RIGHT}|(?: should)? (?:wins?|stands?|stays?|holds?))(?: here)?"),
    re.compile(r"(.+?) (?:(?:has|have|got) it right|it is|is the (?:right|correct) \w+)"),
    re.compile(rf"(?:{_CHOOSE}) (.+?)(?: as it is| as is| here)?"),
    re.compile(rf"the (?:right|correct) \w+{_IS} (.+)"),
]
_AGAINST_SIDE = [
    re.compile(rf"(.+?)(?:{_IS} (?:{_WRONG}|{_STALE})|{_IS}n't (?:right|correct|true)| loses)"),
    re.compile(r"(?:reject|drop|discard|demote|not) (.+)"),
]
_OUTCOMES: dict[Winner, re.Pattern[str]] = {
    "existing": re.compile(
        r"keep the current \w+|(?:keep|leave) (?:it|the page) as (?:it )?is|no change"
    ),
    "both": re.compile(
        rf"{_BOTH} (?:(?:are )?(?:partially |partly )?{_RIGHT}|survive|stay|stand|hold|apply)"
        rf"|(?:keep |use |accept )?{_BOTH}|(?:they're|they are) both {_RIGHT}"
    ),
    "neither": re.compile(
        r"(?:neither(?: claim| one| side| a nor b)?|(?:neither|none) of (?:them|those|these))"
        rf"(?: is {_RIGHT}| holds| stands)?"
        rf"|(?:{_BOTH}(?: are)?|(?:they're|they are) both) {_WRONG}|reject {_BOTH}"
    ),
    "outdated": re.compile(
        r"outdated|(?:it|this|that|the (?:fact|value|figure)) (?:has )?(?:since )?changed"
    ),
    "dispute": re.compile(
        r"(?:(?:it's|it is|this is|(?:keep|leave|mark) (?:it|this) as) )?(?:a )?"
        r"(?:standing )?dispute|agree to disagree"
    ),
}
_COURTESY = re.compile(
    r"^(?:(?:yes|ok|okay|please|thanks|thank you|just|clearly|obviously|definitely|let's|i'd|i'll"
    r"|we should|we'll|i (?:think|believe|am sure)(?: that)?|i'm(?= \w+ing with)"
    rf"|(?:i|we)(?= (?:{_CHOOSE}) ))(?: |$))+|(?: (?:please|thanks|thank you))+$"
)
# How a plain statement starts. A fragment may limit the verdict, or say whose verdict it is.
_STATEMENT = re.compile(
    r"(?:the|an?|its?|it's|they|their|there|he|she|his|her|my|our|i|we|i've|we've|\d\S*) \S+ \S"
    r"|(?:i|we) \w+$"
)
# The words by which English doubts, sets a condition, or goes back on what it said.
_DOUBT = re.compile(
    r"\?|\.\.\.|…|\b(?:if|unless|whether|assuming|provided|maybe|perhaps|probably|possibly|might"
    r"|could|would|or|sure|unsure|certain|convinced|doubt|guess|hope|wish|suppose|supposedly"
    r"|allegedly|apparently|think|thought|mean|meant|kidding|joking|joke|lie|lied|lying|sorry"
    r"|wait|^actually|mind|back|opposite|other way|other one|no idea|don't know|no one|nobody)\b"
)
_CONTRAST = re.compile(
    r"\b(?:but|however|except|although|though|yet|partly|partially|mostly|sometimes|also|too"
    r"|as well|either|both|neither|instead|rather|still|only)\b"
)
_JUDGES = re.compile(
    r"\b(?:right|correct|true|accurate|valid|better|best|fine|good|reliable|convincing|wins?|stands?"
    rf"|holds?|a point|disagree|{_CHOOSE})\b"
)
_FAULTS = re.compile(
    rf"\b(?:{_WRONG}|{_STALE}|untrue|nonsense|typo|mistake|error|mis[a-z]{{4,}})\b"
)
_TELLS_OF_CHANGE = re.compile(r"\b(?:changed|now|nowadays|no longer|any ?more|used to|until)\b")
_DENIES = re.compile(r"\b(?:no|not|never|nope|cannot|hardly)\b|n't\b")
_REPORTS = re.compile(r"\b(?:says?|said|writes|wrote|claims|claimed|thinks?)(?: this| so)?$")
_BECAUSE = re.compile(r",? \b(?:because|(?<!has )since)\b ")
_SENTENCE = re.compile(r"[.!;]+(?:\s+|$)|\n")
_CLAUSE = re.compile(r"\s*(?:[,:](?!\d)|[—–()]| --? |\bso\b|(?<!\ba )\b(and)\b)\s*")
_CANCEL = re.compile(
    r"(?:(?:please|actually|oh|ok|no|just),? )*"
    r"(?:cancel|never ?-?mind|nvm|abort|quit|stop|exit|forget (?:about )?it)"
    r"(?:,? (?:it|this|that|please|everything|cancel|the resolution))*"
)
_ABOUT_SOURCES = re.compile(
    r"\b(?:keep|retain|demote|drop|remove|endorse)\b[^.;]{0,80}\b(?:sources?\b|raw/)"
    r"|\bsources? (?:\w+ ){0,2}(?:stay|remain)|\b(?:don't|do not|without|no) (?:\w+ )?demot"
)
_REASON_WORDS = 3
_LONGEST = 2000


class Decision(NamedTuple):
    winner: Winner | None
    leaning: Winner | None
    """Worth suggesting, where the decision only rules a side out."""
    explains: bool
    """It says more than its verdict, so it can stand as the rationale."""
    mentions_sources: bool
    """It may want the sources to end up otherwise than the winner implies."""


class _Clause(NamedTuple):
    text: str
    kind: Literal["for", "names", "against", "because", "other"]
    """`names` is a side or its claim with nothing said of it."""
    outcome: Winner | None = None


def is_cancel(text: str) -> bool:
    return len(text) < 100 and bool(_CANCEL.fullmatch(text.strip().strip(".!").lower()))


def read_decision(
    text: str, claims: Sequence[str] = ("", ""), sources: Sequence[Sequence[str]] = ((), ())
) -> Decision:
    """`claims` and `sources` are the existing side's, then the new side's."""
    text = re.sub(r"[ \t]+", " ", text.lower().replace("’", "'").replace("*", "")).strip()
    sides, about_sources = Sides(claims, sources), bool(_ABOUT_SOURCES.search(text))
    if len(text) > _LONGEST:
        return Decision(None, None, True, about_sources)
    clauses = list(_clauses(text, sides))
    reasons = [clause for clause in clauses if clause.outcome is None]
    favoured = {c.outcome for c in clauses if c.outcome and c.kind != "against"}
    rejected = {c.outcome for c in clauses if c.outcome and c.kind == "against"}
    winner = None if "?" in text else _winner(favoured, rejected)
    is_spelled_out = any(clause.kind in ("for", "against") for clause in clauses)
    if winner and not all(_is_reason(c, winner, sides, is_spelled_out) for c in reasons):
        winner = None
    leaning: Winner | None = None
    if not favoured and len(rejected) == 1:
        is_stale = re.search(_STALE, text)
        leaning = "existing" if "new" in rejected else "outdated" if is_stale else "new"
    explains = sum(len(reason.text.split()) for reason in reasons) >= _REASON_WORDS
    return Decision(winner, leaning, explains, about_sources)


def _clauses(text: str, sides: Sides) -> Iterator[_Clause]:
    for sentence in filter(None, _SENTENCE.split(text)):
        # A claim that is repeated may have commas of its own.
        if (whole := _clause(sentence.strip(), sides)).outcome and "(" not in sentence:
            yield whole
            continue
        verdict, *reasons = _BECAUSE.split(sentence, maxsplit=1)
        parts, last = _CLAUSE.split(verdict.strip()), _Clause("", "other")
        for part, joiner in zip(parts[::2], [None, *parts[1::2]], strict=True):
            if (clause := _clause(part, sides)).text:
                # What hangs on a verdict by "and" is no statement of its own.
                is_tail = joiner and last.outcome and not clause.outcome
                yield (last := clause._replace(text=f"and {part}") if is_tail else clause)
        yield from (_Clause(reason, "because") for reason in reasons)


def _clause(written: str, sides: Sides) -> _Clause:
    text = _COURTESY.sub("", written)
    for outcome, pattern in _OUTCOMES.items():
        if pattern.fullmatch(text):
            return _Clause(text, "for", outcome)
    if text and (side := sides.named_by(text)):
        return _Clause(text, "names", side)
    for patterns in (_AGAINST_SIDE, _FOR_SIDE):
        for found in filter(None, (pattern.fullmatch(text) for pattern in patterns)):
            if side := sides.named_by(found[1]):
                return _Clause(text, "for" if patterns is _FOR_SIDE else "against", side)
    return _Clause(text and written, "other")


def _winner(favoured: set[Winner], rejected: set[Winner]) -> Winner | None:
    if not favoured and len(rejected) == 2:
        return "neither"
    if favoured == {"new", "outdated"}:
        favoured = {"outdated"}
    if len(favoured) != 1 or favoured & rejected:
        return None
    (winner,) = favoured
    allowed = {"both": set(), "dispute": set(), "outdated": {"existing"}}.get(winner, rejected)
    return winner if rejected <= allowed else None


def _is_reason(clause: _Clause, winner: Winner, sides: Sides, is_spelled_out: bool) -> bool:
    """Whether words that are no verdict can only be there to explain this one."""
    text = clause.text
    if _DOUBT.search(text) or _REPORTS.search(text):
        return False
    if winner in ("both", "neither", "dispute"):
        # These call for an explanation, and the wording and the sources are asked for next.
        is_judged = _FAULTS.search(text) or re.search(rf"{_IS} {_RIGHT}|only one|can't|not$", text)
        return not is_judged and not re.match(r"(?:is|are|was|were|says?|said|according)\b", text)
    if _ABOUT_SOURCES.search(text) or re.fullmatch(r"(?:but )?keep .* sources?\b.*", text):
        return is_spelled_out
    named, won = sides.mentioned_in(text), "existing" if winner == "existing" else "new"
    starts = (" ".join(text.split()[:count]) for count in (1, 2, 3))
    starts_with_side = next(filter(None, map(sides.named_by, starts)), None)
    # The losing value, unless it is told of the loser, speaks for the other side. So does a change.
    states_loser = sides.values_in(text) - {won} and starts_with_side in (None, won)
    if (states_loser and not _FAULTS.search(text)) or (
        won == "existing" and _TELLS_OF_CHANGE.search(text)
    ):
        return False
    if clause.kind != "because":
        is_statement = _STATEMENT.match(text) or (starts_with_side and len(text.split()) > 2)
        if not is_spelled_out or not is_statement or _CONTRAST.search(text):
            return False
    if _JUDGES.search(text):
        return named == {won} and not _DENIES.search(text) and not _FAULTS.search(text)
    if _FAULTS.search(text):
        return bool(named) and won not in named and not _DENIES.search(text)
    return not _DENIES.search(text) or clause.kind == "because" or bool(named and won not in named)
