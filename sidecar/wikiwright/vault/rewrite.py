"""The result of a rename, which an editor can apply to its buffers or a door can make a plan of."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable

from msgspec import Struct

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.facts import Link
from wikiwright.markdown.scan import scan_file
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.vault.plan import Draft
from wikiwright.vault.transaction import StalePlanError
from wikiwright.vault.vault import Vault


class LeftNote(Struct, frozen=True):
    """A file whose links could not be rewritten."""

    path: str
    why: str

    def __str__(self) -> str:
        return f"{self.path}: {self.why}"


class Rewrite:
    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self.moves: dict[str, str] = {}
        """Files and whole folders, each with its new path."""
        self.texts: dict[str, str] = {}
        self.splices: dict[str, list[Splice]] = {}
        self.left: dict[str, LeftNote] = {}
        self.links = 0

    def text(self, path: str) -> str | None:
        if path not in self.texts and path not in self.left:
            try:
                self.texts[path] = self.vault.read(path)
            except UnreadableError as error:
                self.left[path] = LeftNote(path, error.reason)
        return self.texts.get(path)

    def edit_links(self, path: str, edit: Callable[[str, Link], Iterable[Splice]]) -> None:
        """Offer each link of a file for editing. They are scanned from the text that is edited."""
        text = None if (self.vault.root / path).is_symlink() else self.text(path)
        for link in scan_file(path, text).links if text else ():
            if splices := list(edit(self.texts[path], link)):
                self.add(path, splices)

    def add(self, path: str, splices: list[Splice]) -> None:
        """Count one more rewritten link, unless its span is already rewritten."""
        if self.vault.is_raw(path):
            self.left[path] = LeftNote(path, "raw sources are never edited")
            return
        planned = self.splices.setdefault(path, [])
        if not any(_overlaps(planned, splice) for splice in splices):
            for splice in splices:
                insort(planned, splice)
            self.links += 1

    def edited(self, path: str) -> str:
        """The new text, once it is seen to hold all its links still."""
        text = apply_splices(self.texts[path], self.splices[path])
        if len(scan_file(path, text).links) < len(scan_file(path, self.texts[path]).links):
            message = (
                f"The new name would break a link or the properties in {path}. Choose another."
            )
            raise RefusedError("bad-name", message)
        return text

    def draft(self) -> Draft:
        draft = Draft(self.vault)
        for path in self.splices:
            if draft.read(path) != self.texts[path]:
                raise StalePlanError([path])
            draft.write(path, self.edited(path))
        for path, to in self.moves.items():
            draft.move(path, to)
        return draft


def _overlaps(planned: list[Splice], new: Splice) -> bool:
    at = bisect_left(planned, new)
    return any(
        new.start < old.end and old.start < new.end for old in planned[max(at - 1, 0) : at + 1]
    )
