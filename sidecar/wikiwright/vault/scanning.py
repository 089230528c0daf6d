"""Reads and scans files, and stamps them so that a later change shows."""

from msgspec import Struct

from wikiwright.errors import UnreadableError
from wikiwright.markdown.facts import NoteFacts
from wikiwright.store.stamps import UNTRUSTED, Stamp, stamp_of
from wikiwright.vault.reading import decode, read_bytes


class Scanned(Struct, array_like=True, gc=False, frozen=True):
    path: str
    stamp: Stamp
    facts: NoteFacts


def scan_path(root: str, path: str) -> Scanned:
    # Compiling the scanner's patterns is wasted when the cache has every note.
    from wikiwright.markdown.scan import scan_file

    file = f"{root}/{path}"
    stamp = stamp_of(file)
    try:
        return Scanned(path, stamp, scan_file(path, decode(read_bytes(file, path), path)))
    except UnreadableError as error:
        return Scanned(path, UNTRUSTED, NoteFacts(unreadable=error.reason))
