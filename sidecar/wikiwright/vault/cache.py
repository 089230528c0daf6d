"""Scanned notes, kept between runs. A missing, stale or damaged cache only costs time."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from wikiwright import __version__, device
from wikiwright.vault.scanning import UNTRUSTED, Scanned

Value = TypeVar("Value")

CACHE_FORMAT = 1
_CHUNK = 128
_DECODER = msgspec.msgpack.Decoder(list[Scanned])


def _cache_file(root: Path) -> Path:
    return device.cache_folder(root) / "notes.cache"


@cache
def code_version(*places: str) -> str:
    """Changes with these modules or packages, so that no cache serves what other code made."""
    package, checksum = Path(__file__).parents[1], 0
    for place in places:
        for file in sorted((package / place).rglob("*.py")) or [package / f"{place}.py"]:
            checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{__version__} {checksum}"


def _header() -> bytes:
    return f"wikiwright notes {CACHE_FORMAT} {code_version('markdown')}\n".encode()


def read_cache(root: Path) -> Iterator[list[Scanned]]:
    """In small chunks, each with a checksum: an event loop can pause between them."""
    with suppress(OSError, msgspec.DecodeError), open(_cache_file(root), "rb") as file:
        if file.readline(200) != _header():
            return
        length = os.fstat(file.fileno()).st_size
        while 0 < (size := int.from_bytes(file.read(4))) < length:
            checksum, chunk = int.from_bytes(file.read(4)), file.read(size)
            if zlib.crc32(chunk) != checksum:
                return
            yield _DECODER.decode(chunk)


def write_cache(root: Path, notes: Sequence[Scanned]) -> None:
    notes = [note for note in notes if note.stamp != UNTRUSTED]
    with suppress(OSError), replacing(_cache_file(root)) as file:
        file.write(_header())
        for start in range(0, len(notes), _CHUNK):
            # A name that is not Unicode cannot be stored; its chunk is scanned each time.
            with suppress(UnicodeEncodeError):
                chunk = msgspec.msgpack.encode(notes[start : start + _CHUNK])
                file.write(len(chunk).to_bytes(4) + zlib.crc32(chunk).to_bytes(4) + chunk)


def read_stored(file: Path, kind: type[Value]) -> Value | None:
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(file.read_bytes())
        if zlib.crc32(data[4:]) == int.from_bytes(data[:4]):
            return msgspec.msgpack.decode(data[4:], type=kind)
    return None


def write_stored(file: Path, value: object) -> None:
    with suppress(OSError, UnicodeEncodeError), replacing(file) as opened:
        data = msgspec.msgpack.encode(value)
        opened.writelines([zlib.crc32(data).to_bytes(4), data])


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """Atomic for other readers, but not flushed: checksums catch what a power cut leaves."""
    temporary = device.make_private(target.parent) / f"{os.urandom(4).hex()}.tmp"
    try:
        with open(temporary, "wb") as file:
            yield file
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)
