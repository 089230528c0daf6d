"""A hidden file that is in the vault only while a plan is being written.

The journal is found by the vault's path. If the vault is moved or copied after a crash, the marker
goes with it and names the path that it had.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wikiwright.errors import WikiwrightError
from wikiwright.vault import disk
from wikiwright.vault.journal import Header, Journal, read_header
from wikiwright.vault.paths import WRITING_MARKER
from wikiwright.vault.reading import read_bytes


class Elsewhere(NamedTuple):
    file: Path
    is_needed: bool
    """The vault was copied, and the original is still to be rolled back."""


def write(root: Path, header: Header) -> None:
    fields = {"version": 1, "root": str(root), "record": header.checksum}
    # Where the root is yet to be made, or cannot be written, the plan does without.
    with suppress(FileNotFoundError, PermissionError):
        remove(root)
        disk.write_new(root / WRITING_MARKER, json.dumps(fields).encode())
        disk.sync_folder(root)


def remove(root: Path) -> None:
    if os.path.lexists(root / WRITING_MARKER):
        disk.remove(root / WRITING_MARKER)


def is_ours(root: Path) -> bool:
    """False for one that a sync client brought from a device that has yet to recover."""
    marked = _read(root)
    return marked is None or Journal(marked[0], former=True).folder.is_dir()


def record_elsewhere(root: Path) -> Elsewhere | None:
    """The unfinished record of this vault under its former path."""
    marked = _read(root)
    if marked is None or marked[0] == root:
        return None
    former, checksum = marked
    for file in Journal(former, former=True).files(".pending"):
        with suppress(WikiwrightError):
            if read_header(file).checksum == checksum:
                return Elsewhere(file, former.resolve() != root and _read(former) == marked)
    return None


def _read(root: Path) -> tuple[Path, str] | None:
    try:
        fields = json.loads(read_bytes(root / WRITING_MARKER, WRITING_MARKER))
        return Path(fields["root"]), fields["record"]
    except (WikiwrightError, ValueError, KeyError, TypeError, RecursionError):
        return None
