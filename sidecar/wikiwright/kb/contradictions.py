"""The open contradictions of a knowledge base."""

from msgspec import Struct

from wikiwright.errors import RefusedError, WikiwrightError
from wikiwright.kb.entries import Entry, Side, open_entries
from wikiwright.kb.pages import LINT, content_pages, find_page, properties_of, require_layout
from wikiwright.markdown.frontmatter import as_flag, read_properties
from wikiwright.markdown.lines import LineTable, with_newline
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import is_note
from wikiwright.vault.plan import digest
from wikiwright.vault.vault import Vault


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
        return Contradictions(_of_page(require_layout(vault), page, vault.read(page)), [])
    found = Contradictions([], [])
    for page in content_pages(vault):
        try:
            text = vault.read(page)
            if "contradiction" in text.lower():
                found.contradictions.extend(_of_page(require_layout(vault), page, text))
        except WikiwrightError as error:
            found.skipped.append(Skipped(page, error.message))
    return found


def checked_entries(layout: Layout, page: str, text: str) -> list[Entry]:
    """The page's open entries. Refuses a page whose flag says otherwise: mending that is lint's."""
    entries = open_entries(text)
    with properties_of(page):
        is_flagged = (bool(entries) or "has_contradiction" in text) and as_flag(
            read_properties(text).get("has_contradiction")
        )
    if is_flagged != bool(entries):
        raise RefusedError(
            "inconsistent-state",
            f"{layout.inner(page)} has inconsistent contradiction state — run {LINT} to surface "
            "and fix before resolving.",
        )
    return entries


def entry_digest(page: str, entry: Entry) -> str:
    return digest(page + "\n" + with_newline(entry.text, "\n"))[:16]


def source_paths(layout: Layout, side: Side) -> tuple[str, ...]:
    return tuple(source_path(layout, source) for source in side.sources)


def source_path(layout: Layout, written: str) -> str:
    """The vault path of a source, given from the knowledge base's folder or from the vault's."""
    written = written.replace("\\", "/").removeprefix("[[").removesuffix("]]")
    if "/" not in written:
        return written
    path = layout.outer(layout.inner(written))
    return path if "." in path.rpartition("/")[2] or is_note(path) else path + ".md"


def _of_page(layout: Layout, page: str, text: str) -> list[Contradiction]:
    lines = LineTable(text)
    return [
        Contradiction(
            page,
            number,
            entry.date,
            entry.summary,
            Claim(entry.existing.claim, source_paths(layout, entry.existing)),
            Claim(entry.new.claim, source_paths(layout, entry.new)),
            lines.position(entry.start)[0] + 1,
            with_newline(entry.text, "\n"),
            entry_digest(page, entry),
        )
        for number, entry in enumerate(checked_entries(layout, page, text), 1)
    ]
