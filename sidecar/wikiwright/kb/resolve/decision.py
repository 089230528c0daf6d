"""Reads the plain phrases of a decision, such as "B is right". Anything else is asked about."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wikiwright.kb.resolve.sides import side_named

Winner = Literal["existing", "new", "both", "neither", "outdated", "dispute"]

_RIGHT = "(?:right|correct|true)"
_FOR = (
    rf"(.+?)(?:(?: is| are|'s) {_RIGHT}| wins| stands| has it right)"
    r"|(?:keep|use|take|accept|trust|follow|(?:go|stick|agree) with) (.+)"
)
_AGAINST = rf"(.+?) (?:is|are) (?:wrong|outdated|not {_RIGHT})|(?:reject|not) (.+)"
_REASON = r"because .+|(.+?) (?:misread|overstates) .+"
_OUTCOMES: dict[Winner, str] = {
    "both": rf"(?:keep )?both(?: claims)?(?: are (?:partially |partly )?{_RIGHT}| hold| survive)?",
    "neither": rf"neither(?: claim| one)?(?: is {_RIGHT}| holds)?|both are wrong",
    "outdated": "outdated|(?:it|the fact) (?:has )?changed",
    "dispute": "(?:(?:keep|leave) it as a )?standing dispute",
}
_COURTESY = re.compile(r"^(?:(?:yes|ok|please|thanks|let's|i'd|i think|i)(?: |$))+| please$")
_CONDITION = (
    r"(?:(?:but )?only|but|(?:as|so) long as|provided|if|unless|when|while|until|except|assuming)\b"
)
_CLAUSE = re.compile(
    rf"[^\s.!;,:—–-].*?(?=[.!]+(?:\s|$)|[,:](?!\d)|[;—–\n]| --? | (?:because|{_CONDITION}) |$)",
    re.IGNORECASE,
)
_CANCEL = re.compile(
    r"(?:(?:please|actually|oh|ok|no|just),? )*"
    r"(?:cancel|never ?-?mind|nvm|abort|quit|stop|exit|forget (?:about )?it)"
    r"(?:,? (?:it|this|that|please|everything|cancel|the resolution))*"
)
_MOST_CLAUSES = 20


class Decision(NamedTuple):
    winner: Winner | None = None
    leaning: Winner | None = None
    """The outcome to suggest, where the decision starts plainly but does not settle it."""
    remark: str = ""
    """What it says beyond which side wins, as it was typed."""
    is_reason: bool = False
    """The remark says only why."""
    is_condition: bool = False
    """The remark starts with a word such as "if", and so limits the claim."""


def is_cancel(text: str) -> bool:
    return len(text) < 100 and bool(_CANCEL.fullmatch(text.strip().strip(".!").lower()))


def read_decision(
    text: str, claims: Sequence[str] = ("", ""), sources: Sequence[Sequence[str]] = ((), ())
) -> Decision:
    """`claims` and `sources` are the existing side's, then the new side's."""

    def named(pattern: str, clause: str) -> set[Winner]:
        found = re.fullmatch(pattern, clause)
        side = found and side_named(found[found.lastindex or 0], claims, sources)
        return {side} if side else set()

    favoured: set[Winner] = set()
    rejected: set[Winner] = set()
    remark, is_reason, is_spelled_out = "", True, False
    for count, found in enumerate(_CLAUSE.finditer(text)):
        clause = " ".join(found[0].lower().replace("’", "'").replace("*", "").split())
        clause = _COURTESY.sub("", clause) if count < _MOST_CLAUSES else "…"
        pro = {o for o, phrase in _OUTCOMES.items() if re.fullmatch(phrase, clause)}
        pro, contra = pro or named(_FOR, clause), named(_AGAINST, clause)
        is_spelled_out |= bool(pro)
        pro = pro or named("(.+)", clause)
        if clause and not pro and not contra:
            if not favoured and not rejected:
                is_alone = found[0] == text.rstrip(".")
                return Decision(remark=text, is_condition=is_alone and _is_condition(text))
            contra = named(_REASON, clause)
            remark = remark or text[found.start() :]
            is_reason &= bool(contra) or clause.startswith("because ")
        favoured, rejected = favoured | pro, rejected | contra
    reading = Decision(None, None, remark, bool(remark) and is_reason, _is_condition(remark))
    if not favoured and len(rejected) == 1 and not remark:
        return Decision(leaning="existing" if "new" in rejected else "new")
    if len(favoured) != 1 or favoured & rejected or "?" in text:
        return Decision(remark=remark and text)
    (outcome,) = favoured
    # These three call for an explanation. After any other, more words may take the verdict back.
    is_plain = not rejected if outcome in ("both", "neither", "dispute") else is_reason
    if is_plain:
        return reading._replace(winner=outcome)
    # A side that is only named may be the subject of what follows: "The old date, 1932, is a typo."
    is_verdict = is_spelled_out or reading.is_condition
    return reading._replace(leaning=outcome) if is_verdict else Decision(remark=text)


def _is_condition(remark: str) -> bool:
    return bool(re.match(_CONDITION, remark, re.IGNORECASE))
