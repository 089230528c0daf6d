"""What a judge says of two statements."""

from typing import Literal

from msgspec import Struct

Relation = Literal["agree", "conflict", "unrelated"]
Dispute = Literal["", "amount", "date", "name", "negation", "opposite", "acronym", "model"]


class Verdict(Struct, frozen=True):
    relation: Relation
    score: float = 0.0
    """From 0 to 1. It orders verdicts and is no probability."""
    kind: Dispute = ""
    about: str = ""
    """The fact in a few words: `MemPalace: tools`."""
    a: str = ""
    b: str = ""
    """The two values, as their statements write them."""


UNRELATED = Verdict("unrelated")
