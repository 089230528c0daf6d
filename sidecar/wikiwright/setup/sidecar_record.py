"""The per-device record that tells the plugin how to start the sidecar. No vault can choose it."""

import os
import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from wikiwright import device
from wikiwright.errors import WikiwrightError
from wikiwright.vault import disk

RECORD_VERSION = 1


class SidecarRecord(Struct, frozen=True):
    version: int
    command: tuple[str, ...]


def record_file() -> Path:
    """The same place on every system, so that the plugin needs no table of folders."""
    return Path.home() / ".wikiwright" / "sidecar.json"


def own_command() -> tuple[str, ...]:
    # Following the link to the interpreter would leave its virtual environment.
    # -P keeps the working folder, which may be a vault, off the import path.
    return os.path.abspath(sys.executable), "-P", "-m", "wikiwright"


def write_record() -> None:
    file = record_file()
    data = msgspec.json.encode(SidecarRecord(RECORD_VERSION, own_command()))
    try:
        device.make_private(file.parent)
        disk.write_atomically(file, msgspec.json.format(data) + b"\n")
    except OSError as error:
        message = (
            f"{file} cannot be written ({error.strerror}), so the plugin may not find this "
            "sidecar. Make it writable, or set the sidecar's path in the plugin's settings."
        )
        raise WikiwrightError("write-failed", message) from error


def read_record() -> SidecarRecord | None:
    file = record_file()
    try:
        data = file.read_bytes().removeprefix(b"\xef\xbb\xbf")
        record = msgspec.json.decode(data, type=SidecarRecord)
        if record.version != RECORD_VERSION or not record.command:
            raise ValueError(f"it is not a version {RECORD_VERSION} record with a command")
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        message = f"{file} cannot be used ({error}). Run wikiwright install-plugin."
        raise WikiwrightError("bad-record", message) from None
    return record
