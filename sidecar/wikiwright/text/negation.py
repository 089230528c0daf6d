"""Whether words deny something."""

import re

NEGATIONS = frozenset(
    re.findall(
        r"\w+",
        """not no never cannot neither none without lacks lack lacked lacking unable
        nicht kein keine keinen nie не нет pas jamais nunca 不 没""",
    )
)
_NEGATION = re.compile(
    rf"[不没]|(?<![^\W_])(?:{'|'.join(sorted(NEGATIONS))}|[a-z]{{1,6}}n['’]t)(?![^\W_])", re.I
)
# "Not only", "no less than", "No. 5" and "no-code" deny nothing.
_DENIES_NOTHING = re.compile(r" (?:only|just|merely|least|until|doubt)\b|\. ?\d|-\w")


def is_negation(low: str) -> bool:
    return low in NEGATIONS or low.endswith(("n't", "n’t"))


def denies_at(text: str, start: int, end: int) -> bool:
    """Whether the word at this span is a negation where it stands."""
    return is_negation(text[start:end].lower()) and not _DENIES_NOTHING.match(text, end)


def first_negation(text: str) -> int | None:
    """Where the first word that denies something starts."""
    found = (word for word in _NEGATION.finditer(text) if denies_at(text, *word.span()))
    return next((word.start() for word in found), None)


def is_negated(text: str) -> bool:
    return first_negation(text) is not None
