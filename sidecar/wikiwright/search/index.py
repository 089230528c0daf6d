"""A ranked index of a chosen set of a vault's notes, which catches up with them when it is used.

for page in PassageIndex(vault, "memory", paths).search("how are tokens renewed?").pages:
    print(page.path, page.title, page.snippet)
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

import msgspec

from wikiwright.errors import WikiwrightError
from wikiwright.markdown.note import Note
from wikiwright.models.embedding import EmbeddingModel
from wikiwright.progress import Progress
from wikiwright.search.chunks import chunk_note, term_line
from wikiwright.search.meaning import Meaning
from wikiwright.search.query import read_query
from wikiwright.search.ranking import Results, rank
from wikiwright.store.chunks import ChunkedNote
from wikiwright.store.database import Database, writing
from wikiwright.store.folder import store_folder
from wikiwright.store.passages import SCHEMA, Passages
from wikiwright.store.stamps import UNTRUSTED
from wikiwright.store.store import digest_of
from wikiwright.text.names import slug_key
from wikiwright.vault.reading import decode, read_bytes
from wikiwright.vault.vault import Vault
from wikiwright.workers import map_paths

WATCHED_FROM = 1500
"""From this many notes on, a running server's watcher is trusted and no file is looked at."""

_BATCH = 400
_Result = TypeVar("_Result")


class PassageIndex:
    """It takes the notes to stay as they were when it was made, so make one for each operation."""

    def __init__(
        self,
        vault: Vault,
        name: str,
        paths: Iterable[str],
        *,
        gated: bool = False,
        labels: Mapping[str, str] | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Each `name` is a file of the store, which holds exactly `paths`.

        Gated files are left out, unopened, unless `gated` is set, and that uses another file.
        `labels` gives further words to find a note by, such as its line in a wiki's index.
        """
        file = store_folder(vault.root) / f"search-{name}{'.gated' if gated else ''}.sqlite"
        self._database = Database(file if vault.cached else None, SCHEMA)
        self._vault, self._gated = vault, gated
        self._labels, self._progress = labels or {}, progress or Progress()
        self._stamps = _stamps(vault, list(paths))
        self._state = digest_of(
            msgspec.msgpack.encode(list(self._stamps.values()))
            + digest_of("\0".join([*self._stamps, repr((vault.layout, self._labels))]))
        )

    def unreadable(self) -> dict[str, str]:
        """The notes that could not be indexed, each with a message that names it."""
        return self._use(Passages.unreadable)

    def has_name(self, name: str) -> bool:
        """Whether it is a note's title, file name or alias, however it is spelled."""
        return self._use(lambda passages: passages.has_name(slug_key(_encodable(name))))

    def search(self, text: str, limit: int = 10, model: EmbeddingModel | None = None) -> Results:
        """The best pages first, however weak. Any text is a safe query."""

        def work(passages: Passages) -> Results:
            meaning = Meaning(passages, model, text, self._progress) if model else None
            with passages.db:  # One transaction, so that another's write is not seen in part.
                passages.db.execute("BEGIN")
                return rank(passages, read_query(passages, text), limit, meaning)

        return self._use(work)

    def _use(self, work: Callable[[Passages], _Result]) -> _Result:
        def on_current(db: sqlite3.Connection) -> _Result:
            passages = Passages(db)
            if passages.totals().state != self._state:
                self._update(passages)
            return work(passages)

        return self._database.use(on_current)

    def _update(self, passages: Passages) -> None:
        layout, held = digest_of(repr(self._vault.layout)).hex(), passages.stamps()
        wanted = {
            path: f"{layout} {stamp} {self._labels.get(path, '')!a}"
            for path, stamp in self._stamps.items()
        }
        changed = [path for path, stamp in wanted.items() if held.get(path) != stamp]
        notes = self._read(changed)
        # In batches, so that a first run that is cancelled is not lost.
        for start in range(0, len(changed), _BATCH):
            self._progress.report("Indexing notes for search", start, len(changed))
            batch = list(islice(notes, _BATCH))
            with writing(passages.db):
                for note in batch:
                    labels = term_line(self._labels.get(note.path, "")[:2000], note.language)
                    passages.remove(note.path)
                    passages.add(note, wanted[note.path], labels)
                passages.count_again(b"")
        with writing(passages.db):
            for path in held.keys() - wanted.keys():
                passages.remove(path)
            # Another process may have written its own view of the notes meanwhile.
            passages.count_again(self._state if passages.stamps() == wanted else b"")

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


def _stamps(vault: Vault, paths: list[str]) -> dict[str, object]:
    """For each note, a value that changes when it does."""
    is_watched = vault.index.is_loaded and len(paths) >= WATCHED_FROM
    stamps: dict[str, object] = {}
    for path in paths:
        if path in vault.buffers:
            stamps[path] = digest_of(vault.buffers[path])
        elif is_watched and (stamp := vault.index.known_stamp(path)) != UNTRUSTED:
            stamps[path] = stamp
        else:
            stamps[path] = os.urandom(8) if (stamp := vault.stamp(path)) == UNTRUSTED else stamp
    return stamps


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
