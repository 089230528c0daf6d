"""Where a knowledge base keeps its layers. Finding it opens no note."""

import os
import posixpath
from pathlib import Path

from msgspec import Struct

from wikiwright.vault.config import KnowledgeBaseFolders
from wikiwright.vault.paths import is_conflict_copy, is_inside, is_note, is_within, locate, stem_of

DEFAULT_ROOT = "knowledge-base"
PAGE_FOLDERS = {"concept": "concepts", "entity": "entities", "comparison": "comparisons"}
LEDGER = "wikiwright-ledger.md"

# What other wikis call these folders, the usual name first.
_RAW_NAMES = ("raw", "_raw", "raw-sources", "raw_sources", "raw sources", "sources")
_SUMMARY_NAMES = ("sources", "summaries", "source-summaries", "source_summaries", "source")
_WIKI_SIGNS = (
    *("index.md", "log.md", "sources", "summaries", "synthesis", "topics", "queries"),
    *PAGE_FOLDERS.values(),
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

    def wiki_of(self, path: str) -> str:
        """The folder of the page's language. Pages of two languages never compete."""
        return next((folder for folder in self.translations if is_within(path, folder)), self.wiki)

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
        return self.is_raw(path) or self.is_summary(path) or path == self.source_index

    def is_content(self, path: str) -> bool:
        is_bookkeeping = self.is_gated(path) or path in (self.index, self.log) or is_ledger(path)
        is_page = is_note(path) and is_within(path, self.wiki) and not is_conflict_copy(path)
        return is_page and not is_bookkeeping


# A vault with no knowledge base: every note is a page, and no path leads to the other layers.
PLAIN = Layout(root="", raw="/", wiki="", sources="/", index="/", source_index="/", log="/")


def _is_in_any(path: str, folders: tuple[str, ...]) -> bool:
    return bool(folders) and any(is_within(path, folder) for folder in folders)


def is_ledger(path: str) -> bool:
    """The note of corrections and dismissals, or a sync client's conflict copy of it."""
    return path.startswith("wikiwright-ledger") and "/" not in path and is_note(path)


def detect_layout(vault_root: Path, overrides: KnowledgeBaseFolders) -> Layout | None:
    root = overrides.root
    if root is None and (vault_root / DEFAULT_ROOT).is_dir():
        root = DEFAULT_ROOT if is_inside(vault_root, DEFAULT_ROOT) else None
    if root is None and not _is_knowledge_base(vault_root, overrides):
        return None
    return layout_at(vault_root, root or "", overrides)


def layout_at(vault_root: Path, root: str, overrides: KnowledgeBaseFolders) -> Layout:
    def below(inner: str) -> str:
        path = posixpath.normpath(posixpath.join(root, inner.replace("\\", "/")))
        return "" if path == "." else path

    def choose(override: str | None, found: list[str], usual: str) -> str:
        if not override:
            return found[0] if found else usual
        locate(vault_root, below(override))
        return below(override)

    def bookkeeping(override: str | None, name: str) -> str:
        return choose(override, _pick(top, name) + _pick(inside, name), below(name))

    locate(vault_root, below("."))
    top = _listing(vault_root, below("."))
    wiki = choose(overrides.wiki, _pick(top, "wiki"), below("wiki"))
    inside = _listing(vault_root, wiki)
    summaries = _pick(inside, *_SUMMARY_NAMES)
    sources = choose(overrides.sources, summaries, posixpath.join(wiki, "sources"))
    raws = _pick(top, *_RAW_NAMES) + _pick(inside, *_RAW_NAMES[:-1])
    raws = [folder for folder in raws if folder not in (wiki, sources)]
    raw = choose(overrides.raw, raws, below("raw"))
    return Layout(
        root=below("."),
        raw=raw,
        wiki=wiki,
        sources=sources,
        index=bookkeeping(overrides.index, "index.md"),
        source_index=bookkeeping(overrides.source_index, "source_index.md"),
        log=bookkeeping(overrides.log, "log.md"),
        more_raw=tuple(dict.fromkeys(folder for folder in raws if folder != raw)),
        more_sources=tuple(folder for folder in summaries if folder != sources),
    )


def _listing(vault_root: Path, folder: str) -> dict[str, str]:
    """A folder's entries as vault paths, by their names in lower case."""
    try:
        names = os.listdir(vault_root / folder)
    except OSError:
        return {}
    return {name.lower(): posixpath.join(folder, name) for name in sorted(names)}


def _pick(listing: dict[str, str], *names: str) -> list[str]:
    return [listing[name] for name in names if name in listing]


def _is_knowledge_base(folder: Path, overrides: KnowledgeBaseFolders) -> bool:
    if overrides != KnowledgeBaseFolders():
        return True
    top = _listing(folder, "")
    if "source_index.md" in top:
        return True
    if "wiki" not in top or not (folder / top["wiki"]).is_dir():
        return False
    inside = _listing(folder, top["wiki"])
    return bool(_pick(top, "index.md", *_RAW_NAMES) or _pick(inside, "raw", *_WIKI_SIGNS))


def describe_layout(vault_root: Path, layout: Layout | None) -> list[str]:
    """What was detected, a line for each layer, for `doctor`."""
    if layout is None:
        return ["No knowledge base: every note counts as a page."]

    def shown(*paths: str) -> str:
        found = [path for path in paths if (vault_root / path).exists()]
        return ", ".join(p if is_note(p) else f"{p or '.'}/" for p in found) or "none"

    folders = [
        posixpath.basename(path)
        for path in _listing(vault_root, layout.wiki).values()
        if (vault_root / path).is_dir() and not layout.is_gated(path)
    ]
    listed = ", ".join(name for name in folders if not name.startswith("."))
    return [
        f"Knowledge base: {layout.root + '/' if layout.root else 'at the root of the vault'}",
        f"Pages: {shown(layout.wiki)}" + (f" ({listed})" if listed else ""),
        f"Raw sources: {shown(layout.raw, *layout.more_raw)}",
        f"Source summaries: {shown(layout.sources, *layout.more_sources)}",
        f"Index: {shown(layout.index)}",
        f"Source index: {shown(layout.source_index)}",
        f"Log: {shown(layout.log)}",
    ]
