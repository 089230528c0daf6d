"""The open contradictions of a knowledge base."""

from typing import Literal

from msgspec import Struct

from wikiwright.errors import RefusedError, WikiwrightError
from wikiwright.markdown.frontmatter import as_flag, read_properties
from wikiwright.markdown.lines import LineTable, with_newline
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import is_note
from wikiwright.vault.plan import digest
from wikiwright.vault.vault import Vault
from wikiwright.wiki.callouts import read_callouts
from wikiwright.wiki.entries import Entry, Side, open_entries
from wikiwright.wiki.pages import (
    CONTRADICTION_FLAG,
    LINT,
    all_pages,
    find_page,
    keeps_flags,
    layout_of,
    properties_of,
)


class Claim(Struct, frozen=True):
    claim: str
    sources: tuple[str, ...]


class Contradiction(Struct, frozen=True):
    page: str
    entry: int
    """Counts the page's open entries from 1."""
    date: str
    summary: str
    existing: Claim
    new: Claim
    line: int
    text: str
    """The entry, verbatim."""
    digest: str
    """Names this entry wherever it moves on its page, for as long as it is unchanged."""
    kind: Literal["entry", "callout"] = "entry"
    """A callout is free prose, so its claims may be empty."""


class Skipped(Struct, frozen=True):
    page: str
    message: str


class Contradictions(Struct, frozen=True):
    contradictions: list[Contradiction]
    skipped: list[Skipped]
    """Pages that cannot be read, or whose flag and entries disagree."""


def list_contradictions(vault: Vault, slug: str | None = None) -> Contradictions:
    if slug is not None:
        page = find_page(vault, slug)
        return Contradictions(of_page(vault, page, vault.read(page)), [])
    found = Contradictions([], [])
    for page in all_pages(vault):
        try:
            text = vault.read_listed(page)
            if "contradict" in text.lower():
                found.contradictions.extend(of_page(vault, page, text))
        except WikiwrightError as error:
            if layout_of(vault).is_content(page):
                found.skipped.append(Skipped(page, error.message))
    return found


def checked_entries(vault: Vault, page: str, text: str) -> list[Entry]:
    """The page's open entries and callouts, in order.

    Refuses a page whose flag says otherwise: mending that is lint's.
    """
    layout = layout_of(vault)
    entries = open_entries(text) if layout.is_content(page) else []
    callouts = [callout for callout in read_callouts(text) if callout.is_open]
    if (entries or CONTRADICTION_FLAG in text) and keeps_flags(vault, page, text):
        with properties_of(page):
            is_flagged = as_flag(read_properties(text).get(CONTRADICTION_FLAG))
        if is_flagged != bool(entries) and not (is_flagged and callouts):
            raise RefusedError(
                "inconsistent-state",
                f"{layout.inner(page)} has inconsistent contradiction state — run {LINT} to "
                "surface and fix before resolving.",
            )
    return sorted(entries + callouts)


def entry_digest(page: str, entry: Entry) -> str:
    return digest(page + "\n" + with_newline(entry.text, "\n"))[:16]


def source_path(layout: Layout, written: str) -> str:
    """The vault path of a source, given from the knowledge base's folder or from the vault's."""
    written = written.replace("\\", "/").removeprefix("[[").removesuffix("]]")
    if "/" not in written:
        return written
    path = layout.outer(layout.inner(written))
    return path if "." in path.rpartition("/")[2] or is_note(path) else path + ".md"


def located_source(vault: Vault, page: str, written: str) -> str:
    """Like `source_path`, but follows a link as Obsidian would."""
    path = source_path(layout_of(vault), written)
    name = written.removeprefix("[[").removesuffix("]]").partition("|")[0].partition("#")[0]
    is_listed = "/" in path and path in vault.index.files
    found = None if is_listed or not name else vault.index.lookup.find(name, page)
    return found.path if found else path


def of_page(vault: Vault, page: str, text: str) -> list[Contradiction]:
    def claim(side: Side) -> Claim:
        sources = (located_source(vault, page, source) for source in side.sources)
        return Claim(side.claim, tuple(dict.fromkeys(sources)))

    lines = LineTable(text)
    return [
        Contradiction(
            page,
            number,
            entry.date,
            entry.summary,
            claim(entry.existing),
            claim(entry.new),
            lines.position(entry.start)[0] + 1,
            with_newline(entry.text, "\n"),
            entry_digest(page, entry),
            "callout" if entry.is_callout else "entry",
        )
        for number, entry in enumerate(checked_entries(vault, page, text), 1)
    ]
