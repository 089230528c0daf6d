"""Moves files, and rewrites every link whose meaning the move would change."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.links.breakage import Aftermath, broken_mentions, broken_symlinks
from wikiwright.links.moves import Moves, OpenQuestionError, moves_for
from wikiwright.links.rename_anchor import follow_changed_headings
from wikiwright.vault.config import CONFIG_FILE
from wikiwright.vault.config_edit import with_knowledge_base
from wikiwright.vault.paths import (
    holds_links,
    moved_path,
    why_unusable,
)
from wikiwright.vault.plain_paths import rewrite_plain_paths
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.relinking import relink
from wikiwright.vault.rewrite import LeftNote, Rewrite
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
            rewrite.edit_links(source, partial(relink, vault, after.lookup, moved, source))
    follow_changed_headings(rewrite)
    rewrite_plain_paths(rewrite, moved, moves.folders)
    for path in sorted({*index.files, *index.refused}):
        if (reason := index.facts(path).unreadable) not in ("", IN_LINKED_FOLDER):
            rewrite.left.setdefault(path, LeftNote(path, reason))
    staying = (LeftNote(path, "it is a symbolic link. Move it by hand.") for path in moves.staying)
    for left in (*broken_mentions(after, moves.folders), *broken_symlinks(after), *staying):
        rewrite.left[left.path] = left
    return rewrite
