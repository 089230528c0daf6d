"""Moves files, and rewrites every link whose meaning the move would change."""

import posixpath
from functools import partial

from wikiwright.errors import RefusedError
from wikiwright.links.plain_paths import rewrite_plain_paths
from wikiwright.links.rename_anchor import follow_changed_headings
from wikiwright.links.rewrite import LeftNote, Rewrite
from wikiwright.markdown.facts import Link
from wikiwright.markdown.link_edit import retarget
from wikiwright.markdown.splice import Splice
from wikiwright.vault.link_paths import link_path, relative_path
from wikiwright.vault.lookup import Lookup, fold
from wikiwright.vault.paths import (
    folder_of,
    holds_links,
    is_note,
    name_of,
    stem_of,
    why_unusable,
    without_md,
)
from wikiwright.vault.plan import Draft
from wikiwright.vault.vault import Vault


def moves_for(vault: Vault, old: str, new: str) -> dict[str, str]:
    """The files that move when the user renames `old`, a file or a folder, to `new`."""
    files = vault.index.files
    inside = sorted(path for path in files if path.startswith(old + "/"))
    if old not in files and old + ".md" not in files and inside:
        return {path: new.rstrip("/") + path.removeprefix(old) for path in inside}
    source = _existing_file(vault, old)
    if new.endswith("/") or not new or (vault.locate(new).is_dir() and new != without_md(old)):
        new = posixpath.join(new, name_of(source))
    elif "/" not in old and "/" not in new:
        new = posixpath.join(folder_of(source), new)
    extension = posixpath.splitext(source)[1]
    moves = {source: new if new.lower().endswith(extension.lower()) else new + extension}
    layout = vault.layout
    # A summary's name is derived from its source's, so the two move together.
    is_renamed_raw = vault.is_raw(source) and stem_of(source) != stem_of(moves[source])
    if layout and is_renamed_raw and (summary := layout.summary_of(source)) in files:
        moves[summary] = layout.summary_of(moves[source])
    return moves


def _existing_file(vault: Vault, old: str) -> str:
    if exact := next((path for path in (old, old + ".md") if path in vault.index.files), None):
        return exact
    found = vault.index.lookup.find(old, "") if old else None
    if found is None:
        raise RefusedError("no-file", f"{old} is not a file in the vault. Check its name.")
    if found.rivals:
        both = ", ".join((found.path, *found.rivals))
        raise RefusedError("ambiguous-name", f"{old} could be {both}. Give its whole path.")
    return found.path


def rename_files(vault: Vault, moves: dict[str, str]) -> Rewrite:
    index, rewrite, trial = vault.index, Rewrite(vault), Draft(vault)
    after = index.lookup.copy()
    for old, new in moves.items():
        if reason := "it is the present name" if old == new else why_unusable(new):
            raise RefusedError("bad-name", f"Cannot rename {old} to {new}: {reason}.")
        trial.move(old, new)
        after.remove(old)
        after.add(new)
    rewrite.moves = moves
    sources = {source for path in (*moves, *moves.values()) for source in index.linking_to(path)}
    for source in sorted(filter(holds_links, sources & (index.files | vault.buffers.keys()))):
        rewrite.edit_links(source, partial(_relink, vault, after, moves, source))
    follow_changed_headings(rewrite)
    rewrite_plain_paths(rewrite)
    for path in sorted(index.files):
        if reason := index.facts(path).unreadable:
            rewrite.left.setdefault(path, LeftNote(path, reason))
    return rewrite


def _relink(
    vault: Vault, after: Lookup, moves: dict[str, str], source: str, text: str, link: Link
) -> tuple[Splice, ...]:
    before = vault.index.lookup.find(link.path, source) if link.path else None
    if before is None:
        return ()
    target, new_source = moves.get(before.path, before.path), moves.get(source, source)
    style = _style(link, before.path, source) or vault.app.new_link_format
    is_renamed = name_of(target) != name_of(before.path)
    now = after.find(link.path, new_source)
    still_reaches = now and now.path == target and len(now.rivals) <= len(before.rivals)
    has_moved = target != before.path or new_source != source
    # A spelled-out path must stay true for other programs too, where Obsidian would forgive it.
    is_exact = not has_moved or _style(link, target, new_source) == _style(
        link, before.path, source
    )
    if still_reaches and is_exact and not is_renamed:
        return ()
    if link.syntax == "card":
        return retarget(text, link, target)
    extension = is_note(link.path) or not is_note(target)
    path = link_path(after, target, new_source, style, extension=extension)
    if link.path.startswith(("./", "/")) and not path.startswith("."):
        path = (
            link.path.partition("/")[0] + "/" + path if _style(link, before.path, source) else path
        )
    return retarget(text, link, path, keep_shown=not is_renamed and "/" not in link.path)


def _style(link: Link, target: str, source: str) -> str | None:
    """How the link spells out the target's path; None for a bare name or a part of the path."""
    written = fold(without_md(link.path))
    is_bare_name = "/" not in written and link.syntax == "wiki"
    is_relative = written.removeprefix("./") == fold(without_md(relative_path(target, source)))
    is_absolute = written.removeprefix("/") == fold(without_md(target))
    if is_bare_name or not (is_relative or is_absolute):
        return None
    prefers_root = link.syntax in ("wiki", "card") and not written.startswith(".")
    return "absolute" if is_absolute and (prefers_root or not is_relative) else "relative"
