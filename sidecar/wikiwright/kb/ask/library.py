"""The pages that a question is put to, and what the index says of them. Opens no gated file."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from wikiwright.errors import WikiwrightError
from wikiwright.kb.ask.answer import Quote
from wikiwright.markdown.frontmatter import FrontmatterError, as_strings, read_properties
from wikiwright.markdown.lines import LineTable
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.yaml_tree import Value
from wikiwright.search.chunks import Sentence
from wikiwright.search.index import WATCHED_FROM, is_behind_gate
from wikiwright.vault.layout import DEFAULT_ROOT, PLAIN
from wikiwright.vault.link_paths import link_path
from wikiwright.vault.lookup import Lookup
from wikiwright.vault.paths import is_note
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import walk
from wikiwright.wiki.index import IndexEntry, read_index
from wikiwright.wiki.pages import CONFIDENCES, DATE_KEYS, page_date, page_key
from wikiwright.wiki.wiki import Wiki

_entries_of = lru_cache(maxsize=2)(read_index)
key_of = lru_cache(maxsize=250_000)(page_key)


class Note(NamedTuple):
    path: str
    name: str
    text: str
    properties: dict[str, Value]
    confidence: str | None
    date: str
    lines: LineTable

    def listed(self, key: str) -> list[str]:
        return as_strings(self.properties.get(key))

    def quote(self, sentence: Sentence) -> Quote:
        heading = sentence.headings[-1] if sentence.headings else ""
        return self.quote_at(sentence.start, sentence.end, sentence.text, heading)

    def quote_at(self, start: int, end: int, text: str = "", heading: str = "") -> Quote:
        place = [n + 1 for offset in (start, end) for n in self.lines.position(offset)]
        text = text or plain_text(self.text[start:end])
        return Quote(
            text, self.path, self.name, place[0], place[1], place[2], place[3], self.date, heading
        )


class Library:
    def __init__(self, vault: Vault) -> None:
        self.vault, self.layout = vault, vault.layout or PLAIN
        self.wiki = Wiki(vault)
        self.files, self.lookup = vault.index.files, vault.index.lookup
        if vault.index.is_loaded and len(self.files) < WATCHED_FROM:
            # A watcher is a moment behind, and a small vault is quickly listed.
            self.files = set(walk(str(vault.root)).files)
            self.lookup = self.lookup if self.files == vault.index.files else Lookup(self.files)
        self.pages, self.summaries = _layers(vault, self.files)
        self.problems: list[str] = []
        self.index_text = self._read_index() if vault.layout else ""
        self.entries = _entries_of(self.index_text)
        self._texts: dict[str, str] = {}
        self._notes: dict[str, Note] = {}

    def _read_index(self) -> str:
        try:
            return self.vault.read(self.layout.index) if self.layout.index in self.files else ""
        except WikiwrightError as error:
            self.problems.append(error.message)
            return ""

    @property
    def is_standard(self) -> bool:
        """Whether the wiki is of the kind that keeps both indexes and mirrors its sources."""
        layout = self.layout
        return (
            layout.root == DEFAULT_ROOT
            or layout.source_index in self.files
            or any(entry.type and entry.confidence for entry in self.entries)
        )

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
        return not is_behind_gate(self.vault, path)

    def text(self, path: str) -> str:
        """The caller has checked the gate."""
        if path not in self._texts:
            self._texts[path] = self.vault.read(path)
        return self._texts[path]

    def note(self, path: str) -> Note:
        if path not in self._notes:
            text = self.text(path)
            try:
                properties = read_properties(text)
            except FrontmatterError as error:
                self.problems.append(f"{path}: {error}. Its confidence and sources are unknown.")
                properties = {}
            stated = [str(properties.get("confidence")).strip().lower()]
            stated += [entry.confidence for entry in self.listed.get(path, ())]
            confidence = next((level for level in stated if level in CONFIDENCES), None)
            is_gated = self.layout.is_gated(path)
            name = self.layout.inner(path) if is_gated else link_path(self.lookup, path, "")
            dated = page_date(
                self.vault, path, properties, ("created", *DATE_KEYS) if is_gated else DATE_KEYS
            )
            self._notes[path] = Note(
                path, name, text, properties, confidence, dated, LineTable(text)
            )
        return self._notes[path]


_LAST_LAYERS: list[tuple[object, set[str], tuple[list[str], list[str]]]] = []


def _layers(vault: Vault, files: set[str]) -> tuple[list[str], list[str]]:
    """The paths of the pages and of the summaries. Comparing names is quicker than sorting them."""
    settings, layout = (vault.layout, vault.config, vault.app), vault.layout or PLAIN
    for known_settings, known_files, layers in _LAST_LAYERS[:1]:
        if known_settings == settings and known_files == files:
            return layers
    notes = sorted(filter(is_note, files))
    pages = [path for path in notes if layout.is_content(path) and not vault.is_ignored(path)]
    layers = pages, list(filter(layout.is_summary, notes))
    _LAST_LAYERS[:] = [(settings, files.copy(), layers)]
    return layers
