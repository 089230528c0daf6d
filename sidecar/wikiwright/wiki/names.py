"""What each note is called. It is stored apart, so that an edit of its text changes no name."""

from typing import TYPE_CHECKING, NamedTuple

from wikiwright.store.store import stored

if TYPE_CHECKING:
    from wikiwright.wiki.wiki import Wiki


class NoteNames(NamedTuple):
    title: str
    """Its `title` property."""
    aliases: tuple[str, ...]
    all: tuple[str, ...]
    """As `Note.names`: the title that a reader sees comes first."""


@stored
def names_of(wiki: "Wiki", path: str) -> NoteNames:
    note = wiki.page(path)
    return NoteNames(note.stated_title, note.aliases, note.names)
