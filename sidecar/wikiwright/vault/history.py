"""The applied plans, and the plan that takes one back."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from wikiwright.errors import RefusedError
from wikiwright.vault.journal import DamagedRecordError, Journal, number_of, read_body, read_header
from wikiwright.vault.plan import Plan, files_in
from wikiwright.vault.transaction import Undoing, stale_paths


class Change(Struct, frozen=True):
    id: int
    title: str
    time: str
    paths: tuple[str, ...]
    undone: bool


def read_history(root: Path) -> list[Change]:
    """Newest first. An undo is not listed itself: it marks the change that it took back."""
    changes: list[Change] = []
    undone: set[int] = set()
    for file in reversed(Journal(root).files(".done")):
        try:
            header = read_header(file)
        except DamagedRecordError:
            changes.append(Change(number_of(file), "(damaged record)", "", (), undone=False))
            continue
        except FileNotFoundError:
            continue
        if header.undoes is None:
            is_undone = header.id in undone
            changes.append(Change(header.id, header.title, header.time, header.paths, is_undone))
        else:
            undone.add(header.undoes)
    return changes


def plan_undo(root: Path, change_id: int | None = None) -> tuple[Change, Plan, Undoing]:
    """Take back one change, by default the last that still stands and is no installation."""
    standing = (change for change in read_history(root) if not change.undone)
    if change_id is None:
        standing = (change for change in standing if not _is_installation(change))
    change = next((change for change in standing if change_id in (None, change.id)), None)
    if change is None:
        which = "nothing" if change_id is None else f"no change {change_id}"
        raise RefusedError("nothing-to-undo", f"There is {which} to undo on this device.")
    body = read_body(Journal(root).folder / f"{change.id:08}.done")
    plan = body.plan.inverse(f"Undo: {change.title}")
    # A folder goes back whole, with whatever has been put into it since.
    moves = (m if m.files is None else replace(m, files=files_in(root, m.path)) for m in plan.moves)
    plan = replace(plan, moves=tuple(moves))
    if edited := stale_paths(root, plan):
        raise RefusedError(
            "edited-since",
            f"Cannot undo '{change.title}': {', '.join(edited)} changed since. Nothing was "
            "written. Revert that edit first, or make the change by hand.",
        )
    return change, plan, Undoing(change.id, body)


def _is_installation(change: Change) -> bool:
    return bool(change.paths) and all(
        "/plugins/wikiwright/" in path or path.endswith("/community-plugins.json")
        for path in change.paths
    )
