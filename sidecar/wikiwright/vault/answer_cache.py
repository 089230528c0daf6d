"""The last answer to a question about the whole vault, good for as long as nothing has changed."""

import hashlib
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from wikiwright import __version__, device
from wikiwright.vault.cache import replacing
from wikiwright.vault.scanning import UNTRUSTED, trusted_stamp
from wikiwright.vault.vault import Vault

Answer = TypeVar("Answer")


def remembered(
    vault: Vault, name: str, kind: type[Answer], compute: Callable[[], Answer]
) -> Answer:
    """`compute` may depend on the vault's visible files, its settings and today's date."""
    key = _state_of(vault) if vault.cached and not vault.buffers else None
    if key is None:
        return compute()
    file = device.cache_folder(vault.root) / f"{name}.answer"
    with suppress(OSError, msgspec.DecodeError):
        stored = file.read_bytes()
        data = stored[len(key) + 4 :]
        if stored.startswith(key + zlib.crc32(data).to_bytes(4)):
            return msgspec.msgpack.decode(data, type=kind)
    answer = compute()
    with suppress(OSError, UnicodeEncodeError), replacing(file) as opened:
        data = msgspec.msgpack.encode(answer)
        opened.write(key + zlib.crc32(data).to_bytes(4) + data)
    return answer


def _state_of(vault: Vault) -> bytes | None:
    """None while a file is too fresh for its stamp to prove anything."""
    root, files = str(vault.root), sorted(vault.index.files)
    stamps = [trusted_stamp(f"{root}/{path}") for path in files]
    if UNTRUSTED in stamps:
        return None
    settings = vault.config, vault.app, vault.layout, time.localtime()[:3]
    state = msgspec.msgpack.encode([stamps, settings, __version__, _program_stamps()])
    names = os.fsencode("\0".join([*files, *sorted(vault.index.refused)]))
    return hashlib.sha256(state + names).digest()


def _program_stamps() -> list[int]:
    """In a checkout the program changes while its version does not."""
    stamps = []
    for folder, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        stamps += [os.stat(f"{folder}/{name}").st_mtime_ns for name in sorted(names)]
    return stamps
