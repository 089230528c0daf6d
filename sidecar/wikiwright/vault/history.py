"""The applied plans, and the plan that takes one back."""

from pathlib import Path

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.vault.journal import DamagedRecordError, Journal, number_of, read_body, read_header
from wikiwright.vault.plan import Plan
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
    """Take back one change, by default the last that still stands."""
    standing = (change for change in read_history(root) if not change.undone)
    change = next((change for change in standing if change_id in (None, change.id)), None)
    if change is None:
        which = "nothing" if change_id is None else f"no change {change_id}"
        raise RefusedError("nothing-to-undo", f"There is {which} to undo on this device.")
    body = read_body(Journal(root).folder / f"{change.id:08}.done")
    plan = body.plan.inverse(f"Undo: {change.title}")
    if edited := stale_paths(root, plan):
        raise RefusedError(
            "edited-since",
            f"Cannot undo '{change.title}': {', '.join(edited)} changed since. Nothing was "
            "written. Revert that edit first, or make the change by hand.",
        )
    return change, plan, Undoing(change.id, body)
