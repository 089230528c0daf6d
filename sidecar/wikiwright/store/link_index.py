"""The scanned notes of the link index, in a file of checksummed chunks.

The language server reads it between keystrokes, and a cold `check` writes all of it. Both are
quicker this way than with a row for each note.
"""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from wikiwright.store.folder import make_folder, store_folder

Note = TypeVar("Note")

_NAME = "links.chunks"
_CHUNK = 128


def read_link_index(root: Path, kind: type[Note]) -> Iterator[list[Note]]:
    """A chunk at a time, up to the first that is damaged."""
    decoder = msgspec.msgpack.Decoder(list[kind])  # type: ignore[valid-type]
    with suppress(OSError, msgspec.DecodeError), open(store_folder(root) / _NAME, "rb") as file:
        length = os.fstat(file.fileno()).st_size
        while 0 < (size := int.from_bytes(file.read(4))) < length:
            checksum, chunk = int.from_bytes(file.read(4)), file.read(size)
            if zlib.crc32(chunk) != checksum:
                return
            yield decoder.decode(chunk)


def write_link_index(root: Path, notes: Sequence[object]) -> None:
    """Atomic for other readers, but not flushed: the checksums catch what a power cut leaves."""
    folder = store_folder(root)
    temporary = folder / f"{os.urandom(4).hex()}.tmp"
    with suppress(OSError):
        make_folder(folder)
        try:
            with open(temporary, "wb") as file:
                for start in range(0, len(notes), _CHUNK):
                    # A name that is not Unicode cannot be stored; its chunk is scanned each time.
                    with suppress(UnicodeEncodeError):
                        chunk = msgspec.msgpack.encode(notes[start : start + _CHUNK])
                        file.write(len(chunk).to_bytes(4) + zlib.crc32(chunk).to_bytes(4) + chunk)
            os.replace(temporary, folder / _NAME)
        finally:
            temporary.unlink(missing_ok=True)
