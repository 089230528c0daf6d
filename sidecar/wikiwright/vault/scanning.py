"""Reads and scans files: one at a time, or many in worker processes where that pays."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from wikiwright.errors import UnreadableError
from wikiwright.markdown.facts import NoteFacts
from wikiwright.vault.reading import decode, read_bytes

if TYPE_CHECKING:
    import subprocess

Stamp = tuple[int, int, int]
UNTRUSTED: Stamp = (0, 0, -1)

_FILES_PER_WORKER = 800
_MAX_WORKERS = 8
_BATCH = 64
_SECOND = 1_000_000_000


class Scanned(Struct, array_like=True, gc=False, frozen=True):
    path: str
    stamp: Stamp
    facts: NoteFacts


_BATCH_DECODER = msgspec.msgpack.Decoder(list[Scanned])


def stamp_of(file: str) -> Stamp | None:
    """What tells that a file has changed. The change time catches tools that keep the mtime."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def trusted_stamp(file: str) -> Stamp:
    """A stamp to store; take it before reading.

    A file written within one tick of the clock could be written again with no change of stamp.
    """
    stamp = stamp_of(file)
    if stamp is None:
        return UNTRUSTED
    tick = _SECOND // 50 if stamp[0] % (_SECOND // 100) else 2 * _SECOND
    return UNTRUSTED if abs(time.time_ns() - max(stamp[:2])) < tick else stamp


def scan_path(root: str, path: str) -> Scanned:
    # Compiling the scanner's patterns is wasted when the cache has every note.
    from wikiwright.markdown.scan import scan_file

    file = f"{root}/{path}"
    stamp = trusted_stamp(file)
    try:
        return Scanned(path, stamp, scan_file(path, decode(read_bytes(file, path), path)))
    except UnreadableError as error:
        return Scanned(path, UNTRUSTED, NoteFacts(unreadable=error.reason))


def scan_paths(root: str, paths: Sequence[str]) -> Iterator[Scanned]:
    """Scan in any order. It never waits for a worker, so an event loop can step through it."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    count = min(cores - 1, _MAX_WORKERS, len(paths) // _FILES_PER_WORKER - 1)
    if count < 1:
        yield from (scan_path(root, path) for path in paths)
        return
    workers = _Workers(root, [paths[share::count] for share in range(count)])
    done: set[str] = set()
    try:
        # The workers start at the front and this process at the back, until they meet.
        for path in reversed(paths):
            for scanned in workers.take():
                if scanned.path not in done:
                    done.add(scanned.path)
                    yield scanned
            if path not in done:
                done.add(path)
                yield scan_path(root, path)
    finally:
        workers.stop()


class _Workers:
    """Fresh interpreters, not forks, which are unsafe beside threads and absent on Windows.

    A worker that fails or never starts costs only time: the caller scans whatever is left.
    """

    def __init__(self, root: str, shares: list[Sequence[str]]) -> None:
        import subprocess
        import threading

        self._batches: list[bytes] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        pipe, null = subprocess.PIPE, subprocess.DEVNULL
        for share in shares:
            try:
                # -P: a vault in the working folder must not be able to supply modules.
                command = [sys.executable, "-P", "-m", __name__]
                process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=null)
            except OSError:
                break
            self._processes.append(process)
            request = os.fsencode("\0".join([root, *share]))
            threading.Thread(target=self._serve, args=(process, request), daemon=True).start()

    def _serve(self, process: "subprocess.Popen[bytes]", request: bytes) -> None:
        assert process.stdin and process.stdout
        try:
            with process.stdout as replies:
                with process.stdin as requests:
                    requests.write(request)
                while size := int.from_bytes(replies.read(4)):
                    if len(batch := replies.read(size)) == size:
                        self._batches.append(batch)
        except OSError:
            return

    def take(self) -> list[Scanned]:
        return _BATCH_DECODER.decode(self._batches.pop()) if self._batches else []

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()


def _work() -> None:
    import gc

    gc.disable()
    root, *paths = os.fsdecode(sys.stdin.buffer.read()).split("\0")
    for start in range(0, len(paths), _BATCH):
        batch = msgspec.msgpack.encode([scan_path(root, p) for p in paths[start : start + _BATCH]])
        sys.stdout.buffer.write(len(batch).to_bytes(4) + batch)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
