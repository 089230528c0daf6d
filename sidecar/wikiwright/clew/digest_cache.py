"""Digests of many notes, kept between runs, because every answer in a dialogue audits again."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from wikiwright import __version__, device
from wikiwright.clew.digest import Digest, digest_file, digest_note
from wikiwright.progress import Progress
from wikiwright.vault.cache import replacing
from wikiwright.vault.scanning import stamp_of
from wikiwright.vault.vault import Vault
from wikiwright.vault.workers import map_paths

CACHE_FORMAT = 1
_REPORT_EVERY = 500
# Reading this few notes afresh costs less than loading or rewriting a large vault's cache.
_FEW = 200


def read_digests(vault: Vault, paths: Sequence[str], progress: Progress) -> list[Digest]:
    """A missing, stale or damaged cache only costs time."""
    root = str(vault.root)
    is_cached = vault.cached and len(paths) > _FEW
    known = _load(_file_of(vault)) if is_cached else {}
    stale = [p for p in paths if p not in known or known[p].stamp != stamp_of(f"{root}/{p}")]
    for done, digest in enumerate(map_paths(root, stale, digest_file, Digest)):
        if done % _REPORT_EVERY == 0:
            progress.report("Reading notes", done, len(stale))
        known[digest.path] = digest
    if is_cached and len(stale) > _FEW:
        _save(_file_of(vault), [d for path, d in known.items() if path in vault.index.files])
    buffers = vault.buffers
    return [digest_note(path, buffers[path]) if path in buffers else known[path] for path in paths]


def _file_of(vault: Vault) -> Path:
    return device.cache_folder(vault.root) / "clew.cache"


def _header(data: bytes) -> bytes:
    """Names the code that made the digests too, so that none from before a change is served."""
    here = Path(__file__).parent
    code = [here / "content.py", here / "digest.py", *sorted(here.parent.glob("markdown/*.py"))]
    fingerprint = zlib.crc32(b"".join(file.read_bytes() for file in code))
    return (
        f"wikiwright clew {CACHE_FORMAT} {__version__} {fingerprint} {zlib.crc32(data)}\n".encode()
    )


def _load(file: Path) -> dict[str, Digest]:
    with suppress(OSError, msgspec.DecodeError), open(file, "rb") as opened:
        header, data = opened.readline(200), opened.read()
        if header == _header(data):
            return {
                digest.path: digest for digest in msgspec.msgpack.decode(data, type=list[Digest])
            }
    return {}


def _save(file: Path, digests: list[Digest]) -> None:
    with suppress(OSError, UnicodeEncodeError), replacing(file) as opened:
        data = msgspec.msgpack.encode(digests)
        opened.writelines([_header(data), data])
