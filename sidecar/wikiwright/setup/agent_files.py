"""Where Claude Code keeps its settings, and how several of those files are changed as one."""

import os
from contextlib import suppress
from pathlib import Path

from wikiwright.errors import RefusedError, WikiwrightError
from wikiwright.vault import disk
from wikiwright.vault.plan import Plan
from wikiwright.vault.reading import read_bytes

_RELOCATED = "CLAUDE_CONFIG_DIR"


def config_folder() -> Path:
    return Path(os.environ.get(_RELOCATED) or "~/.claude").expanduser().absolute()


def servers_file() -> Path:
    """Servers for all projects are not in `settings.json`, but in this file."""
    return (config_folder() if os.environ.get(_RELOCATED) else Path.home()) / ".claude.json"


def read_if_present(file: Path) -> bytes | None:
    if file.is_file():
        return file.read_bytes()  # `.claude.json` can outgrow the limit on notes.
    return read_bytes(file, str(file)) if os.path.lexists(file) else None


def apply_outside(plan: Plan) -> None:
    """Write a plan whose paths are absolute. If one file fails, the others are put back."""
    written = []
    try:
        for edit in plan.edits:
            if read_if_present(Path(edit.path)) != edit.before:
                message = f"{edit.path} changed since the preview. Nothing was written; try again."
                raise RefusedError("stale-plan", message)
            if edit.before is not None and not os.access(edit.path, os.W_OK):
                message = f"{edit.path} is read-only. Nothing was written; make it writable first."
                raise RefusedError("read-only", message)
            _store(Path(edit.path), edit.after)
            written.append(edit)
    except (OSError, WikiwrightError, KeyboardInterrupt):
        for edit in written:
            _store(Path(edit.path), edit.before)
        raise


def _store(file: Path, data: bytes | None) -> None:
    if data is None:
        file.unlink()
        for folder in (config_folder() / "commands", config_folder()):
            with suppress(OSError):
                folder.rmdir()
        return
    is_new = not file.exists()
    file.parent.mkdir(parents=True, exist_ok=True)
    disk.write_atomically(file, data)
    if is_new and file == servers_file():
        file.chmod(0o600)  # The client keeps account details there too.
