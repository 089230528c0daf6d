"""Takes back a plan that did not finish. Safe to interrupt and to run again."""

import os
from contextlib import suppress
from pathlib import Path

from wikiwright import device
from wikiwright.errors import RefusedError
from wikiwright.vault import disk, marker
from wikiwright.vault.journal import Body, DamagedRecordError, Journal, number_of, read_body
from wikiwright.vault.paths import locate
from wikiwright.vault.plan import Edit, Move, digest, file_digest
from wikiwright.vault.spelling import is_same_name


def temporary_for(file: Path, record: Path, step: int) -> Path:
    """Beside the file, so that replacing it is atomic; hidden, so that Obsidian ignores it."""
    return file.with_name(f".wikiwright-{number_of(record)}-{step}.tmp")


def settle_unfinished(root: Path, journal: Journal) -> list[str]:
    """Roll back whatever a crash left. The caller holds the lock. Returns what to tell the user."""
    notices = []
    for partial in journal.files(".partial"):
        partial.unlink()
    elsewhere = marker.record_elsewhere(root)
    for record in reversed([*journal.files(".pending"), *([elsewhere.file] if elsewhere else [])]):
        try:
            body = read_body(record)
        except DamagedRecordError:
            notices.append(_set_aside(root, journal, record))
            continue
        # A copy of the vault leaves the record for the original.
        is_needed = elsewhere is not None and record == elsewhere.file and elsewhere.is_needed
        kept = roll_back(root, journal, record, body, len(body.plan.edits), keep_record=is_needed)
        notices += [f"'{body.plan.title}' was interrupted and has been rolled back.", *kept]
    if marker.is_ours(root):
        marker.remove(root)
    return notices


def roll_back(
    root: Path,
    journal: Journal,
    record: Path,
    body: Body,
    edits_made: int,
    *,
    keep_record: bool = False,
) -> list[str]:
    """Returns a notice for each file that someone else has edited since, which is kept."""
    for folder in body.plan.emptied:
        locate(root, folder).mkdir(parents=True, exist_ok=True)
    notices = [notice for move in reversed(body.plan.moves) if (notice := _move_back(root, move))]
    for step, edit in enumerate(body.plan.edits):
        try:
            file = locate(root, edit.path)
        except RefusedError as error:
            notices.append(f"{error.message} It was left alone.")
            continue
        temporary = temporary_for(file, record, step)
        with suppress(FileNotFoundError, NotADirectoryError):
            if os.path.lexists(temporary):
                temporary.unlink()
        if step < edits_made and not _restore(file, temporary, edit, body.modes.get(edit.path)):
            notices.append(_keep_both(journal, record, edit))
    remove_empty_folders(root, body.new_folders)
    sync_folders(root, body)
    marker.remove(root)
    if not keep_record:
        record.unlink()
        disk.sync_folder(record.parent)
    return notices


def sync_folders(root: Path, body: Body) -> None:
    plan = body.plan
    paths = [edit.path for edit in plan.edits] + [p for m in plan.moves for p in (m.path, m.to)]
    for folder in {(root / path).parent for path in (*paths, *body.new_folders, *plan.emptied)}:
        disk.sync_folder(folder)


def remove_empty_folders(root: Path, folders: tuple[str, ...]) -> None:
    for folder in reversed(folders):
        with suppress(OSError, RefusedError):
            locate(root, folder).rmdir()


def _move_back(root: Path, move: Move) -> str:
    source, target = locate(root, move.path), locate(root, move.to)
    source, target = source.with_name(Path(move.path).name), target.with_name(Path(move.to).name)
    if os.path.lexists(disk.halfway(source)) and not os.path.lexists(source):
        disk.replace(disk.halfway(source), source)
    exists = disk.has_exact_name if is_same_name(move.path, move.to) else os.path.lexists
    if not exists(target):
        return ""
    if exists(source):
        return f"Both {move.path} and {move.to} exist and were kept. Compare them."
    source.parent.mkdir(parents=True, exist_ok=True)
    disk.move(target, source)
    return ""


def _restore(file: Path, temporary: Path, edit: Edit, mode: int | None) -> bool:
    """False where the file holds something other than the old bytes and the plan's."""
    before, after = (None if data is None else digest(data) for data in (edit.before, edit.after))
    found = file_digest(file)
    if found == before:
        return True
    if found != after and not _is_half_written(file, edit):
        return False
    if edit.before is None:
        disk.remove(file)
    elif disk.can_overwrite(file):
        disk.overwrite(file, edit.before)
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        disk.write_new(temporary, edit.before, mode, like=file)
        disk.replace(temporary, file)
    return True


def _is_half_written(file: Path, edit: Edit) -> bool:
    if edit.before is None or edit.after is None or not os.path.isfile(file):
        return False
    return disk.is_half_written(file.read_bytes(), edit.before, edit.after)


def _keep_both(journal: Journal, record: Path, edit: Edit) -> str:
    other, which = (edit.after, "planned") if edit.before is None else (edit.before, "earlier")
    folder = journal.state / "kept" / f"{number_of(record)}-{digest(other or b'')[:8]}"
    saved = device.make_private(folder) / Path(edit.path).name
    saved.write_bytes(other or b"")
    return f"{edit.path} was changed since and is kept as it is. Its {which} version is {saved}."


def _set_aside(root: Path, journal: Journal, record: Path) -> str:
    for folder, _, names in os.walk(root):
        for name in names:
            if name.startswith(f".wikiwright-{number_of(record)}-") and name.endswith(".tmp"):
                os.unlink(os.path.join(folder, name))
    damaged = journal.mark(record, ".damaged")
    return (
        f"A change was interrupted and its journal record, {damaged}, is damaged, so it could not "
        "be rolled back. No note was touched now; look over the most recently changed ones."
    )
