"""Reads a file into text that encodes back to the very same bytes, or says why it cannot."""

import os
import stat

from wikiwright import limits
from wikiwright.errors import UnreadableError

TOO_LARGE = f"it is larger than the limit of {limits.NOTE_BYTES // limits.MEBIBYTE} MiB. Split it."
_RESAVE = "Save it as UTF-8."
# Without O_NONBLOCK, opening a named pipe would wait for ever.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)


def read_bytes(file: str | os.PathLike[str], path: str) -> bytes:
    """`file` is where it is on disk, `path` what to call it in an error."""
    try:
        descriptor = os.open(file, _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableError(path, "it is not a regular file. Move it out of the vault.")
            if status.st_size > limits.NOTE_BYTES:
                raise UnreadableError(path, TOO_LARGE)
            data = os.read(descriptor, status.st_size + 1)
            while len(data) != status.st_size and (more := os.read(descriptor, limits.MEBIBYTE)):
                data += more
            return data
        finally:
            os.close(descriptor)
    except FileNotFoundError:
        raise UnreadableError(path, "it does not exist, or is a link to nothing.") from None
    except OSError as error:
        reason = f"it cannot be read ({error.strerror}). Check the file and its permissions."
        raise UnreadableError(path, reason) from None


def decode(data: bytes, path: str) -> str:
    """A BOM and all line ends stay in the text."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:512]:
        raise UnreadableError(path, f"it is UTF-16 or binary, which Obsidian misreads. {_RESAVE}")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        reason = f"line {line} is not UTF-8; the file may be Windows-1252. {_RESAVE}"
        raise UnreadableError(path, reason) from None


def as_unicode(name: str) -> str:
    """A file name or an argument as text, also where the locale could not decode it."""
    try:
        return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeEncodeError:
        return name.encode("utf-8", "replace").decode()
