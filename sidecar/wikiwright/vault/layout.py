"""Where a wiki keeps its layers."""

import posixpath
import re

from msgspec import Struct

from wikiwright.vault.paths import (
    folder_of,
    is_conflict_copy,
    is_note,
    is_within,
    name_of,
    stem_of,
    without_md,
)

DEFAULT_ROOT = "knowledge-base"
PAGE_FOLDERS = {"concept": "concepts", "entity": "entities", "comparison": "comparisons"}
LEDGER = "wikiwright-ledger.md"
BEHIND_GATE = "it is behind the source gate, which only the user can open."

_SOURCE_INDEX = re.compile(r"source_index(?![^\W_])", re.IGNORECASE)
_ABOUT_THE_WIKI = re.compile(
    r"(?:readme|agents|claude|gemini|schema|contributing|changelog|license)\.md$"
    r"|_?(?:meta|templates)/",
    re.IGNORECASE,
)


class Layout(Struct, frozen=True):
    """All fields are vault paths. The files and folders need not exist."""

    root: str
    raw: str
    wiki: str
    sources: str
    index: str
    source_index: str
    log: str
    more_raw: tuple[str, ...] = ()
    more_sources: tuple[str, ...] = ()
    """Further folders of raw sources and of summaries, which the gate covers too."""

    translations: tuple[str, ...] = ()
    """Folders with the same pages as `wiki`, each in another language."""
    why: str = ""
    """What it was detected by."""
    is_sure: bool = True

    def wiki_of(self, path: str) -> str:
        """The folder of the page's language. Pages of two languages never compete."""
        for folder in self.translations:
            if is_within(path, folder):
                return folder
        return self.wiki

    def index_of(self, path: str) -> str:
        """The index that should list the page."""
        folder = self.wiki_of(path)
        return self.index if folder == self.wiki else f"{folder}/index.md"

    def outer(self, inner: str) -> str:
        """The vault path of a path as the knowledge base's own files write it."""
        return posixpath.normpath(posixpath.join(self.root, inner))

    def inner(self, path: str) -> str:
        return path.removeprefix(self.root + "/") if self.root else path

    def summary_of(self, raw: str) -> str:
        """The vault path of a raw source's summary page."""
        return f"{self.sources}/{stem_of(raw)}-summary.md"

    def is_raw(self, path: str) -> bool:
        return is_within(path, self.raw) or _is_in_any(path, self.more_raw)

    def is_summary(self, path: str) -> bool:
        return is_within(path, self.sources) or _is_in_any(path, self.more_sources)

    def is_gated(self, path: str) -> bool:
        """Whether the file is in the provenance layer, which `ask` opens only with permission."""
        return self.is_raw(path) or self.is_summary(path) or self._is_source_index(path)

    def _is_source_index(self, path: str) -> bool:
        """Or a copy of it: whichever program makes one keeps the name and adds to it."""
        own, usual = without_md(self.source_index), _SOURCE_INDEX.match(name_of(path))
        is_own = path.startswith(own) and not path[len(own) :][:1].isalnum()
        return self is not PLAIN and bool(usual or (is_own and folder_of(path) == folder_of(own)))

    def is_content(self, path: str) -> bool:
        """Whether it is a page, and no source, list, conflict copy or note about the wiki."""
        folder = self.wiki_of(path)
        if not is_note(path) or not is_within(path, folder) or is_conflict_copy(path):
            return False
        inner = path[len(folder) :].lstrip("/")
        is_list = path in (self.index, self.log) or is_ledger(path)
        is_list = is_list or (folder != self.wiki and inner.lower() in ("index.md", "log.md"))
        is_about = self.why and _ABOUT_THE_WIKI.match(inner)
        return not (is_list or is_about or self.is_gated(path))


# A vault with no knowledge base: every note is a page, and no path leads to the other layers.
PLAIN = Layout(root="", raw="/", wiki="", sources="/", index="/", source_index="/", log="/")


def _is_in_any(path: str, folders: tuple[str, ...]) -> bool:
    return bool(folders) and any(is_within(path, folder) for folder in folders)


def is_ledger(path: str) -> bool:
    """The note of corrections and dismissals, or a sync client's conflict copy of it."""
    return path.startswith("wikiwright-ledger") and "/" not in path and is_note(path)
