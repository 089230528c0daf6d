"""What a broken link most likely means."""

from typing import Literal, NamedTuple
from urllib.parse import unquote

from wikiwright.markdown.facts import Link, NoteFacts
from wikiwright.markdown.sections import (
    follow_headings,
    heading_for_link,
    heading_key,
    subpath_parts,
)
from wikiwright.text.names import fold, slug_key
from wikiwright.vault.index import Index
from wikiwright.vault.names import Name, NameBook, close_spellings, names_of
from wikiwright.vault.paths import folder_of, is_note, name_of, without_md
from wikiwright.vault.resolution import find_anchor

Reason = Literal["title", "alias", "slug", "block", "folder", "spelling", "renamed", "moved"]

_MAX_GUESSES = 5
_RENAMED_OVERLAP = 0.5


class Guess(NamedTuple):
    path: str
    subpath: str | None
    """None keeps the link's own."""
    reason: Reason
    certain: bool = False
    takes_alias: bool = False
    """The pipe is part of the name, as in `[[Title | Site]]`."""
    meant: str | None = None
    """Where the link's own words are wrong: the title or alias meant, or "" for the file's name."""


class Guesser:
    """Remembers its look-ups, since a broken target is usually repeated. Make one for each run."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._named: dict[str, list[Name]] = {}
        self._near: dict[str, list[Name]] = {}
        self._by_folder: dict[str, dict[str, list[Name]]] = {}
        self._headings: dict[str, dict[str, list[str]]] = {}
        self._anchors: dict[tuple[str, str], list[Guess]] = {}

    def files(self, link: Link, source: str) -> list[Guess]:
        """For a missing file, the best first. The linking note itself is never offered."""
        guesses = self._by_name(link, source) or self._otherwise(link, source)
        return [guess for guess in guesses if guess.path != source][:_MAX_GUESSES]

    def names_own_page(self, link: Link, source: str) -> bool:
        return any(guess.path == source for guess in self._by_name(link, source))

    def anchors(self, path: str, subpath: str) -> list[Guess]:
        """For a missing heading or block, within the note that the link reaches."""
        facts = self._index.facts(path)
        if path not in self._headings:
            by_key = self._headings[path] = {}
            for heading in facts.headings:
                by_key.setdefault(slug_key(heading.text), []).append(heading_for_link(heading.text))
        if (path, subpath) not in self._anchors:
            self._anchors[path, subpath] = _guess_anchors(
                path, facts, self._headings[path], subpath
            )
        return self._anchors[path, subpath]

    def _by_name(self, link: Link, source: str) -> list[Guess]:
        plain = self._by_target(link, source)
        has_alias = link.syntax == "wiki" and link.alias and not link.embed
        whole = self._matching(f"{link.target}|{link.alias}") if has_alias else []
        # A name with the pipe in it settles the matter. One that only has the same words may not.
        if piped := [name for name in whole if "|" in name.text]:
            whole, plain = piped, []
        elif all(name.path in {guess.path for guess in plain} for name in whole):
            return plain
        is_only = len(whole) == 1 and not plain and (bool(piped) or " " in (link.alias or ""))
        others = [guess._replace(certain=False) for guess in plain]
        return [Guess(name.path, "", name.kind, is_only, True) for name in _few(whole)] + others

    def _by_target(self, link: Link, source: str) -> list[Guess]:
        written = without_md(link.path)
        # A title such as `C# basics` looks like a name with a subpath.
        if link.subpath and (whole := self._matching(f"{link.path}#{link.subpath}")):
            return [Guess(name.path, "", name.kind, len(whole) == 1) for name in _few(whole)]
        names = self._matching(written)
        if not names and "/" in written:
            names = self._in_folder(name_of(written), "/" + fold(folder_of(written)).lstrip("./"))
        if not names and "^" in written:
            return self._block_without_hash(written, source)
        return [Guess(name.path, None, name.kind, len(names) == 1) for name in _few(names)]

    def _in_folder(self, text: str, folder: str) -> list[Name]:
        if text not in self._by_folder:
            by_folder = self._by_folder[text] = {}
            for name in self._matching(text):
                by_folder.setdefault(name_of(fold(folder_of(name.path))), []).append(name)
        names = self._by_folder[text].get(name_of(folder), ())
        return [name for name in names if fold("/" + folder_of(name.path)).endswith(folder)]

    def _matching(self, text: str) -> list[Name]:
        if text not in self._named:
            extension = "." + text.rpartition(".")[2].lower()
            self._named[text] = [
                name
                for name in self._index.names.matching(text)
                if is_note(name.path) or name.path.lower().endswith(extension)
            ]
        return self._named[text]

    def _block_without_hash(self, written: str, source: str) -> list[Guess]:
        path, _, block = written.rpartition("^")
        found = self._index.lookup.find(path.strip(), source)
        if found and find_anchor(self._index.facts(found.path), "^" + block)[1]:
            return [Guess(found.path, "^" + block, "block", not found.rivals)]
        return []

    def _otherwise(self, link: Link, source: str) -> list[Guess]:
        name = without_md(name_of(link.path.replace("\\", "/")))
        if elsewhere := [found for found in _few(self._matching(name)) if found.path != source]:
            return [self._mending(found.path, "folder", name) for found in elsewhere]
        if name not in self._near:
            self._near[name] = self._index.names.near(name)
        return [self._mending(found.path, "spelling", name) for found in self._near[name]]

    def _mending(self, path: str, reason: Reason, written: str) -> Guess:
        """A guess that knows which of the file's names is nearest to what was written."""
        from rapidfuzz.distance import OSA

        names = names_of(path, self._index.facts(path) if is_note(path) else None)
        nearest = min(names, key=lambda name: OSA.distance(written, name.text))
        return Guess(path, None, reason, meant="" if nearest.kind == "slug" else nearest.text)


