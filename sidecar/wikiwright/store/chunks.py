"""A note as the search index holds it: sentences, in chunks of a few whole passages."""

from typing import Literal

from msgspec import Struct

SentenceKind = Literal["paragraph", "item", "quote", "row", "links", "property", "code"]


class IndexedSentence(Struct, array_like=True, frozen=True, gc=False):
    text: str
    """As the reader sees it. A table row carries its header: `Port: 8080; Host: …`."""
    kind: SentenceKind
    """`links` is mostly links, or a list item that only annotates one."""
    start: int
    end: int
    passage: int
    """Equal for a paragraph and the list, table or code that follows it. Below 0 for a property."""
    headings: tuple[str, ...]


class Chunk(Struct, array_like=True, gc=False):
    sentences: list[IndexedSentence]
    terms: list[str]
    """For each sentence, its terms with blanks between."""
    headings: str


class ChunkedNote(Struct, array_like=True, gc=False):
    path: str
    title: str = ""
    language: str = "english"
    names: list[str] = []
    """The terms of its title, its file name and each alias."""
    labels: str = ""
    """The terms of its tags."""
    chunks: list[Chunk] = []
    keys: tuple[str, ...] = ()
    """The slug keys of its names."""
    is_filed: bool = False
    unreadable: str = ""
