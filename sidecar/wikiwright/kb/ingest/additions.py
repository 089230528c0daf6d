"""What every reader of a source gives to the rest of ingest."""

from typing import NamedTuple

from wikiwright.kb.ingest.page_names import TargetPage
from wikiwright.kb.ingest.passages import SourcePassage
from wikiwright.kb.ingest.request import ClaimKind, Rejected


class Addition(NamedTuple):
    """A passage of the source, or a claim that a model or an agent made from it."""

    markdown: str
    page: TargetPage
    kind: ClaimKind = "fact"
    heading: str = ""
    """The source's headings, which it keeps on the page: "It costs 40" means little without."""
    passage: SourcePassage | None = None
    """None for a claim."""
    why_not: str = ""
    """Why a passage stays in the source, if it does. It is still checked for conflicts."""
    quote: str = ""
    """The source's words behind a claim."""
    around: tuple[str, str] = ("", "")
    """The source's sentences before and after the quote."""
    contradicts: str = ""


class Additions(NamedTuple):
    reader: str
    items: list[Addition]
    takeaways: list[str]
    """In Markdown, the chief one first."""
    tags: list[str]
    rejected: list[Rejected]
