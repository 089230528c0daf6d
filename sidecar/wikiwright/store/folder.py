"""Where a vault's derived data is: in a folder of its own for each version of the code."""

import os
import shutil
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from wikiwright import __version__, device

_VERSIONS_KEPT = 2
"""The plugin and the command line may be two installations."""


@cache
def code_version() -> str:
    """Changes with any module, since in a checkout the code changes while its number does not."""
    stemmer = find_spec("Stemmer")
    times = [os.stat(stemmer.origin).st_mtime_ns] if stemmer and stemmer.origin else []
    for folder, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        times += [os.stat(f"{folder}/{x}").st_mtime_ns for x in sorted(names) if x.endswith(".py")]
    return f"{__version__}-{zlib.crc32(repr(times).encode()):08x}"


def store_folder(vault_root: Path) -> Path:
    return device.cache_folder(vault_root) / code_version()


def make_folder(folder: Path) -> None:
    """Create a `store_folder`, and remove what older versions of the code left beside it."""
    if folder.is_dir():
        return
    device.make_private(folder.parent)
    device.make_private(folder)
    with suppress(OSError):  # Another process may be removing them too.
        entries = sorted(folder.parent.iterdir(), key=lambda entry: -entry.stat().st_mtime)
        for entry in [entry for entry in entries if entry != folder][_VERSIONS_KEPT - 1 :]:
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
