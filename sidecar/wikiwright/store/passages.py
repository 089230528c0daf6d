"""The tables of a search index, with FTS5 over terms that are already made."""

import os
import sqlite3
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from wikiwright.store.chunks import ChunkedNote, IndexedSentence
from wikiwright.store.database import writing
from wikiwright.text.languages import COMPOUNDING

SHORTEST_COMPOUND = 7
CHUNK_BITS = 20
"""The id of a chunk, or of a name's key, is its note's id followed by its own number."""

SCHEMA = (
    "CREATE TABLE IF NOT EXISTS totals (id INTEGER PRIMARY KEY, state, languages, chunks, size)",
    """CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY, path BLOB UNIQUE, stamp TEXT,
        title TEXT, language TEXT, chunks INT, size INT, unreadable TEXT, is_filed INT)""",
    "CREATE INDEX IF NOT EXISTS unread ON notes (unreadable) WHERE unreadable != ''",
    "CREATE TABLE IF NOT EXISTS keys (id INTEGER PRIMARY KEY, key TEXT)",
    "CREATE INDEX IF NOT EXISTS by_key ON keys (key)",
    """CREATE TABLE IF NOT EXISTS chunks (id INTEGER PRIMARY KEY, names TEXT, labels TEXT,
        headings TEXT, body TEXT, sentences BLOB, checksum INT)""",
    """CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(names, labels, headings, body,
        content=chunks, content_rowid=id, tokenize="ascii tokenchars '+#.'")""",
    "CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab(words, row)",
    "CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, model TEXT, vector BLOB)",
    # Long words spelled backwards, to find `Sommertheater` for `Theater`. It only ever grows.
    "CREATE TABLE IF NOT EXISTS compounds (backwards TEXT PRIMARY KEY) WITHOUT ROWID",
)
_SENTENCES = msgspec.msgpack.Decoder(list[IndexedSentence])


class StoredChunk(NamedTuple):
    id: int
    path: str
    title: str
    language: str
    siblings: int
    """How many chunks its note has."""
    is_filed: bool
    names: str
    labels: str
    headings: str
    body: str
    """One line of terms for each sentence. Every term has a blank on both sides."""
    packed: bytes

    def sentences(self) -> list[IndexedSentence]:
        return _SENTENCES.decode(self.packed)


class Totals(NamedTuple):
    state: bytes
    """Says which versions of which notes are held. Empty while they are being written."""
    languages: list[str]
    """The commonest first."""
    chunks: int
    size: int


