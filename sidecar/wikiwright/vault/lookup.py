"""Obsidian's lookup: which file a link's path reaches. Only file names count."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from wikiwright.vault.paths import folder_of, name_of


class Destination(NamedTuple):
    path: str
    rivals: tuple[str, ...] = ()
    """Other files that match, when neither the root nor the note's own folder settles it."""
    may_be: tuple[str, ...] = ()
    """The rivals that the app might open instead; its order among them is not known."""


def normalise(name: str) -> str:
    """A name as Obsidian reports it."""
    return unicodedata.normalize("NFC", name).replace("\xa0", " ").replace("\u202f", " ")


def fold(text: str) -> str:
    """The form in which names are compared."""
    return text.lower() if text.isascii() else normalise(text).lower()


def name_key(path: str) -> str:
    """Equal for a file and for every link path that could reach it."""
    key = fold(path.rstrip("/").rpartition("/")[2])
    while key.endswith(".md"):
        key = key[:-3]
    return key


class Lookup:
    def __init__(self, files: Iterable[str] = ()) -> None:
        self._named: dict[str, tuple[str, ...]] = {}
        self._from_anywhere: dict[str, Destination] = {}
        for path in files:
            self.add(path)

    def copy(self) -> "Lookup":
        twin = Lookup()
        twin._named = self._named.copy()
        return twin

    def add(self, path: str) -> None:
        name = fold(path.rpartition("/")[2])
        self._named[name] = (*self._named.get(name, ()), path)
        self._from_anywhere.clear()

    def remove(self, path: str) -> None:
        name = fold(name_of(path))
        if others := tuple(other for other in self._named.pop(name, ()) if other != path):
            self._named[name] = others
        self._from_anywhere.clear()

    def named(self, name: str) -> tuple[str, ...]:
        """Every file with this name, extension included, in any folder and letter case."""
        return self._named.get(fold(name), ())

    def find(self, link_path: str, source: str) -> Destination | None:
        """Where a link with this path, written in the note `source`, leads."""
        if known := self._from_anywhere.get(link_path):
            return known
        if not link_path:
            return Destination(source)
        wanted, files = self._candidates(link_path)
        if len(files) == 1 and ("/" not in wanted or wanted == fold(files[0])):
            found = self._from_anywhere[link_path] = Destination(files[0])
            return found
        return _choose(wanted, files, fold(folder_of(source))) if files else None

    def _candidates(self, link_path: str) -> tuple[str, tuple[str, ...]]:
        wanted = fold(link_path)
        name = name_of(wanted)
        if "." in name and (files := self._named.get(name)):
            return wanted, files
        return wanted + ".md", self._named.get(name + ".md", ())


def _choose(wanted: str, files: tuple[str, ...], folder: str) -> Destination | None:
    folded = {path: fold(path) for path in sorted(files, key=lambda path: (len(path), path))}
    is_anchored = wanted.startswith(("/", "./", "../"))
    wanted = _join(folder if wanted.startswith(("./", "../")) else "", wanted)
    for exact in (wanted,) if is_anchored else (wanted, f"{folder}/{wanted}"):
        if same := [path for path, key in folded.items() if key == exact]:
            return Destination(same[0], tuple(same[1:]), tuple(same[1:]))
    if is_anchored:
        return None
    matches = [path for path, key in folded.items() if key.endswith("/" + wanted)]
    # A suffix that starts in the middle of a folder's name is not known to fail.
    matches = matches or [path for path, key in folded.items() if key.endswith(wanted)]
    if not matches:
        return None
    best, *rivals = matches
    may_be = (
        path
        for path in rivals
        if len(path) == len(best) or (folder and folded[path].startswith(folder + "/"))
    )
    return Destination(best, tuple(rivals), tuple(may_be))


def _join(folder: str, relative: str) -> str:
    parts: list[str] = []
    for part in f"{folder}/{relative}".split("/"):
        if part == "..":
            del parts[-1:]
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)
