"""What the rules for one file need to know of the rest of the knowledge base.

Each answer is kept until a file that it came from changes, so that checking every page stays
linear and typing in one reads no other. They are kept in memory, since each look into the store
goes through the names of all files, which costs more than the rest of a keystroke.
"""

from collections.abc import Callable, Iterable
from operator import is_
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from wikiwright.errors import WikiwrightError
from wikiwright.text.names import slug_key
from wikiwright.vault.index import Index
from wikiwright.vault.vault import Vault
from wikiwright.wiki.index import linked_keys
from wikiwright.wiki.page import SUMMARY_TYPE, Page, folder_type, wiki_folder
from wikiwright.wiki.pages import content_pages, page_key, require_layout
from wikiwright.wiki.source_index import SourceLine, lines_by_key
from wikiwright.wiki.wiki import Wiki, spread

Kept = TypeVar("Kept")

USUAL_PAGES = "/usual"
SUMMARIES = "/summaries"
_KEPT: WeakKeyDictionary[Index, dict[object, tuple[list[object], Any]]] = WeakKeyDictionary()


class LintedWiki(Wiki):
    def __init__(self, vault: Vault) -> None:
        super().__init__(vault)
        self.layout, self.files = require_layout(vault), vault.index.files
        self._kept = _KEPT.setdefault(vault.index, {})

    def keep(self, name: object, paths: Iterable[str], find: Callable[[], Kept]) -> Kept:
        """A note's facts are a new object whenever its text changes, on disk or in an editor."""
        facts = self.vault.index.facts
        state: list[object] = [facts(path) for path in paths if path in self.files]
        kept = self._kept.get(name)
        if kept is None or len(kept[0]) != len(state) or not all(map(is_, kept[0], state)):
            kept = self._kept[name] = state, find()
        answer: Kept = kept[1]
        return answer

    @property
    def has_full_format(self) -> bool:
        """Whether it is held to every rule, and not only to the conventions that it has."""
        paths = [self.layout.source_index, *self.sample(USUAL_PAGES)]
        return self.keep("format", paths, lambda: self.mirrors_sources and self.has_begun)

    def page(self, path: str) -> Page:
        """Empty for a file that cannot be read, which `check` reports by itself."""
        try:
            return super().page(path)
        except WikiwrightError:
            return Page(path, "")

    def is_readable(self, path: str) -> bool:
        return path in self.files and not self.vault.index.facts(path).unreadable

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
            for path in (*sorted(content_pages(self.vault)), *self.summaries):
                groups.setdefault(self.group_of(path), []).append(path)
            kept = self._kept["samples"] = state, {name: spread(x) for name, x in groups.items()}
        sample: list[str] = kept[1].get(group, [])
        return sample

    def is_linked_from(self, index: str, path: str) -> bool:
        """By its name, or by a title or alias: a link that Obsidian cannot follow is `fix`'s."""
        keys = self.keep(("links", index), [index], lambda: linked_keys(self.page(index).text))
        facts = self.vault.index.facts(path)
        return page_key(path) in keys or any(
            slug_key(name) in keys for name in (facts.title, *facts.aliases)
        )

    def source_line(self, summary: str) -> SourceLine | None:
        index = self.layout.source_index
        lines = self.keep("source lines", [index], lambda: lines_by_key(self.page(index).text))
        return lines.get(page_key(summary))
