"""Finds the note that a link means. Unlike Obsidian, it never guesses among notes of one name."""

import posixpath
from collections.abc import Collection
from typing import Literal, NamedTuple

from wikiwright.clew.request import ClewPick, ClewRequest
from wikiwright.errors import RefusedError
from wikiwright.text.names import fold
from wikiwright.vault.paths import folder_of, is_attachment, is_note, name_of, without_md
from wikiwright.vault.vault import Vault

Kind = Literal["note", "no-edge", "missing", "ambiguous", "outside-folder", "outside-vault"]


class LinkTarget(NamedTuple):
    kind: Kind
    path: str = ""
    """The note; for a missing or ambiguous one, the name that the link gives it."""
    candidates: tuple[str, ...] = ()
    """The notes that an ambiguous link may mean, the one that Obsidian opens first."""


_NO_EDGE = LinkTarget("no-edge")


def link_name(written: str) -> str:
    """Without angle brackets, and without a heading or block, which `Note^id` also names."""
    return written.strip("<> ").partition("#")[0].partition("^")[0].strip()


def target_key(written: str) -> str:
    return fold(without_md(link_name(written.strip("[]").partition("|")[0])))


class LinkTargets:
    def __init__(
        self, vault: Vault, exported: Collection[str], request: ClewRequest, folder: str
    ) -> None:
        self._lookup, self._exported, self._folder = vault.index.lookup, exported, folder
        self._follows_obsidian = request.follow_obsidian
        self._picks = {target_key(pick.target): pick for pick in request.picks}
        for answer in request.answers:
            kind, _, name = answer.id.partition(":")
            if kind == "pick" and answer.value == "all":
                self._follows_obsidian = True
            elif kind == "pick":
                path = None if answer.value == "here" else answer.value
                self._picks[target_key(name)] = ClewPick(name, path)
        self._by_folder: dict[tuple[str, str], LinkTarget] = {}
        self.ambiguous: dict[str, LinkTarget] = {}
        """Every ambiguous name that was met, settled or not."""

    def find(self, written: str, source: str) -> LinkTarget:
        place = (written, folder_of(source))
        if place not in self._by_folder:
            name = written if self._lookup.find(written, source) else link_name(written)
            self._by_folder[place] = self._find(name, source) if name else _NO_EDGE
        return self._by_folder[place]

    def _find(self, name: str, source: str) -> LinkTarget:
        if ".." in name and posixpath.normpath(f"v/{folder_of(source)}/{name}")[:2] != "v/":
            return LinkTarget("outside-vault", name)
        found = self._lookup.find(name, source)
        if found is None:
            is_file = is_attachment(name) or name.endswith(("/", ".excalidraw"))
            return _NO_EDGE if is_file else LinkTarget("missing", name)
        if not is_note(found.path):
            return _NO_EDGE
        rivals = found.rivals if "/" in name else self._lookup.named(name_of(found.path))
        if "/" in name and rivals:
            # Files that differ only in letter case are told apart by a path spelled exactly.
            exact = [p for p in (found.path, *rivals) if without_md(p) == without_md(name)]
            found, rivals = (found._replace(path=exact[0]), ()) if exact else (found, rivals)
        others = sorted(path for path in rivals if path != found.path and path in self._exported)
        if others:
            return self._settle(LinkTarget("ambiguous", name, (found.path, *others)))
        return self._reached(found.path)

    def _reached(self, path: str) -> LinkTarget:
        return LinkTarget("note" if path in self._exported else "outside-folder", path)

    def _settle(self, target: LinkTarget) -> LinkTarget:
        key = target_key(target.path)
        self.ambiguous.setdefault(key, target)
        pick = self._picks.get(key)
        if pick is None and not self._follows_obsidian:
            return target
        if pick is None or pick.path is None:
            return self._reached(target.candidates[0])
        written = without_md(posixpath.normpath(pick.path.replace("\\", "/")))
        for spell in (str, fold):
            wanted = (spell(written), spell(f"{self._folder}/{written}"))
            for path in target.candidates:
                if spell(without_md(path)) in wanted:
                    return self._reached(path)
        message = f'"{pick.target}" cannot mean {pick.path}. Pick one of: '
        raise RefusedError("bad-pick", message + ", ".join(sorted(target.candidates)) + ".")

    def unused_picks(self) -> list[str]:
        return [pick.target for key, pick in self._picks.items() if key not in self.ambiguous]
