"""The journal of a vault's plans, which is also its undo history. It never leaves this device.

One file for each plan: `<number>.pending` until the plan is whole, then `<number>.done`. The first
line is a JSON header, so that listing is cheap; the rest is the MessagePack body.
"""

import hashlib
import os
from pathlib import Path

import msgspec
from msgspec import Struct

from wikiwright import device, limits
from wikiwright.errors import WikiwrightError
from wikiwright.vault import disk
from wikiwright.vault.plan import Plan

JOURNAL_VERSION = 2
MAX_RECORDS = 200
MAX_BYTES = 256 * limits.MEBIBYTE


class Header(Struct, frozen=True):
    version: int
    id: int
    title: str
    time: str
    paths: tuple[str, ...]
    checksum: str
    undoes: int | None = None


class Body(Struct, frozen=True):
    plan: Plan
    new_folders: tuple[str, ...] = ()
    """Outermost first. They go again with a rollback or an undo, if they are empty."""
    modes: dict[str, int] = {}
    """Of the files that the plan deletes."""


class _Version(Struct):
    version: int


class DamagedRecordError(WikiwrightError):
    def __init__(self, file: Path) -> None:
        message = f"The journal record {file} is damaged, so its change cannot be undone."
        super().__init__("damaged-journal", message + " Delete it to reach earlier changes.")


class Journal:
    def __init__(self, vault_root: Path, *, former: bool = False) -> None:
        self.state = device.state_folder(vault_root, former=former)
        self.folder = self.state / "journal"

    def files(self, suffix: str) -> list[Path]:
        """Oldest first."""
        names = os.listdir(self.folder) if self.folder.is_dir() else []
        numbered = (name for name in names if name.partition(".")[0].isdigit())
        return [self.folder / name for name in sorted(numbered) if name.endswith(suffix)]

    def begin(self, body: Body, undoes: int | None) -> tuple[Header, Path]:
        """Store everything that a rollback needs, durably, before the vault is touched."""
        from datetime import datetime

        device.make_private(self.folder)
        number = max(map(number_of, self.files("")), default=0) + 1
        data = msgspec.msgpack.encode(body)
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        paths, checksum = tuple(body.plan.paths()), hashlib.sha256(data).hexdigest()
        header = Header(JOURNAL_VERSION, number, body.plan.title, time, paths, checksum, undoes)
        partial = self.folder / f"{number:08}.partial"
        try:
            disk.write_new(partial, msgspec.json.encode(header) + b"\n" + data, 0o600)
            return header, self.mark(partial, ".pending")
        finally:
            partial.unlink(missing_ok=True)

    def mark(self, file: Path, suffix: str) -> Path:
        disk.replace(file, file.with_suffix(suffix))
        disk.sync_folder(self.folder)
        return file.with_suffix(suffix)

    def prune(self) -> None:
        size = 0
        for age, file in enumerate(reversed(self.files(".done"))):
            size += file.stat().st_size
            if age and (age >= MAX_RECORDS or size > MAX_BYTES):
                file.unlink()


def number_of(file: Path) -> int:
    return int(file.name.partition(".")[0])


def read_header(file: Path) -> Header:
    with open(file, "rb") as opened:
        line = opened.readline()
    try:
        if msgspec.json.decode(line, type=_Version).version > JOURNAL_VERSION:
            message = f"{file} was written by a newer Wikiwright. Upgrade to go on."
            raise WikiwrightError("newer-journal", message)
        return msgspec.json.decode(line, type=Header)
    except ValueError:
        raise DamagedRecordError(file) from None


def read_body(file: Path) -> Body:
    header, data = read_header(file), file.read_bytes().partition(b"\n")[2]
    if hashlib.sha256(data).hexdigest() != header.checksum:
        raise DamagedRecordError(file)
    return msgspec.msgpack.decode(data, type=Body)
