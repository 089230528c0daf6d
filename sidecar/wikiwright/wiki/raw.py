"""The raw sources of a knowledge base, and their status."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, get_args

from msgspec import Struct

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.frontmatter import body_start, find_frontmatter
from wikiwright.markdown.lines import flatten
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import is_note, stem_of, without_md
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import walk
from wikiwright.wiki.page import Page
from wikiwright.wiki.pages import require_layout

RawType = Literal["article", "paper", "note", "misc"]
RAW_FOLDERS = {"article": "articles", "paper": "papers", "note": "notes", "misc": "misc"}
DATE_PREFIX = re.compile(r"^\d{4}-\d\d-\d\d[-_ ]+")
_PENDING = re.compile(r"""(?im)^["']?status["']?[ \t]*:[\s"'\[-]*pending\b""")


class RawSource(Struct, frozen=True):
    path: str
    text: str
    title: str
    status: str
    tags: list[str]
    source: str = ""
    type: RawType | None = None
    unread: str = ""
    """Why it has no text yet, where `kb drop` could not read it."""


def url_ledger(layout: Layout) -> str:
    return posixpath.join(layout.root, "ingested-urls.txt")


def raw_paths(vault: Vault) -> list[str]:
    """Oldest first, since their names start with the date."""
    files = walk(str(vault.root), require_layout(vault).raw).files
    return sorted(filter(is_note, files), key=lambda path: (stem_of(path), path))


def raw_texts(vault: Vault) -> Iterator[tuple[str, str]]:
    """Each raw source's path and its `searchable` text."""
    for path in raw_paths(vault):
        with suppress(UnreadableError, RefusedError):
            yield path, searchable(vault.read_bytes(path))


def searchable(data: bytes) -> str:
    """Text to search in, never to edit: bytes that are no Unicode are replaced."""
    return data.decode(json.detect_encoding(data), "replace")


def pending_paths(vault: Vault) -> list[str]:
    """In the order dropped. One that cannot be parsed is listed, so that ingest can say so."""
    pending = [path for path, text in raw_texts(vault) if is_pending(text)]
    return sorted(pending, key=lambda path: _dropped(vault, path))


def is_pending(text: str) -> bool:
    bounds = find_frontmatter(text)
    return bool(bounds and _PENDING.search(flatten(text[: bounds.end])))


def _dropped(vault: Vault, path: str) -> tuple[str, int]:
    dated = DATE_PREFIX.match(stem_of(path))
    return dated[0][:10] if dated else "", vault.locate(path).stat().st_mtime_ns


def find_raw(vault: Vault, name: str) -> str:
    """A raw source by its path in the vault or the knowledge base, or by its file name."""
    layout = require_layout(vault)
    name = name.replace("\\", "/")
    vault.locate(name)
    wanted, paths = "/" + without_md(name), raw_paths(vault)
    found = [path for path in paths if ("/" + without_md(path)).endswith(wanted)]
    found = found or [path for path in paths if DATE_PREFIX.sub("", stem_of(path)) == wanted[1:]]
    if len(found) == 1:
        return found[0]
    if found:
        raise RefusedError("bad-source", f"{name} could be {' or '.join(found)}. Give its path.")
    message = f"{name} is not a note in {layout.raw}/. Add it first with wikiwright kb drop."
    raise RefusedError("bad-source", message)


def read_raw(path: str, text: str) -> RawSource:
    note = Page(path, text)
    note.require_properties()

    def line(key: str) -> str:
        return " ".join(" ".join(note.strings(key)).split())

    return RawSource(
        path,
        text,
        line("title") or DATE_PREFIX.sub("", stem_of(path)).replace("-", " "),
        note.word("status"),
        clean_tags(note.strings("tags")),
        line("source"),
        next((kind for kind in get_args(RawType) if kind == note.word("type")), None),
        "" if has_text(text) else line("unread"),
    )


def has_text(raw: str) -> bool:
    """False for a source that is only its properties, as one that could not be read is."""
    return bool(raw[body_start(raw) :].strip())


def way_to_fill(path: str) -> str:
    return (
        f"Give it its text with wikiwright kb drop FILE|URL --into {stem_of(path)}, "
        "or set its status to skipped."
    )


def clean_tags(tags: list[str]) -> list[str]:
    """As Obsidian accepts them: no blanks or punctuation, and not only digits."""
    parts = (part for tag in tags for part in re.split(r"[,#]", tag))
    cleaned = (re.sub(r"[\s!-,.:-@\[-^`{-~\x00-\x1f]+", "-", part).strip("-/") for part in parts)
    return list(dict.fromkeys(tag for tag in cleaned if tag and not tag.isdigit()))
