"""A vault on disk, and the real command run against it."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from wikiwright.vault.vault import Vault

REPOSITORY = Path(__file__).parents[2]
SHARED = REPOSITORY.parent / "shared"
COMMAND = [sys.executable, "-m", "wikiwright"]


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*arguments, stdin="", cwd=None, env=None):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=data, cwd=cwd, env=env, capture_output=True, timeout=300)
    result = Run(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback" not in result.err, result.err
    assert "WIKIWRIGHT_DEBUG" not in result.out + result.err, result.out + result.err
    return result


class TestVault:
    __test__ = False

    def __init__(self, root, files):
        self.root = Path(root).resolve()
        for path, content in files.items():
            self.write(path, content)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def snapshot(self):
        """Every file's bytes and every folder, hidden ones included."""
        entries = sorted(self.root.rglob("*"))
        return {
            entry.relative_to(self.root).as_posix(): entry.read_bytes() if entry.is_file() else None
            for entry in entries
        }

    def open(self):
        return Vault(self.root)

    def run(self, *arguments, **options):
        return run(*arguments, "--vault", self.root, **options)

    def problems(self, *arguments):
        """Without the codes that depend only on the date or on work still to do."""
        found = self.run("check", "--json", *arguments).json["problems"]
        found = [p for p in found if p["code"] not in ("kb-stale", "kb-pending")]
        return [(p["path"], p["line"], p["code"], p["target"]) for p in found]