def _few(names: list[Name]) -> list[Name]:
    """One more than is shown, since the linking note may be among them."""
    return names[: _MAX_GUESSES + 1]


def names_bear_on(names: NameBook, target: str) -> bool:
    """Whether a guess for a broken link, as written, could come to one of these names."""
    forms = {target, unquote(target)}
    forms |= {without_md(form.partition("#")[0].strip()) for form in forms}
    forms |= {name_of(form.replace("\\", "/")) for form in forms}
    key = slug_key(target)  # The link's alias may go on where the target stops.
    return any(other.startswith(key) for other in names.by_key) or any(
        names.matching(form) or names.near(form) for form in forms
    )


def _guess_anchors(
    path: str, facts: NoteFacts, by_key: dict[str, list[str]], subpath: str
) -> list[Guess]:
    wanted = subpath_parts(subpath)[-1].strip()
    if wanted.startswith("^"):
        ids = {block.id.lower(): block.id for block in facts.blocks}
        close = close_spellings(wanted[1:].lower(), list(ids))
        return [Guess(path, "^" + ids[key], "spelling", meant="") for key in close[:_MAX_GUESSES]]
    key = slug_key(wanted)
    if key and key in by_key:
        is_only = len(by_key[key]) == 1 and len(subpath_parts(subpath)) == 1
        return [Guess(path, text, "slug", is_only) for text in dict.fromkeys(by_key[key])]
    guesses = [
        Guess(path, by_key[k][0], "spelling", meant="") for k in close_spellings(key, list(by_key))
    ]
    return (guesses or _reworded(path, wanted, by_key))[:_MAX_GUESSES]


def _reworded(path: str, wanted: str, by_key: dict[str, list[str]]) -> list[Guess]:
    words = set(heading_key(wanted).replace("-", " ").split())
    scored = []
    for text, *_ in by_key.values():
        others = set(heading_key(text).replace("-", " ").split())
        overlap = 2 * len(words & others) / (len(words) + len(others) or 1)
        if overlap >= _RENAMED_OVERLAP:
            scored.append((-overlap, text))
    return [Guess(path, text, "renamed", meant="") for _, text in sorted(scored)]


def guess_moves(index: Index, subpath: str, but: str) -> list[Guess]:
    """Other notes with this heading or block. It reads the whole index: for one link at a time."""
    wanted, guesses = subpath_parts(subpath)[-1].strip(), []
    for path in index.notes():
        facts = index.facts(path)
        if wanted.startswith("^"):
            is_there = any(block.id.lower() == wanted[1:].lower() for block in facts.blocks)
        else:
            is_there = bool(follow_headings(facts.headings, wanted))
        if is_there and path != but:
            guesses.append(Guess(path, wanted, "moved", meant=""))
        if len(guesses) > _MAX_GUESSES:
            return []  # A heading that many notes share says nothing about where this one went.
    return guesses
