"""Moves what the first release stored in Obsidian's Flatpak sandbox to the host's folders.

What cannot be moved now stays where it is, and is tried again by the next command.
"""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

_LOCK_SECONDS = 5


def move_config(old: Path, new: Path) -> Path:
    """Returns the file to read. One that the host has already is never replaced."""
    if not os.path.lexists(new):
        with suppress(OSError):
            new.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.move(old, new)
    return new if os.path.lexists(new) else old


def move_journal(old: Path, new: Path) -> None:
    """Add the records in `old` to those in `new`, numbered on from the last one there."""
    from filelock import FileLock

    if old.resolve() == new.resolve():
        return
    with suppress(OSError):
        new.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        new.mkdir(mode=0o700, exist_ok=True)
        with FileLock(new.parent / "lock", timeout=_LOCK_SECONDS):
            last = max((number for number, _ in _records(new)), default=0)
            for number, record in _records(old):
                last = max(last + 1, number)
                _move_record(record, new / f"{last:08}{record.suffix}", last - number)
            old.rmdir()


def _records(journal: Path) -> list[tuple[int, Path]]:
    return sorted((int(file.stem), file) for file in journal.iterdir() if file.stem.isdecimal())


def _move_record(record: Path, to: Path, shift: int) -> None:
    line, newline, body = record.read_bytes().partition(b"\n")
    with suppress(ValueError, KeyError, TypeError):  # A damaged record moves as it is.
        header = json.loads(line)
        header["id"] += shift
        header["undoes"] = header.get("undoes") and header["undoes"] + shift
        line = json.dumps(header).encode()
    with open(partial := to.with_suffix(".partial"), "wb") as opened:
        opened.write(line + newline + body)
        opened.flush()
        os.fsync(opened.fileno())
    partial.replace(to)
    record.unlink()
