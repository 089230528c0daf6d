"""Reads and scans files, and stamps them so that a later change shows."""

import os
import time
from collections.abc import Iterator, Sequence

from msgspec import Struct

from wikiwright.errors import UnreadableError
from wikiwright.markdown.facts import NoteFacts
from wikiwright.vault.reading import decode, read_bytes
from wikiwright.vault.workers import map_paths

Stamp = tuple[int, int, int]
UNTRUSTED: Stamp = (0, 0, -1)

_SECOND = 1_000_000_000


class Scanned(Struct, array_like=True, gc=False, frozen=True):
    path: str
    stamp: Stamp
    facts: NoteFacts


def stamp_of(file: str) -> Stamp | None:
    """What tells that a file has changed. The change time catches tools that keep the mtime."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def trusted_stamp(file: str) -> Stamp:
    """A stamp to store; take it before reading.

    A file written within one tick of the clock could be written again with no change of stamp.
    """
    stamp = stamp_of(file)
    if stamp is None:
        return UNTRUSTED
    tick = _SECOND // 50 if stamp[0] % (_SECOND // 100) else 2 * _SECOND
    return UNTRUSTED if abs(time.time_ns() - max(stamp[:2])) < tick else stamp


def scan_path(root: str, path: str) -> Scanned:
    # Compiling the scanner's patterns is wasted when the cache has every note.
    from wikiwright.markdown.scan import scan_file

    file = f"{root}/{path}"
    stamp = trusted_stamp(file)
    try:
        return Scanned(path, stamp, scan_file(path, decode(read_bytes(file, path), path)))
    except UnreadableError as error:
        return Scanned(path, UNTRUSTED, NoteFacts(unreadable=error.reason))


def scan_paths(root: str, paths: Sequence[str]) -> Iterator[Scanned]:
    return map_paths(root, paths, scan_path, Scanned)
