"""A write is a plan: what to change, and what each file must hold for that to be safe."""

import hashlib
import os
import posixpath
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct

from wikiwright import limits
from wikiwright.dialogue import Question, Understood
from wikiwright.errors import RefusedError
from wikiwright.vault.layout import PLAIN
from wikiwright.vault.paths import moved_path
from wikiwright.vault.reading import decode
from wikiwright.vault.spelling import twin_key
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import walk

Report = TypeVar("Report")


class Edit(Struct, frozen=True):
    """Creates (`before` is None), replaces, or deletes (`after` is None) one file."""

    path: str
    before: bytes | None
    after: bytes | None


class Move(Struct, frozen=True):
    path: str
    to: str
    digest: str
    """Of the file's bytes once the plan's edits are made. Empty for a folder."""
    files: tuple[str, ...] | None = None
    """For a folder, which moves whole: the files that Obsidian sees in it."""


class Plan(Struct, frozen=True):
    """Edits come first, at the old paths; then the moves."""

    title: str
    edits: tuple[Edit, ...] = ()
    moves: tuple[Move, ...] = ()
    needs: tuple[str, ...] = ()
    """Files that the plan does not change but that must still exist."""
    emptied: tuple[str, ...] = ()
    """Folders that go once the moves have emptied them, outermost first."""

    def __bool__(self) -> bool:
        return bool(self.edits or self.moves)

    def moved(self) -> dict[str, str]:
        """The new path of each file that moves. A folder with none stands for itself."""
        return {
            move.path + inner: move.to + inner
            for move in self.moves
            for inner in [f"/{file}" for file in move.files or ()] or [""]
        }

    def paths(self) -> list[str]:
        moved = (path for pair in self.moved().items() for path in pair)
        return list(dict.fromkeys([*(edit.path for edit in self.edits), *moved]))

    def inverse(self, title: str) -> "Plan":
        moves = {move.path: move.to for move in self.moves}
        restored = {
            edit.path: digest(edit.before) for edit in self.edits if edit.before is not None
        }
        return Plan(
            title,
            tuple(Edit(moved_path(e.path, moves), e.after, e.before) for e in self.edits),
            tuple(Move(m.to, m.path, restored.get(m.path, m.digest), m.files) for m in self.moves),
        )


class Proposal(Struct, Generic[Report], frozen=True):
    """What a workflow that writes returns: either questions, or a plan with its report."""

    questions: tuple[Question, ...] = ()
    plan: Plan | None = None
    report: Report | None = None
    digest: str = ""
    """Of what the questions were about. The next call returns it with the answers."""
    understood: Understood | None = None
    warnings: tuple[str, ...] = ()
    """What the plan would break and cannot fix."""


def digest(data: bytes | str) -> str:
    encoded = data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data
    return hashlib.sha256(encoded).hexdigest()


def file_digest(file: Path) -> str | None:
    """None where there is no such file."""
    if not os.path.isfile(file):
        return None
    with open(file, "rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def files_in(root: Path, folder: str) -> tuple[str, ...]:
    return tuple(sorted(path[len(folder) + 1 :] for path in walk(str(root), folder).files))


class Draft:
    """Builds a plan step by step. It reads the disk, never a buffer, and sees its own changes."""

    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self._before: dict[str, bytes | None] = {}
        self._after: dict[str, bytes | None] = {}
        self._moves: dict[str, str] = {}
        self._needs: list[str] = []
        self._emptied: list[str] = []
        self._listed: dict[str, dict[str, list[str]]] = {}
        self._taken: dict[str, str] = {}

    def exists(self, path: str) -> bool:
        path = self._real(path)
        return self._after[path] is not None if path in self._after else self.vault.exists(path)

    def read(self, path: str) -> str:
        path = self._load(path)
        data = self._after[path]
        return decode(self.vault.read_bytes(path) if data is None else data, path)

    def write(self, path: str, text: str) -> None:
        """Replace a file's text, or create the file. One that cannot be decoded is refused."""
        written, path = path, self._load(path)
        if self.vault.is_raw(path) and not (self.vault.layout or PLAIN).is_raw(written):
            message = f"{written} is another name for a raw source, and those are never edited."
            raise RefusedError("raw-source", message)
        decode(self._before[path] or b"", path)
        try:
            data = text.encode("utf-8")
        except UnicodeEncodeError:
            message = f"The new text for {path} is not valid Unicode. Type it again as UTF-8."
            raise RefusedError("bad-text", message) from None
        if len(data) > limits.NOTE_BYTES:
            raise RefusedError("too-large", f"{path} would be past the size limit. Split it.")
        self._after[path] = data
        self._taken[twin_key(path)] = path

    def create(self, path: str, text: str) -> None:
        self.refuse_if_taken(path)
        self.write(path, text)

    def delete(self, path: str) -> None:
        path = self._load(path)
        self._after[path] = None
        self._taken.pop(twin_key(path), None)

    def move(self, path: str, to: str) -> None:
        """Move a file or a whole folder. Edits to what moves are still made at its old path."""
        if (self.vault.root / path).is_symlink():
            raise RefusedError("symlink", f"{path} is a symbolic link. Rename it by hand.")
        self.refuse_if_taken(to, but=path)
        self._moves[self._real(path)] = self._taken[twin_key(to)] = to

    def remove_emptied(self, folder: str) -> None:
        self._emptied.append(folder)

    def need(self, path: str) -> None:
        """Make the plan stale if this file goes away."""
        self._needs.append(path)

    def refuse_if_taken(self, path: str, *, but: str = "") -> None:
        folder, key = posixpath.dirname(path), twin_key(path)
        if folder not in self._listed:
            real, self._listed[folder] = self.vault.locate(folder), {}
            for name in os.listdir(real) if real.is_dir() else ():
                sibling = posixpath.join(folder, name)
                self._listed[folder].setdefault(twin_key(sibling), []).append(sibling)
        for other in (*self._listed[folder].get(key, ()), self._taken.get(key, but)):
            if other != but:
                raise RefusedError("exists", f"{other} already exists. Choose another name.")

    def plan(self, title: str) -> Plan:
        changed = [path for path, data in self._after.items() if data != self._before[path]]
        edits = tuple(Edit(path, self._before[path], self._after[path]) for path in changed)
        moves = tuple(self._move(path, to) for path, to in self._moves.items())
        return Plan(title, edits, moves, tuple(self._needs), tuple(self._emptied))

    def _move(self, path: str, to: str) -> Move:
        file, data = self.vault.root / path, self._after.get(path)
        if file.is_dir():
            return Move(path, to, "", files_in(self.vault.root, path))
        return Move(path, to, digest(data) if data is not None else file_digest(file) or "")

    def _real(self, path: str) -> str:
        """A link inside the vault is edited at the file it leads to, and stays a link."""
        return self.vault.locate(path).relative_to(self.vault.root).as_posix()

    def _load(self, path: str) -> str:
        path = self._real(path)
        if path not in self._before:
            exists = os.path.lexists(self.vault.root / path)
            data = self.vault.read_bytes(path) if exists else None
            self._before[path] = self._after[path] = data
        return path
