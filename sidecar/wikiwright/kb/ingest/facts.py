"""What every reader of a source gives to the rest of ingest."""

from typing import NamedTuple

from wikiwright.claims.statements import Statement
from wikiwright.kb.ingest.catalogue import Page
from wikiwright.kb.ingest.request import ClaimKind, Rejected
from wikiwright.text.languages import FUNCTION_WORDS, OTHER_FUNCTION_WORDS
from wikiwright.text.words import terms_of, written_words

_EMPTY_WORDS = (FUNCTION_WORDS["english"] | OTHER_FUNCTION_WORDS) - {"no", "not", "nor"}


class Fact(NamedTuple):
    text: str
    """Plain text."""
    page: Page
    kind: ClaimKind = "fact"
    is_kept: bool = True
    """False for a sentence that is checked for conflicts and otherwise stays in the source."""
    paragraph: int | None = None
    """Neighbours with the same number are written as one paragraph; None makes a list item."""
    statement: Statement | None = None
    """The source's sentence in its context, where `text` is one."""
    topic: str = ""
    """The source's heading, which it keeps on the page: "It costs 40" means little without."""
    contradicts: str = ""
    quote: str = ""
    """The source's own words, where `text` rewords them."""


class Findings(NamedTuple):
    reader: str
    facts: list[Fact]
    takeaways: list[str]
    tags: list[str]
    rejected: list[Rejected]


def content_terms(text: str) -> frozenset[str]:
    words = (word for word in written_words(text) if word.casefold() not in _EMPTY_WORDS)
    return frozenset(terms_of(" ".join(words)))
