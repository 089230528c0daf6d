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
    is_kept: bool = True
    """False for a passage that is checked for conflicts and otherwise stays in the source."""
    quote: str = ""
    """The source's words behind a claim."""
    contradicts: str = ""


class Additions(NamedTuple):
    reader: str
    items: list[Addition]
    takeaways: list[str]
    """In Markdown, the chief one first."""
    tags: list[str]
    rejected: list[Rejected]
