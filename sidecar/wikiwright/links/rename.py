"""Moves files, and rewrites every link whose meaning the move would change."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.links.breakage import Aftermath, broken_mentions, broken_symlinks
from wikiwright.links.moves import Moves, OpenQuestionError, moves_for
from wikiwright.links.plain_paths import rewrite_plain_paths
from wikiwright.links.rename_anchor import follow_changed_headings
from wikiwright.links.rewrite import LeftNote, Rewrite
from wikiwright.markdown.facts import Link
from wikiwright.markdown.link_edit import retarget
from wikiwright.markdown.splice import Splice
from wikiwright.text.names import fold
from wikiwright.vault.config import CONFIG_FILE
from wikiwright.vault.config_edit import with_knowledge_base
from wikiwright.vault.link_paths import link_path, relative_path
from wikiwright.vault.lookup import Lookup
from wikiwright.vault.paths import (
    holds_links,
    is_note,
    moved_path,
    name_of,
    why_unusable,
    without_md,
)
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import IN_LINKED_FOLDER


class Moved(Struct, frozen=True):
    old: str
    new: str


class RenameReport(Struct, frozen=True):
    moved: list[Moved]
    links: int
    left: list[LeftNote]


def plan_rename(
    vault: Vault, old: str, new: str, answers: Mapping[str, str]
) -> Proposal[RenameReport]:
    try:
        moves = moves_for(vault, old, new, answers)
    except OpenQuestionError as error:
        return Proposal(questions=(error.question,))
    rewrite = rename_files(vault, moves)
    draft = rewrite.draft()
    for folder in moves.emptied:
        draft.remove_emptied(folder)
    if moves.settings:
        settings = draft.read(CONFIG_FILE) if draft.exists(CONFIG_FILE) else None
        draft.write(CONFIG_FILE, with_knowledge_base(settings, moves.settings))
    plan, left = draft.plan(f"Rename {old.rstrip('/')} to {new}"), list(rewrite.left.values())
    report = RenameReport([Moved(*pair) for pair in plan.moved().items()], rewrite.links, left)
    return Proposal(plan=plan, report=report, warnings=tuple(map(str, left)))


def rename_files(vault: Vault, moves: Moves) -> Rewrite:
    index, rewrite, trial = vault.index, Rewrite(vault), Draft(vault)
    for old, new in (moves.folders | moves.steps).items():
        # What is inside a folder keeps the names that it has.
        is_named = old in moves.folders or moved_path(old, moves.folders) == old
        if reason := "it is the present name" if old == new else is_named and why_unusable(new):
            raise RefusedError("bad-name", f"Cannot rename {old} to {new}: {reason}.")
    for old, new in moves.steps.items():
        trial.move(old, new)
    rewrite.moves, after = moves.steps, Aftermath(vault, moves.steps)
    moved = {path: to for path in index.files if (to := moved_path(path, moves.steps)) != path}
    sources = index.linking_to_any([*moved, *moved.values()])
    for source in sorted(filter(holds_links, sources & (index.files | vault.buffers.keys()))):
        if source not in index.refused:
            rewrite.edit_links(source, partial(_relink, vault, after.lookup, moved, source))
    follow_changed_headings(rewrite)
    rewrite_plain_paths(rewrite, moved, moves.folders)
    for path in sorted({*index.files, *index.refused}):
        if (reason := index.facts(path).unreadable) not in ("", IN_LINKED_FOLDER):
            rewrite.left.setdefault(path, LeftNote(path, reason))
    staying = (LeftNote(path, "it is a symbolic link. Move it by hand.") for path in moves.staying)
    for left in (*broken_mentions(after, moves.folders), *broken_symlinks(after), *staying):
        rewrite.left[left.path] = left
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
