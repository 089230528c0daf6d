"""Takes back a plan that did not finish. Safe to interrupt and to run again."""

import os
from contextlib import suppress
from pathlib import Path

from wikiwright import device
from wikiwright.errors import RefusedError
from wikiwright.vault import disk
from wikiwright.vault.journal import Body, DamagedRecordError, Journal, number_of, read_body
from wikiwright.vault.paths import locate
from wikiwright.vault.plan import Edit, Move, digest, file_digest


def temporary_for(file: Path, record: Path, step: int) -> Path:
    """Beside the file, so that replacing it is atomic; hidden, so that Obsidian ignores it."""
    return file.with_name(f".wikiwright-{number_of(record)}-{step}.tmp")


def settle_unfinished(root: Path, journal: Journal) -> list[str]:
    """Roll back whatever a crash left. The caller holds the lock. Returns what to tell the user."""
    notices = []
    for partial in journal.files(".partial"):
        partial.unlink()
    for record in reversed(journal.files(".pending")):
        try:
            body = read_body(record)
        except DamagedRecordError:
            notices.append(_set_aside(root, journal, record))
            continue
        kept = roll_back(root, journal, record, body, len(body.plan.edits))
        notices += [f"'{body.plan.title}' was interrupted and has been rolled back.", *kept]
    return notices


def roll_back(root: Path, journal: Journal, record: Path, body: Body, edits_made: int) -> list[str]:
    """Returns a notice for each file that someone else has edited since, which is kept."""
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
    for folder in {(root / path).parent for path in body.plan.paths()}:
        disk.sync_folder(folder)
    record.unlink()
    disk.sync_folder(journal.folder)
    return notices


def remove_empty_folders(root: Path, folders: tuple[str, ...]) -> None:
    for folder in reversed(folders):
        with suppress(OSError, RefusedError):
            locate(root, folder).rmdir()


def _move_back(root: Path, move: Move) -> str:
    source, target = locate(root, move.path), locate(root, move.to)
    source, target = source.with_name(Path(move.path).name), target.with_name(Path(move.to).name)
    if os.path.lexists(disk.halfway(source)) and not os.path.lexists(source):
        disk.replace(disk.halfway(source), source)
    if not disk.has_exact_name(target):
        return ""
    if disk.has_exact_name(source):
        return f"Both {move.path} and {move.to} exist and were kept. Compare them."
    source.parent.mkdir(parents=True, exist_ok=True)
    disk.move(target, source)
    return ""


def _restore(file: Path, temporary: Path, edit: Edit, mode: int | None) -> bool:
    """False where the file holds neither the old bytes nor the plan's."""
    before, after = (None if data is None else digest(data) for data in (edit.before, edit.after))
    found = file_digest(file)
    if found == before:
        return True
    if found != after:
        return False
    if edit.before is None:
        disk.remove(file)
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        disk.write_new(temporary, edit.before, mode, like=file)
        disk.replace(temporary, file)
    return True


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
