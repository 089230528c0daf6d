"""Where a knowledge base keeps its layers. Finding it opens no note."""

import posixpath
from pathlib import Path

from msgspec import Struct

from wikiwright.vault.config import KnowledgeBaseFolders
from wikiwright.vault.paths import is_note, is_within, locate, stem_of

DEFAULT_ROOT = "knowledge-base"
PAGE_FOLDERS = {"concept": "concepts", "entity": "entities", "comparison": "comparisons"}


class Layout(Struct, frozen=True):
    """All fields are vault paths. The files and folders need not exist."""

    root: str
    raw: str
    wiki: str
    sources: str
    index: str
    source_index: str
    log: str

    def outer(self, inner: str) -> str:
        """The vault path of a path as the knowledge base's own files write it."""
        return posixpath.normpath(posixpath.join(self.root, inner))

    def inner(self, path: str) -> str:
        return path.removeprefix(self.root + "/") if self.root else path

    def summary_of(self, raw: str) -> str:
        """The vault path of a raw source's summary page."""
        return f"{self.sources}/{stem_of(raw)}-summary.md"

    def is_raw(self, path: str) -> bool:
        return is_within(path, self.raw)

    def is_gated(self, path: str) -> bool:
        """Whether the file is in the provenance layer, which `ask` opens only with permission."""
        return self.is_raw(path) or is_within(path, self.sources) or path == self.source_index

    def is_content(self, path: str) -> bool:
        is_bookkeeping = self.is_gated(path) or path in (self.index, self.log)
        return is_note(path) and is_within(path, self.wiki) and not is_bookkeeping


def detect_layout(vault_root: Path, overrides: KnowledgeBaseFolders) -> Layout | None:
    root = overrides.root
    if root is None and (vault_root / DEFAULT_ROOT).is_dir():
        root = DEFAULT_ROOT
    if root is None and not _is_knowledge_base(vault_root, overrides):
        return None
    return layout_at(vault_root, root or "", overrides)


def layout_at(vault_root: Path, root: str, overrides: KnowledgeBaseFolders) -> Layout:
    def below(inner: str) -> str:
        path = posixpath.normpath(posixpath.join(root, inner))
        locate(vault_root, path)
        return "" if path == "." else path

    def bookkeeping(override: str | None, name: str) -> str:
        usual, in_wiki = below(override or name), posixpath.join(wiki, name)
        is_in_wiki = (vault_root / in_wiki).is_file() and not (vault_root / usual).is_file()
        return in_wiki if is_in_wiki and not override else usual

    wiki = below(overrides.wiki or "wiki")
    return Layout(
        root=below("."),
        raw=below(overrides.raw or "raw"),
        wiki=wiki,
        sources=below(overrides.sources) if overrides.sources else posixpath.join(wiki, "sources"),
        index=bookkeeping(overrides.index, "index.md"),
        source_index=bookkeeping(overrides.source_index, "source_index.md"),
        log=bookkeeping(overrides.log, "log.md"),
    )


def _is_knowledge_base(folder: Path, overrides: KnowledgeBaseFolders) -> bool:
    if overrides != KnowledgeBaseFolders():
        return True
    if (folder / "source_index.md").is_file():
        return True
    signs = ("raw", "index.md", "wiki/index.md", *(f"wiki/{f}" for f in PAGE_FOLDERS.values()))
    return (folder / "wiki").is_dir() and any((folder / sign).exists() for sign in signs)
