"""Runs one function over many files, in worker processes too where that pays."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol, Self, TypeVar

import msgspec

if TYPE_CHECKING:
    import subprocess

_FILES_PER_PROCESS = 800
_MAX_WORKERS = 8
_BATCH = 64


class AboutFile(Protocol):
    @property
    def path(self) -> str: ...


Result = TypeVar("Result", bound=AboutFile)


def map_paths(
    root: str, paths: Sequence[str], work: Callable[[str, str], Result], kind: type[Result]
) -> Iterator[Result]:
    """`work(root, path)` for each path, in any order. It must be a module's own function.

    This never waits for a worker, so an event loop can step through it.
    """
    count = min(spare_cores(), len(paths) // _FILES_PER_PROCESS - 1)
    if count < 1:
        yield from (work(root, path) for path in paths)
        return
    decoder = msgspec.msgpack.Decoder(list[kind])  # type: ignore[valid-type]
    done: set[str] = set()
    with Workers(work, [root], [paths[n::count] for n in range(count)]) as workers:
        # The workers start at the front and this process at the back, until they meet.
        for path in reversed(paths):
            result: Result
            for result in decoder.decode(workers.batches.pop()) if workers.batches else ():
                if result.path not in done:
                    done.add(result.path)
                    yield result
            if path not in done:
                done.add(path)
                yield work(root, path)


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores - 1, _MAX_WORKERS)


class Workers:
    """One process for each share, which calls `work(*arguments, path)` for its paths.

    They are fresh interpreters, since forks are unsafe beside threads and absent on Windows.
    A worker that fails or never starts costs only time: the caller does whatever is left.
    """

    def __init__(
        self, work: Callable[..., object], arguments: list[str], shares: list[Sequence[str]]
    ) -> None:
        import subprocess
        import threading

        self.batches: list[bytes] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        job = work.__module__, work.__name__, str(len(arguments))
        pipe, null = subprocess.PIPE, subprocess.DEVNULL
        for share in shares:
            try:
                # -P: a vault in the working folder must not be able to supply modules.
                command = [sys.executable, "-P", "-m", __name__]
                process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=null)
            except OSError:
                break
            self._processes.append(process)
            request = os.fsencode("\0".join([*job, *arguments, *share]))
            threading.Thread(target=self._serve, args=(process, request), daemon=True).start()

    def _serve(self, process: "subprocess.Popen[bytes]", request: bytes) -> None:
        assert process.stdin and process.stdout
        try:
            with process.stdout as replies:
                with process.stdin as requests:
                    requests.write(request)
                while size := int.from_bytes(replies.read(4)):
                    if len(batch := replies.read(size)) == size:
                        self.batches.append(batch)
        except OSError:
            return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.wait()


def _work() -> None:
    import gc
    import importlib

    gc.set_threshold(100_000)
    if sys.platform != "win32":
        os.nice(10)  # An editor's keystroke comes before this.
    module, name, count, *rest = os.fsdecode(sys.stdin.buffer.read()).split("\0")
    work = partial(getattr(importlib.import_module(module), name), *rest[: int(count)])
    paths = rest[int(count) :]
    for start in range(0, len(paths), _BATCH):
        batch = msgspec.msgpack.encode([work(path) for path in paths[start : start + _BATCH]])
        sys.stdout.buffer.write(len(batch).to_bytes(4) + batch)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
