"""What the rules for one file need to know of the rest of the knowledge base.

Each answer is kept until a file that it came from changes, so that checking every page stays
linear and typing in one reads no other.
"""

from collections.abc import Callable, Iterable
from operator import is_
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from wikiwright.errors import WikiwrightError
from wikiwright.text.names import slug_key
from wikiwright.vault.index import Index
from wikiwright.vault.paths import is_note
from wikiwright.vault.vault import Vault
from wikiwright.wiki.index import linked_keys
from wikiwright.wiki.page import SUMMARY_TYPE, Page, folder_type, wiki_folder
from wikiwright.wiki.pages import page_key, require_layout
from wikiwright.wiki.source_index import SourceLine, lines_by_key

Answer = TypeVar("Answer")

USUAL_PAGES = "/usual"
SUMMARIES = "/summaries"
_SAMPLE_SIZE = 24
_KEPT: WeakKeyDictionary[Index, dict[object, tuple[list[object], Any]]] = WeakKeyDictionary()


class Survey:
    def __init__(self, vault: Vault) -> None:
        self.vault, self.layout, self.files = vault, require_layout(vault), vault.index.files
        self._kept = _KEPT.setdefault(vault.index, {})

    def keep(self, name: object, paths: Iterable[str], find: Callable[[], Answer]) -> Answer:
        """A note's facts are a new object whenever its text changes, on disk or in an editor."""
        facts = self.vault.index.facts
        state: list[object] = [facts(path) for path in paths if path in self.files]
        kept = self._kept.get(name)
        if kept is None or len(kept[0]) != len(state) or not all(map(is_, kept[0], state)):
            kept = self._kept[name] = state, find()
        answer: Answer = kept[1]
        return answer

    def read(self, path: str) -> str:
        """Empty for a file that cannot be read, which `check` reports by itself."""
        try:
            return self.vault.read_listed(path)
        except WikiwrightError:
            return ""

    def page(self, path: str) -> Page:
        return Page(path, self.read(path))

    def is_readable(self, path: str) -> bool:
        return path in self.files and not self.vault.index.facts(path).unreadable

    def pages(self) -> list[str]:
        return sorted(filter(self.layout.is_content, self.files))

    def summaries(self) -> list[str]:
        return sorted(path for path in self.files if is_note(path) and self.layout.is_summary(path))

    def raws(self) -> list[str]:
        return sorted(filter(self.layout.is_raw, self.files))

    def group_of(self, path: str) -> str:
        """Pages of one group share their conventions. Each unusual folder is its own."""
        kind = folder_type(self.layout, path)
        if kind:
            return SUMMARIES if kind == SUMMARY_TYPE else USUAL_PAGES
        return wiki_folder(self.layout, path)

    def sample(self, group: str) -> list[str]:
        """A group's pages, or some spread evenly over it."""
        state: list[object] = [len(self.files), self.layout]
        kept = self._kept.get("samples")
        if kept is None or kept[0] != state or not self.files.issuperset(kept[1].get(group, ())):
            groups: dict[str, list[str]] = {}
            for path in (*self.pages(), *self.summaries()):
                groups.setdefault(self.group_of(path), []).append(path)
            samples = {name: x[:: -(-len(x) // _SAMPLE_SIZE)] for name, x in groups.items()}
            kept = self._kept["samples"] = state, samples
        sample: list[str] = kept[1].get(group, [])
        return sample

    def is_linked_from(self, index: str, path: str) -> bool:
        """By its name, or by a title or alias: a link that Obsidian cannot follow is `fix`'s."""
        facts = self.vault.index.facts
        keys = self.keep(("links", index), [index], lambda: linked_keys(self.read(index)))
        if page_key(path) in keys:
            return True
        return any(slug_key(name) in keys for name in (facts(path).title, *facts(path).aliases))

    def source_line(self, summary: str) -> SourceLine | None:
        index = self.layout.source_index
        lines = self.keep("source lines", [index], lambda: lines_by_key(self.read(index)))
        return lines.get(page_key(summary))

    def locate(self, written: str, source: str) -> str | None:
        """The file that a property or an entry names, by its path or as a link."""
        name = written.replace("\\", "/").strip()
        if name.startswith("[["):
            name = name[2:].removesuffix("]]").partition("|")[0].partition("#")[0]
        if (path := self.layout.outer(name)) in self.files:
            return path
        found = self.vault.index.lookup.find(name, source) if name else None
        return found.path if found else None
