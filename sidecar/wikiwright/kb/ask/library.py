"""The pages that a question is put to, and what the index says of them. Opens no gated file."""

from contextlib import suppress
from functools import cached_property, lru_cache

from msgspec import structs

from wikiwright.errors import WikiwrightError
from wikiwright.kb.ask.answer import Quote
from wikiwright.markdown.excerpts import Excerpt, read_excerpts
from wikiwright.markdown.showing import text_of
from wikiwright.search.index import WATCHED_FROM
from wikiwright.search.query import Query
from wikiwright.store.chunks import IndexedSentence
from wikiwright.store.store import stored
from wikiwright.vault.layout import PLAIN
from wikiwright.vault.link_paths import link_path
from wikiwright.vault.lookup import Lookup
from wikiwright.vault.paths import is_note
from wikiwright.vault.plan import digest
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import walk
from wikiwright.wiki.callouts import read_callouts
from wikiwright.wiki.entries import Entry, read_entries
from wikiwright.wiki.filed import logged_as_filed
from wikiwright.wiki.index import IndexEntry, read_index
from wikiwright.wiki.page import Page
from wikiwright.wiki.pages import CONFIDENCES, DATE_KEYS, page_date, page_key
from wikiwright.wiki.wiki import Wiki

key_of = lru_cache(maxsize=250_000)(page_key)


class QuotedPage(Page):
    """A page with what a citation says of it."""

    name = cited_date = ""
    confidence: str | None = None

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        return read_excerpts(self)

    @cached_property
    def digest(self) -> str:
        return digest(self.text)[:16]

    def quote(self, sentence: IndexedSentence) -> Quote:
        return self.quote_at(sentence.start, sentence.end, sentence.text, sentence.headings)

    def quote_at(self, start: int, end: int, text: str, headings: tuple[str, ...] = ()) -> Quote:
        (line, column), (end_line, end_column) = map(self.lines.position, (start, end))
        return Quote(
            text,
            self.path,
            self.name,
            line + 1,
            column + 1,
            end_line + 1,
            end_column + 1,
            self.cited_date,
            heading=headings[-1] if headings else "",
            headings=tuple(h for h in headings if h not in (self.title, self.heading)),
            digest=self.digest,
        )

    def quote_blocks(
        self, start: int, end: int, markdown: str, headings: tuple[str, ...], query: Query
    ) -> Quote:
        quote = self.quote_at(start, end, text_of(markdown), headings)
        return structs.replace(quote, markdown=markdown, marks=query.words_in(quote.text))


class Library(Wiki):
    """The wiki as a question sees it."""

    def __init__(self, vault: Vault) -> None:
        super().__init__(vault)
        self.files, self.lookup = vault.index.files, vault.index.lookup
        if vault.index.is_loaded and len(self.files) < WATCHED_FROM:
            # A watcher is a moment behind, and a small vault is quickly listed.
            self.files = set(walk(str(vault.root)).files)
            self.lookup = self.lookup if self.files == vault.index.files else Lookup(self.files)
        is_listed = self.files is vault.index.files
        pages, self.summaries = _listed_layers(self) if is_listed else _layers(vault, self.files)
        disguised = {path for path in vault.index.links if vault.is_behind_gate(path)}
        self.pages = [path for path in pages if path not in disguised] if disguised else pages
        self.problems: list[str] = []
        self.index_text = self._read_bookkeeping(self.layout.index)
        self.entries = _entries_of(self, self.layout.index) if self.index_text else []
        self._recorded: dict[str, list[Entry]] = {}
        self._notes: dict[str, QuotedPage] = {}

    def _read_bookkeeping(self, path: str) -> str:
        is_there = self.vault.layout and path in self.files and self.may_open(path)
        try:
            return self.vault.read(path) if is_there else ""
        except WikiwrightError as error:
            self.problems.append(error.message)
            return ""

    @cached_property
    def listed(self) -> dict[str, list[IndexEntry]]:
        """Each page's entries in the index."""
        by_key: dict[str, list[IndexEntry]] = {}
        for entry in self.entries:
            by_key.setdefault(key_of(entry.target), []).append(entry)
        pages = self.pages if by_key else ()
        return {path: found for path in pages if (found := by_key.get(key_of(path)))}

    def labels(self) -> dict[str, str]:
        return {
            path: " ".join(
                dict.fromkeys(
                    part for e in entries for part in (e.topic, e.type, e.confidence, e.summary)
                )
            )
            for path, entries in self.listed.items()
        }

    def topics(self, paths: list[str] | None = None) -> list[str]:
        entries = (e for path in paths or self.listed for e in self.listed.get(path, ()))
        return sorted({entry.topic for entry in entries if entry.topic}, key=str.casefold)

    def may_open(self, path: str) -> bool:
        return not self.vault.is_behind_gate(path)

    @cached_property
    def logged_as_filed(self) -> set[str]:
        return set(map(self.layout.outer, logged_as_filed(self._read_bookkeeping(self.layout.log))))

    def recorded(self, path: str) -> list[Entry]:
        """The contradictions that a page records. The caller has checked the gate."""
        if path not in self._recorded:
            text = self.page(path).text
            has_any = "contradict" in text.lower()
            self._recorded[path] = [*read_entries(text), *read_callouts(text)] if has_any else []
        return self._recorded[path]

    def note(self, path: str) -> QuotedPage:
        """The caller has checked the gate."""
        if path not in self._notes:
            is_gated = self.layout.is_gated(path)
            page = self._notes[path] = QuotedPage(path, self.page(path).text)
            if page.fault:
                self.problems.append(
                    f"{path}: {page.fault}. Its confidence and sources are unknown."
                )
            stated = [page.word("confidence"), *(e.confidence for e in self.listed.get(path, ()))]
            page.confidence = next((level for level in stated if level in CONFIDENCES), None)
            page.name = self.layout.inner(path) if is_gated else link_path(self.lookup, path, "")
            keys = ("created", *DATE_KEYS) if is_gated else DATE_KEYS
            page.cited_date = page_date(self.vault, path, page.properties, keys)
        return self._notes[path]

    def page_named(self, name: str, origin: str) -> QuotedPage | None:
        """The readable content page that a link means."""
        found = self.lookup.find(name, origin)
        if found and self.layout.is_content(found.path) and self.may_open(found.path):
            with suppress(WikiwrightError):
                return self.note(found.path)
        return None


@stored
def _entries_of(wiki: Wiki, index: str) -> list[IndexEntry]:
    return read_index(wiki.store.read(index))


@stored
def _listed_layers(wiki: Wiki, _: str) -> tuple[list[str], list[str]]:
    wiki.store.use_listing()
    return _layers(wiki.vault, wiki.vault.files)


def _layers(vault: Vault, files: set[str]) -> tuple[list[str], list[str]]:
    """The paths of the pages and of the summaries."""
    layout, notes = vault.layout or PLAIN, sorted(filter(is_note, files))
    pages = [path for path in notes if layout.is_content(path) and not vault.is_ignored(path)]
    return pages, list(filter(layout.is_summary, notes))
