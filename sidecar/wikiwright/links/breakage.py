"""What moving or deleting files would break and no rewrite fixes. It is named before the plan."""

import os
import posixpath
from collections.abc import Iterable, Iterator

from wikiwright.errors import UnreadableError
from wikiwright.markdown.mentions import html_paths, query_strings, quoted_names
from wikiwright.markdown.note import Note
from wikiwright.text.names import fold
from wikiwright.vault.lookup import Lookup
from wikiwright.vault.paths import folder_of, is_note, moved_path
from wikiwright.vault.plan import Plan
from wikiwright.vault.rewrite import LeftNote
from wikiwright.vault.vault import Vault


class Aftermath:
    """The vault's names once files and folders have moved."""

    def __init__(self, vault: Vault, steps: dict[str, str], deleted: Iterable[str] = ()) -> None:
        self.vault, self.steps = vault, steps
        self.lookup = Lookup(moved_path(path, steps) for path in vault.index.files - {*deleted})

    def breaks(self, written: str, source: str) -> bool:
        """Whether a name that reaches a file now would no longer reach it."""
        before = self.vault.index.lookup.find(written, source) if written else None
        after = before and self.lookup.find(written, moved_path(source, self.steps))
        return bool(before and (after and after.path) != moved_path(before.path, self.steps))


def broken_mentions(after: Aftermath, folders: Iterable[str]) -> Iterator[LeftNote]:
    """`folders` are those that go."""
    vault, gone = after.vault, {fold(folder): "" for folder in folders}
    for path in sorted(vault.index.files):
        is_base = path.lower().endswith(".base")
        try:
            text = vault.read_listed(path) if is_base or is_note(path) else ""
        except UnreadableError:
            continue
        note = Note(path, text)
        shown = [name for name in html_paths(note) if after.breaks(name, path)]
        asked = [
            name
            for name in (quoted_names(text) if is_base else query_strings(note))
            if after.breaks(name, path) or moved_path(fold(name), gone) != fold(name)
        ]
        if shown or asked:
            where = "its HTML" if shown else "a filter or query in it"
            yield LeftNote(path, f"{where} names {_listed(shown or asked)}. Change that by hand.")


def broken_symlinks(after: Aftermath) -> Iterator[LeftNote]:
    root = after.vault.root
    for link, real in sorted(after.vault.index.links.items()):
        written, moved = os.readlink(root / link), moved_path(link, after.steps)
        old, new = (
            posixpath.normpath(posixpath.join(root.as_posix(), folder_of(place), written))
            for place in (link, moved)
        )
        wanted = f"{root.as_posix()}/{moved_path(real, after.steps)}" if real else old
        if new != wanted and (new != old or moved_path(real, after.steps) != real):
            yield LeftNote(link, "it is a symbolic link that would lead nowhere. Make it again.")


def broken_by_undo(vault: Vault, plan: Plan) -> list[LeftNote]:
    """Links written since a change, to the files that it made or moved."""
    deleted = [edit.path for edit in plan.edits if edit.after is None]
    if not deleted and not plan.moves:
        return []
    after = Aftermath(vault, {move.path: move.to for move in plan.moves}, deleted)
    sources = vault.index.linking_to_any([*deleted, *plan.moved().keys(), *plan.moved().values()])
    left = []
    for path in sorted(sources - {edit.path for edit in plan.edits}):
        links = vault.index.facts(path).links
        if lost := [link.path for link in links if after.breaks(link.path, path)]:
            left.append(LeftNote(path, f"its link to {_listed(lost)} would break."))
    return left


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return ", ".join(f'"{name}"' for name in names[:3]) + more
