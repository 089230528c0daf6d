"""Reads a file to drop, which may be larger than any note."""

from pathlib import Path

from wikiwright.errors import UnreadableError
from wikiwright.kb.drop.document import SOURCE_BYTES, too_large


def read_source_file(file: Path, name: str) -> bytes:
    if not file.is_file():
        kind = "is not a file. Name one file" if file.exists() else "does not exist. Check its name"
        raise UnreadableError(name, f"it {kind}.")
    if file.stat().st_size > SOURCE_BYTES:
        raise too_large(name)
    try:
        return file.read_bytes()
    except OSError as error:
        raise UnreadableError(name, f"it cannot be read ({error.strerror}).") from None