class Passages:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def totals(self) -> Totals:
        row = self.db.execute("SELECT state, languages, chunks, size FROM totals").fetchone()
        state, languages, chunks, size = row or (b"", "", 0, 0)
        return Totals(state, languages.split() or ["english"], chunks, size)

    def stamps(self) -> dict[str, str]:
        rows = self.db.execute("SELECT path, stamp FROM notes")
        return {os.fsdecode(path): stamp for path, stamp in rows}

    def unreadable(self) -> dict[str, str]:
        rows = self.db.execute("SELECT path, unreadable FROM notes WHERE unreadable != ''")
        return {os.fsdecode(path): reason for path, reason in rows}

    def has_name(self, key: str) -> bool:
        return self.db.execute("SELECT 1 FROM keys WHERE key = ?", (key,)).fetchone() is not None

    def remove(self, path: str) -> None:
        db = self.db
        found = db.execute("SELECT id FROM notes WHERE path = ?", (os.fsencode(path),)).fetchone()
        if found:
            span = found[0] << CHUNK_BITS, (found[0] + 1 << CHUNK_BITS) - 1
            db.execute(
                """INSERT INTO words (words, rowid, names, labels, headings, body)
                SELECT 'delete', id, names, labels, headings, body FROM chunks
                WHERE id BETWEEN ? AND ?""",
                span,
            )
            for table in ("chunks", "vectors", "keys"):
                db.execute(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", span)
            db.execute("DELETE FROM notes WHERE id = ?", found)

    def add(self, note: ChunkedNote, stamp: str, more_labels: str) -> None:
        size = sum(line.count(" ") + 1 for chunk in note.chunks for line in chunk.terms)
        facts = note.title, note.language, len(note.chunks), size, note.unreadable
        added = self.db.execute(
            "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (os.fsencode(note.path), stamp, *facts, note.is_filed),
        )
        first, names = (added.lastrowid or 0) << CHUNK_BITS, note.names
        self.db.executemany(
            "INSERT INTO keys VALUES (?, ?)", enumerate(filter(None, note.keys), first)
        )
        labels = [f"{note.labels} {more_labels}"]
        for number, chunk in enumerate(note.chunks, first):
            row = (number, *map(_padded, (names, labels, [chunk.headings], chunk.terms)))
            packed = msgspec.msgpack.encode(chunk.sentences)
            checksum = _checksum(note.title, *row[1:], packed)
            query = "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?)"
            self.db.execute(query, (*row, packed, checksum))
            self.db.execute(
                "INSERT INTO words (rowid, names, labels, headings, body) VALUES (?, ?, ?, ?, ?)",
                row,
            )

        if note.language in COMPOUNDING:
            terms = {term for chunk in note.chunks for term in " ".join(chunk.terms).split()}
            long = ((term[::-1],) for term in terms if len(term) >= SHORTEST_COMPOUND)
            self.db.executemany("INSERT OR IGNORE INTO compounds VALUES (?)", long)

    def count_again(self, state: bytes) -> None:
        rows = self.db.execute(
            "SELECT language, sum(chunks), sum(size) FROM notes GROUP BY 1 ORDER BY 2 DESC, 1"
        ).fetchall()
        self.db.execute(
            "REPLACE INTO totals VALUES (1, ?, ?, ?, ?)",
            (
                state,
                " ".join(row[0] for row in rows),
                sum(row[1] for row in rows),
                sum(row[2] for row in rows),
            ),
        )

    def terms_from(self, prefix: str) -> list[str]:
        query = "SELECT term FROM vocabulary WHERE term >= ? AND term < ?"
        return [row[0] for row in self.db.execute(query, (prefix, prefix + "\U0010ffff"))]

    def terms_ending(self, suffix: str) -> list[str]:
        query = "SELECT backwards FROM compounds WHERE backwards > ? AND backwards < ?"
        rows = self.db.execute(query, (suffix[::-1], suffix[::-1] + "\U0010ffff"))
        return [row[0][::-1] for row in rows]

    def has(self, term: str) -> bool:
        query = "SELECT 1 FROM words WHERE words MATCH ? LIMIT 1"
        return self.db.execute(query, (_any_of([term]),)).fetchone() is not None

    def chunks_with(self, terms: Iterable[str]) -> set[int]:
        # One row of JSON reaches Python several times faster than thousands of rows.
        query = (
            "SELECT '[' || ifnull(group_concat(rowid), '') || ']' FROM words WHERE words MATCH ?"
        )
        (ids,) = self.db.execute(query, (_any_of(terms),)).fetchone()
        return msgspec.json.decode(ids, type=set[int])

    def best_chunks(self, terms: Iterable[str], limit: int) -> list[int]:
        query = """SELECT rowid FROM words WHERE words MATCH ?
            ORDER BY bm25(words, 3, 1, 1, 1) LIMIT ?"""
        return [row[0] for row in self.db.execute(query, (_any_of(terms), limit))]

    def best_named(self, terms: Iterable[str], limit: int) -> list[int]:
        """The first chunks of the notes whose names have one of the terms, and little else."""
        query = f"""SELECT id FROM words JOIN chunks ON id = words.rowid
            WHERE words MATCH ? AND id % {1 << CHUNK_BITS} = 0
            ORDER BY length(chunks.names) LIMIT ?"""
        return [row[0] for row in self.db.execute(query, (f"names: ({_any_of(terms)})", limit))]

    def without_vector(self, model: str) -> list[int]:
        query = "SELECT id FROM chunks EXCEPT SELECT id FROM vectors WHERE model = ?"
        return [row[0] for row in self.db.execute(query, (model,))]

    def add_vectors(self, model: str, made: list[tuple[StoredChunk, bytes]]) -> None:
        """Not for a chunk that another process has replaced meanwhile."""
        with writing(self.db):
            self.db.executemany(
                "REPLACE INTO vectors SELECT id, ?, ? FROM chunks WHERE id = ? AND sentences = ?",
                ((model, vector, chunk.id, chunk.packed) for chunk, vector in made),
            )

    def vectors(self, model: str) -> dict[int, bytes]:
        return dict(self.db.execute("SELECT id, vector FROM vectors WHERE model = ?", (model,)))

    def chunks(self, ids: Iterable[int]) -> list[StoredChunk]:
        rows = self.db.execute(
            f"""SELECT chunks.id, path, title, language, notes.chunks, is_filed, names, labels,
            headings, body, sentences, checksum
            FROM chunks JOIN notes ON notes.id = chunks.id >> {CHUNK_BITS}
            WHERE chunks.id IN ({",".join(map(str, ids))})"""
        ).fetchall()
        if any(_checksum(row[2], *row[6:-1]) != row[-1] for row in rows):
            raise sqlite3.DatabaseError("a passage is damaged")
        return [StoredChunk(row[0], os.fsdecode(row[1]), *row[2:-1]) for row in rows]


def _checksum(*fields: object) -> int:
    """SQLite does not notice a changed byte inside a value."""
    return zlib.crc32(msgspec.msgpack.encode(fields))


def _padded(lines: list[str]) -> str:
    return "\n".join(f" {line} " for line in lines)


def _any_of(terms: Iterable[str]) -> str:
    """A term holds no quotation mark, so quoted it is never an operator."""
    return " OR ".join(f'"{term}"' for term in terms)
