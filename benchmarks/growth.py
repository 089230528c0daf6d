"""Whether ten times the work costs about ten times the time, on vaults of awkward shapes.

python -m benchmarks.growth [NAME...]
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.common import WIKIWRIGHT, machine, scratch

Files = dict[str, str]
RUNS = 3
PAGE = "---\ntitle: Page {0}\ntype: concept\ntags: [t{1}]\nconfidence: low\n---\n\nPage {0} is.\n"
INDEX = "# Index\n\n> Total pages: 0\n\n## Orphan Watch\n\n- (none)\n"


def write(folder: Path, files: Files) -> None:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def command(*words: str) -> Callable[[Path, Files], float]:
    def timed(vault: Path, files: Files) -> float:
        write(vault, files)
        os.sync()
        started = time.perf_counter()
        done = subprocess.run([*WIKIWRIGHT, *words, "--vault", vault], capture_output=True)
        if done.returncode > 1 or b'"questions"' in done.stdout:
            sys.exit(done.stderr.decode() + done.stdout.decode())
        return time.perf_counter() - started

    return timed


def arriving(vault: Path, files: Files) -> float:
    """From the first file's arrival until the open note's links to all of them work."""
    waiting = vault.with_name("waiting")
    write(waiting, files)
    text = " ".join(f"[[{Path(path).stem}]]" for path in list(files)[:: len(files) // 20])
    write(vault, {"open.md": text})
    pipe = subprocess.PIPE
    with subprocess.Popen([*WIKIWRIGHT, "lsp"], stdin=pipe, stdout=pipe) as server:

        def send(**message: object) -> None:
            assert server.stdin
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def wait(is_wanted: Callable[[Any], object]) -> None:
            assert server.stdout
            message: object = {}
            while not is_wanted(message):
                length = int(server.stdout.readline().split()[1])
                while server.stdout.readline().strip():
                    pass
                message = json.loads(server.stdout.read(length))

        send(id=1, method="initialize", params={"rootUri": vault.as_uri(), "capabilities": {}})
        send(method="initialized", params={})
        note = {"uri": (vault / "open.md").as_uri(), "languageId": "markdown", "version": 1}
        send(method="textDocument/didOpen", params={"textDocument": note | {"text": text}})
        send(id=2, method="wikiwright/check", params={})
        wait(lambda message: message.get("id") == 2)
        started = time.perf_counter()
        for path in files:
            os.rename(waiting / path, vault / path)
        wait(lambda message: message.get("params", {}).get("diagnostics") == [])
        server.kill()
        return time.perf_counter() - started


def namesakes(count: int) -> Files:
    return {
        path: text
        for n in range(count)
        for path, text in {
            f"d{n}/index.md": f"[[index]] [[d{n // 2}/index]]",
            f"from/{n}.md": f"[[index]] [[In dex]] [[gone{n}/index]]",
        }.items()
    }


def unlisted(count: int) -> Files:
    pages = {f"wiki/concepts/p{n}.md": PAGE.format(n, n // 5) for n in range(count)}
    return pages | {"index.md": INDEX, "source_index.md": ""}


CHECK = command("check", "--json", "--no-cache")
# Each shape: its larger size, its files, and what is timed.
SHAPES: dict[str, tuple[int, Callable[[int], Files], Callable[[Path, Files], float]]] = {
    "folder": (
        8000,
        lambda size: {f"old/{n}.md": f"[[old/{n // 2}]]" for n in range(size)},
        command("rename", "old", "new", "--yes", "--json"),
    ),
    "namesakes": (3000, namesakes, CHECK),
    "slugs": (
        3000,
        lambda size: {
            "long.md": "".join(f"## Part {n} here\n" for n in range(size)),
            "links.md": "".join(f"[[long#part-{n}-here]]\n" for n in range(size)),
        },
        CHECK,
    ),
    "links": (
        30_000,
        lambda size: {"old.md": "", "links.md": "See [[old]].\n" * size},
        command("rename", "old", "new", "--yes", "--json"),
    ),
    "unlisted": (1000, unlisted, command("kb", "lint", "--fix", "kb-not-indexed", "--yes")),
    "arriving": (10_000, lambda size: {f"n{n}.md": "[[open]]" for n in range(size)}, arriving),
}


def main() -> None:
    print(machine())
    with scratch() as folder:
        for name in sys.argv[1:] or SHAPES:
            size, make, timed = SHAPES[name]
            seconds = []
            for count in (size // 10, size):
                runs = []
                for run in range(RUNS):
                    runs.append(timed(folder / f"{name}-{count}-{run}" / "vault", make(count)))
                    shutil.rmtree(folder / f"{name}-{count}-{run}")
                seconds.append(median(runs))
            small, large = seconds
            print(f"{name:<10}{size:>7,}  {small:6.2f} s  {large:6.2f} s  {large / small:5.1f} x")


if __name__ == "__main__":
    main()
