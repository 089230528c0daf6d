"""The raw file of a source that could not be read: finding it again, and giving it its text."""

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter_edit import remove_property, set_list, set_property
from wikiwright.markdown.note import Note
from wikiwright.markdown.splice import insert_lines
from wikiwright.vault.vault import Vault
from wikiwright.wiki.citations import address_key
from wikiwright.wiki.pages import properties_of
from wikiwright.wiki.raw import clean_tags, find_raw, has_text, raw_texts, read_raw


def placeholder_of(vault: Vault, original: str) -> str | None:
    """The one that was left for this address, vault path or digest."""
    notes = (Note(path, text) for path, text in raw_texts(vault) if not has_text(text))
    found = (note for note in notes if _key(original) in map(_key, note.strings("original")))
    return next((note.path for note in found if note.word("unread")), None)


def _key(original: str) -> object:
    return address_key(original) if "://" in original else original


def named_placeholder(vault: Vault, name: str) -> str:
    path = find_raw(vault, name)
    if not read_raw(path, vault.read(path)).unread:
        message = f"{path} is not waiting for its text, and a source is never overwritten."
        raise RefusedError("bad-source", f"{message} Drop this one on its own.")
    return path


def filled(path: str, text: str, body: str, title: str, tags: list[str]) -> str:
    with properties_of(path):
        text = remove_property(remove_property(text, "unread"), "original")
        text = set_property(set_property(text, "title", title), "status", "pending")
        if tags:
            text = set_list(text, "tags", clean_tags([*read_raw(path, text).tags, *tags]))
    return insert_lines(text, len(text), f"\n{body}\n")
