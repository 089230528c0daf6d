"""The live vault: the disk and the open editors. Used only from the event loop's thread."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct

from wikiwright import limits
from wikiwright.errors import WikiwrightError
from wikiwright.links.completion import Entry, catalogue
from wikiwright.markdown.facts import NoteFacts
from wikiwright.markdown.lines import BOM, with_newline
from wikiwright.markdown.scan import scan_file
from wikiwright.vault.lookup import name_key
from wikiwright.vault.paths import holds_links
from wikiwright.vault.reading import TOO_LARGE, decode
from wikiwright.vault.vault import Vault


@dataclass
class OpenNote:
    uri: str
    version: int
    may_differ: bool = True
    """False once its text was seen on disk: after that, a difference is the disk being newer."""


class Effect(Struct):
    """What changes mean for other notes."""

    paths: set[str] = set()
    """The files that changed."""
    retargeted: set[str] = set()
    """Those that appeared or went."""
    reanchored: set[str] = set()
    """Those whose headings or blocks changed."""
    edited: set[str] = set()
    """`paths`, without the notes that an editor only opened, saved or closed."""
    is_wide: bool = False
    """Any note's findings may differ: a name or a setting changed, or indexing ended."""

    def add(self, other: "Effect") -> None:
        self.paths |= other.paths
        self.retargeted |= other.retargeted
        self.reanchored |= other.reanchored
        self.edited |= other.edited
        self.is_wide |= other.is_wide


class LiveVault:
    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self.documents: dict[str, OpenNote] = {}
        self._catalogue: list[Entry] | None = None

    def edit(self, path: str, text: str | None) -> Effect:
        """Take an editor's text, or None when it closes."""
        index = self.vault.index
        before, held = index.facts(path), self.vault.buffers.get(path)
        is_same = self._is_on_disk(path, held or text or "") if None in (held, text) else False
        if text is None:
            self.vault.buffers.pop(path, None)
        else:
            self.vault.buffers[path] = text
        index.set_buffer(path, None if text is None else _scan(path, text))
        return self._effect({path: before}, set(), same={path} if is_same else set())

    def _is_on_disk(self, path: str, text: str) -> bool:
        with suppress(WikiwrightError):
            return _as_edited(decode(self.vault.read_bytes(path), path)) == _as_edited(text)
        return False

    def refresh(self, paths: Iterable[str]) -> Effect:
        """Take changes on disk, given by file or folder."""
        index, buffers, paths = self.vault.index, self.vault.buffers, set(paths)
        before = {path: index.known_facts(path) for path in paths if path in index.files}
        changed = index.refresh(sorted(paths))
        edited = {
            path: facts for path, facts in before.items() if path in changed and path in index.files
        }
        saved = {p for p in edited.keys() & buffers.keys() if self._is_on_disk(p, buffers[p])}
        return self._effect(edited, changed - edited.keys(), same=saved)

    def _effect(
        self, edited: dict[str, NoteFacts | None], retargeted: set[str], same: set[str]
    ) -> Effect:
        now = self.vault.index.facts
        reanchored = {p for p, facts in edited.items() if _anchors(facts) != _anchors(now(p))}
        renamed = bool(retargeted) or any(_names(f) != _names(now(p)) for p, f in edited.items())
        if renamed:
            self.forget_catalogue()
        paths = edited.keys() | retargeted
        return Effect(paths, retargeted, reanchored, paths - same, renamed)

    def affected_by(self, effect: Effect) -> set[str]:
        """The files with a link whose fate may have changed. Needs the whole index."""
        index = self.vault.index
        affected = {source for path in effect.retargeted for source in index.linking_to(path)}
        for path in effect.reanchored:
            key = name_key(path)
            affected.update(
                source
                for source in index.linking_to(path)
                if any(k.subpath and name_key(k.path) == key for k in index.facts(source).links)
            )
        return affected

    def catalogue(self) -> list[Entry]:
        if self._catalogue is None:
            self._catalogue = catalogue(self.vault)
        return self._catalogue

    def forget_catalogue(self) -> None:
        self._catalogue = None

    def unsaved(self) -> set[str]:
        for path, document in self.documents.items():
            if document.may_differ:
                document.may_differ = not self._is_on_disk(path, self.vault.buffers[path])
        return {path for path, document in self.documents.items() if document.may_differ}


def _scan(path: str, text: str) -> NoteFacts:
    if len(text) > limits.NOTE_BYTES:
        return NoteFacts(unreadable=TOO_LARGE)
    return scan_file(path, text) if holds_links(path) else NoteFacts()


def _as_edited(text: str) -> str:
    """Editors drop the BOM and unify line ends, and some add a last line break."""
    return with_newline(text.removeprefix(BOM), "\n").removesuffix("\n")


def _anchors(facts: NoteFacts | None) -> object:
    return facts and (
        [(h.level, h.text) for h in facts.headings],
        [b.id for b in facts.blocks],
        facts.unreadable,
    )


def _names(facts: NoteFacts | None) -> object:
    return facts and (facts.title, facts.aliases)
