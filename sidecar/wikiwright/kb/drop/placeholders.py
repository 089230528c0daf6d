"""The raw file of a source that could not be read: finding it again, and giving it its text."""

from contextlib import suppress

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import remove_property, set_list, set_property
from wikiwright.markdown.splice import insert_lines
from wikiwright.vault.vault import Vault
from wikiwright.wiki.citations import address_key
from wikiwright.wiki.pages import properties_of
from wikiwright.wiki.raw import clean_tags, find_raw, raw_texts, read_raw


def placeholder_of(vault: Vault, original: str) -> str | None:
    """The one that was left for this address, vault path or digest."""
    for path, text in raw_texts(vault):
        with suppress(RefusedError):
            if "unread" in text and read_raw(path, text).unread:
                known = as_strings(read_properties(text).get("original"))
                if _key(original) in map(_key, known):
                    return path
    return None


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
