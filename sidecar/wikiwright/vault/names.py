"""The names that people give a file without Obsidian following them: title, alias, slug."""

import re
from typing import Literal

from msgspec import Struct

from wikiwright.markdown.facts import NoteFacts
from wikiwright.text.names import fold, slug_key
from wikiwright.vault.paths import is_conflict_copy, stem_of

NameKind = Literal["title", "alias", "slug"]

_NUMBER = re.compile(r"\d+")


class Name(Struct, array_like=True, gc=False, frozen=True, order=True):
    path: str
    kind: NameKind
    text: str


def names_of(path: str, facts: NoteFacts | None) -> list[Name]:
    names = [Name(path, "slug", stem_of(path))]
    # A conflict copy has the original's title, and must not make that title ambiguous.
    if facts is None or is_conflict_copy(path):
        return names
    if facts.title:
        names.append(Name(path, "title", facts.title))
    return names + [Name(path, "alias", alias) for alias in facts.aliases]


class NameBook(Struct, array_like=True):
    by_key: dict[str, list[Name]] = {}
    _by_edge: dict[str, set[str]] = {}

    def copy(self) -> "NameBook":
        return NameBook(
            {key: names.copy() for key, names in self.by_key.items()},
            {edge: keys.copy() for edge, keys in self._by_edge.items()},
        )

    def add(self, path: str, facts: NoteFacts | None) -> None:
        for name in names_of(path, facts):
            key = slug_key(name.text)
            if key in self.by_key:
                self.by_key[key].append(name)
            elif key:
                self.by_key[key] = [name]
                for edge in _edges(key):
                    self._by_edge.setdefault(edge, set()).add(key)

    def remove(self, path: str, facts: NoteFacts | None) -> None:
        for key in {slug_key(name.text) for name in names_of(path, facts)}:
            if others := [name for name in self.by_key.pop(key, ()) if name.path != path]:
                self.by_key[key] = others
            elif key:
                for edge in _edges(key):
                    self._by_edge.get(edge, set()).discard(key)

    def matching(self, text: str) -> list[Name]:
        """One name for each file that goes by this one, the closest match first."""
        wanted = fold(text)
        names = sorted(self.by_key.get(slug_key(text), ()))
        names.sort(key=lambda name: (fold(name.text) != wanted, name.kind != "title"))
        first: dict[str, Name] = {}
        for name in names:
            first.setdefault(name.path, name)
        return list(first.values())

    def near(self, text: str, limit: int = 3) -> list[Name]:
        """Files with a name spelled almost like this one, the closest first."""
        key = slug_key(text)
        # A slip or two leaves one end of a name intact, which spares comparing it with all.
        keys = [other for edge in _edges(key) for other in self._by_edge.get(edge, ())]
        names = (min(self.by_key[other]) for other in close_spellings(key, keys))
        return list({name.path: name for name in names}.values())[:limit]


def close_spellings(key: str, keys: list[str]) -> list[str]:
    """The keys within a few typing slips of `key`, the closest first."""
    slips = 1 if len(key) < 7 else 2 if len(key) < 16 else 3
    shortest, longest = len(key) - slips, len(key) + slips
    keys = [other for other in keys if shortest <= len(other) <= longest]
    if len(key) < 4 or not keys:
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(key, keys, scorer=OSA.distance, score_cutoff=slips, limit=None)
    # Another date or version is another note, however alike the two look.
    numbers = _NUMBER.findall(key) if found else []
    close = {(far, other) for other, far, _ in found if far and _NUMBER.findall(other) == numbers}
    # In a short word, another first letter makes another word.
    return [other for _, other in sorted(close) if len(key) > 5 or other[0] == key[0]]


def _edges(key: str) -> tuple[str, ...]:
    # One slip in the middle of a short name can touch both its ends.
    return "^" + key[:2], key[-2:] + "$", *((key[:1],) if len(key) < 6 else ())
