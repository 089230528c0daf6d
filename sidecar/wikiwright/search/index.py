"""A ranked index of a chosen set of a vault's notes, brought up to date whenever it is opened.

with open_index(vault, "memory", paths) as index:
    for page in index.search("how are tokens renewed?").pages:
        print(page.path, page.title, page.snippet)
"""

import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import msgspec

from wikiwright.errors import WikiwrightError
from wikiwright.markdown.note import Note
from wikiwright.models.embedding import EmbeddingModel
from wikiwright.progress import Progress
from wikiwright.search.chunks import ChunkedNote, chunk_note, term_line
from wikiwright.search.meaning import Meaning
from wikiwright.search.query import read_query
from wikiwright.search.ranking import Results, rank
from wikiwright.search.store import Store
from wikiwright.store.folder import code_version, make_folder, store_folder
from wikiwright.store.stamps import UNTRUSTED
from wikiwright.vault.reading import decode, read_bytes
from wikiwright.vault.vault import Vault
from wikiwright.workers import map_paths

WATCHED_FROM = 1500
"""From this many notes on, a running server's watcher is trusted and no file is looked at."""

_BATCH = 400
_Result = TypeVar("_Result")


@dataclass
class _Memory:
    """What this process knows of one index file from its last use."""

    lock: threading.RLock = field(default_factory=threading.RLock)
    generation: str = ""
    stamps: dict[str, str] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    facts: list[object] = field(default_factory=list)
    """The vault's facts of each note when it was stamped. They are replaced if it changes."""
    edited: set[str] = field(default_factory=set)
    labels: Mapping[str, str] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)
    names: tuple[str, set[str]] | None = None
    """With the generation that they are of."""


_MEMORIES: dict[Path, _Memory] = {}


