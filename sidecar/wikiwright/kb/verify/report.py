"""What verifying returns."""

from typing import Literal

from msgspec import Struct

ClaimStatus = Literal["found", "differs", "unsure", "unchecked"]


class SourceSentence(Struct, frozen=True):
    path: str
    line: int
    text: str
    marks: list[tuple[int, int]]
    """Where `text` has the claim's words and figures, in code points."""


class Difference(Struct, frozen=True):
    kind: Literal["figure", "date", "quotation"]
    page: str
    """As the page writes it."""
    source: str = ""
    """What the first sentence of the evidence gives in its place, if anything."""
    wording: str = ""
    """The page's value with the words that place it in its sentence: `old` for `kbCorrect`."""
    corrected: str = ""
    """The same words with the source's value: `new` for `kbCorrect`."""


class VerifiedClaim(Struct, frozen=True):
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    """Lines and columns count from 1, in code points. The end is exclusive."""
    text: str
    status: ClaimStatus
    score: float
    """From 0 to 1, higher for better support. It ranks, and is no probability."""
    evidence: list[SourceSentence]
    """At most five, best first."""
    missing: list[str]
    """The claim's figures, quotations and names that were not found."""
    why: str
    differences: list[Difference]
    reopened: bool = False
    """This device once found it in a passage that has since been changed, removed or demoted."""


class ClaimCounts(Struct, frozen=True):
    found: int
    differs: int
    unsure: int
    unchecked: int


class VerifyResult(Struct, frozen=True):
    claims: list[VerifiedClaim]
    """In the order of the pages and their lines."""
    counts: ClaimCounts
    pages: int
    notices: list[str]
