"""What the benchmarks share: the reference vaults, a scratch home, and timing of whole commands."""

import os
import platform
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

SHARED = Path(__file__).resolve().parents[2] / "shared"
WIKIWRIGHT = [sys.executable, "-m", "wikiwright"]


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder that is also the home of every command started meanwhile."""
    with tempfile.TemporaryDirectory(prefix="wikiwright-bench-") as folder:
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ["HOME"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program is compiled.
        yield Path(folder).resolve()


def shared(relative: str) -> Path:
    if not (SHARED / relative).exists():
        sys.exit(f"This benchmark needs the reference data {SHARED / relative}.")
    return SHARED / relative


def unpack(name: str, folder: Path) -> Path:
    with tarfile.open(shared(f"vaults/{name}.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder / name


def time_commands(
    commands: Mapping[str, Sequence[str | Path]], runs: int = 7, stdin: bytes = b""
) -> dict[str, float]:
    """Median wall seconds of each command. They take turns, after one round that is not counted."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs + 1):
        for name, command in commands.items():
            started = time.perf_counter()
            done = subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, check=False)
            times[name].append(time.perf_counter() - started)
            if done.returncode not in (0, 1):
                sys.exit(f"{name} failed with status {done.returncode}")
    return {name: median(taken[1:]) for name, taken in times.items()}


def cpu_and_memory(vault: Path, *arguments: str) -> tuple[float, int]:
    """The CPU seconds of one whole command with its workers, and the largest one's peak in MB."""
    command = [*WIKIWRIGHT, *arguments, "--vault", str(vault), "--json"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{' '.join(arguments)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def cpu_seconds(vault: Path, *arguments: str) -> float:
    return cpu_and_memory(vault, *arguments)[0]


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