@contextmanager
def open_index(
    vault: Vault,
    name: str,
    paths: Iterable[str],
    *,
    gated: bool = False,
    labels: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Iterator["PassageIndex"]:
    """Each `name` is a cache file of its own, which holds exactly `paths`.

    Gated files are left out, unopened, unless `gated` is set, and that uses another file.
    `labels` gives further words to find a note by, such as its line in a wiki's index.
    """
    file = store_folder(vault.root) / f"search-{name}{'.gated' if gated else ''}.sqlite"
    memory = _MEMORIES.setdefault(file, _Memory())
    with memory.lock:
        index = PassageIndex(vault, file, list(paths), gated, labels or {}, progress or Progress())
        try:
            index.use(lambda _: None)
            yield index
        finally:
            index.close()


class PassageIndex:
    def __init__(
        self,
        vault: Vault,
        file: Path,
        paths: list[str],
        gated: bool,
        labels: Mapping[str, str],
        progress: Progress,
    ) -> None:
        self._vault, self.file, self._paths, self._gated = vault, file, paths, gated
        self._labels, self._progress, self._memory = labels, progress, _MEMORIES[file]
        self._store: Store | None = None

    @property
    def unreadable(self) -> dict[str, str]:
        """The notes that could not be indexed, each with a message that names it."""
        return self._memory.unreadable

    def names(self) -> set[str]:
        """The slug key of every title, file name and alias."""
        memory = self._memory
        if memory.names is None or memory.names[0] != memory.generation:
            names = self.use(Store.names)
            memory.names = memory.generation, names
        return memory.names[1]

    def search(self, text: str, limit: int = 10, model: EmbeddingModel | None = None) -> Results:
        """The best pages first, however weak. Any text is a safe query."""

        def work(store: Store) -> Results:
            meaning = Meaning(store, model, text, self._progress) if model else None
            return rank(store, read_query(store, text), limit, meaning)

        return self.use(work)

    def use(self, work: Callable[[Store], _Result]) -> _Result:
        """A damaged file is built again; one that is busy or cannot be written is done without."""
        for _ in range(2):
            try:
                return work(self._current(on_disk=True))
            except (sqlite3.Error, OSError, msgspec.DecodeError, UnicodeError) as error:
                self.close()
                if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                    break
                with suppress(OSError):
                    self.file.unlink()
        return work(self._current(on_disk=False))

    def close(self) -> None:
        if self._store:
            self._store.db.close()
        self._store = None

    def _current(self, *, on_disk: bool) -> Store:
        if self._store is None:
            if on_disk:
                make_folder(self.file.parent)
            version = f"{code_version()} {self._vault.layout!r}"
            self._store = Store(str(self.file) if on_disk else ":memory:", version)
            self._update(self._store)
        return self._store

    def _update(self, store: Store) -> None:
        memory, paths = self._memory, self._paths
        if not memory.generation or memory.generation != store.totals().generation:
            memory.stamps, memory.paths, memory.unreadable = store.stamps(), [], store.unreadable()
        facts: list[object] = list(map(self._vault.index.known_facts, paths))
        stamps = {path: self._stamp(path) for path in self._unsure(facts)}
        changed = [p for p, stamp in stamps.items() if not stamp or memory.stamps.get(p) != stamp]
        if paths != memory.paths or not paths:
            changed += memory.stamps.keys() - paths
        memory.generation = ""
        notes = self._read([path for path in changed if path in stamps])
        notes = chain(notes, (ChunkedNote(path) for path in changed if path not in stamps))
        # In batches, so that a first run that is cancelled is not lost.
        for start in range(0, len(changed), _BATCH):
            self._progress.report("Indexing notes for search", start, len(changed))
            batch = list(islice(notes, _BATCH))
            store.db.execute("BEGIN IMMEDIATE")
            for note in batch:
                store.remove(note.path)
                memory.stamps.pop(note.path, None)
                if note.path in stamps:
                    labels = term_line(self._labels.get(note.path, "")[:2000], note.language)
                    store.add(note, stamps[note.path], labels)
                    memory.stamps[note.path] = stamps[note.path]
            store.count_again()
            store.db.execute("COMMIT")
        if changed:
            memory.unreadable = store.unreadable()
        memory.paths, memory.facts, memory.labels = paths, facts, self._labels
        memory.edited = set(self._vault.buffers)
        memory.generation = store.totals().generation

    def _unsure(self, facts: list[object]) -> list[str]:
        """The notes that may have changed since the index was last used."""
        memory, paths = self._memory, self._paths
        is_watched = self._vault.index.is_loaded and len(paths) >= WATCHED_FROM
        if not is_watched or paths != memory.paths or self._labels != memory.labels:
            return paths
        edited = memory.edited | self._vault.buffers.keys()
        return [
            path
            for path, now, before in zip(paths, facts, memory.facts, strict=True)
            if now is not before or now is None or path in edited
        ]

    def _stamp(self, path: str) -> str:
        """Empty where the file could change without its stamp changing."""
        labels = _checksum(self._labels.get(path, ""))
        if (buffer := self._vault.buffers.get(path)) is not None:
            return f"editor {len(buffer)} {_checksum(buffer)} {labels}"
        stamp = self._vault.stamp(path)
        return "" if stamp == UNTRUSTED else f"{stamp} {labels}"

    def _read(self, paths: list[str]) -> Iterator[ChunkedNote]:
        """In any order. Plain files go to worker processes, where they are many."""
        vault, plain = self._vault, []
        for path in paths:
            is_listed = path in vault.index.files and path not in vault.index.refused
            if not self._gated and vault.is_behind_gate(path):
                yield ChunkedNote(path)
            elif is_listed and path not in vault.buffers and path == _encodable(path):
                plain.append(path)
            else:
                yield _chunked(path, vault.read)
        yield from map_paths(str(vault.root), plain, chunk_file, ChunkedNote)


def chunk_file(root: str, path: str) -> ChunkedNote:
    return _chunked(path, lambda _: decode(read_bytes(f"{root}/{path}", path), path))


def _chunked(path: str, read: Callable[[str], str]) -> ChunkedNote:
    try:
        note = chunk_note(Note(_encodable(path), _encodable(read(path))))
    except WikiwrightError as error:
        return ChunkedNote(path, unreadable=_encodable(error.message))
    note.path = path
    return note


def _encodable(text: str) -> str:
    """Without half surrogate pairs, which an editor or a file's name can hold and SQLite cannot."""
    return text.encode(errors="replace").decode()


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
