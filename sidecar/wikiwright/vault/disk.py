"""Durable steps on single files. The transaction and the journal are built from these."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

_LOCKED_RETRIES = 8


def write_new(file: Path, data: bytes, mode: int | None = None, like: Path | None = None) -> None:
    """Create a file and flush it to the disk, with the owner and attributes of `like`."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    with open(os.open(file, flags, 0o666 if mode is None else 0o600), "wb") as opened:
        if like is not None and like.exists():
            _copy_attributes(like, file)
        elif mode is not None:
            os.chmod(file, mode)
        opened.write(data)
        opened.flush()
        os.fsync(opened.fileno())


def _copy_attributes(source: Path, target: Path) -> None:
    if sys.platform != "win32":
        status = source.stat()
        with suppress(OSError):
            os.chown(target, status.st_uid, status.st_gid)
    # Some mounted drives keep no modes at all. Writing the data then sets a fresh time.
    with suppress(OSError):
        shutil.copystat(source, target)
        os.utime(target)


def can_overwrite(file: Path) -> bool:
    """A file with a second hard link is also a backup, a raw source or a file outside."""
    return os.path.isfile(file) and file.stat().st_nlink <= 1


def overwrite(file: Path, data: bytes) -> None:
    """Write in place, which keeps the creation time. Only with both versions in the journal."""

    def write() -> None:
        with open(file, "r+b") as opened:
            opened.write(data)
            opened.flush()
            os.ftruncate(opened.fileno(), len(data))
            os.fsync(opened.fileno())

    _patiently(write)


def is_half_written(found: bytes, one: bytes, other: bytes) -> bool:
    """Whether `overwrite` could leave this: bytes of either version, or zeros after a power cut."""
    shortest, longest = sorted((len(one), len(other)))
    return shortest <= len(found) <= longest and all(
        byte in (old, new, 0) for byte, old, new in zip_longest(found, one, other, fillvalue=0)
    )


def replace(source: Path, target: Path) -> None:
    _patiently(lambda: os.replace(source, target))


def move(source: Path, target: Path) -> None:
    replace(source, target)
    # Some drives that ignore letter case take the two names for one file, and do nothing.
    if halfway(source) == halfway(target) and not has_exact_name(target):
        replace(source, halfway(source))
        replace(halfway(source), target)


def halfway(file: Path) -> Path:
    """Where a file is for a moment while only the case of its name changes."""
    name = hashlib.sha256(os.fsencode(file.name.casefold())).hexdigest()[:16]
    return file.with_name(f".wikiwright-{name}.moving")


def remove(file: Path) -> None:
    _patiently(file.unlink)


def _patiently(step: Callable[[], None]) -> None:
    """On Windows a sync client or virus scanner may hold a file open, here for up to 2.5 s."""
    for attempt in range(_LOCKED_RETRIES):
        with suppress(PermissionError):
            return step()
        time.sleep(0.01 * 2**attempt)
    return step()


def sync_folder(folder: Path) -> None:
    """Make the folder's renames durable. Windows has no such call and journals them itself."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def has_exact_name(file: Path) -> bool:
    """Whether the file exists with this very spelling, also where letter case is ignored."""
    return os.path.lexists(file) and file.name in os.listdir(file.parent)


def write_atomically(file: Path, data: bytes) -> None:
    """Replace or create a file outside any plan, such as an export, whole or not at all."""
    file = Path(os.path.realpath(file))
    temporary = file.with_name(f".wikiwright-{os.urandom(6).hex()}.tmp")
    try:
        write_new(temporary, data, like=file)
        replace(temporary, file)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(file.parent)
