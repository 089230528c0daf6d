"""What a closed source gate means: gated files cannot be read, and no plan may open one."""

from collections.abc import Collection
from contextlib import suppress

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.vault.config import CONFIG_FILE, parse_config
from wikiwright.vault.layout import BEHIND_GATE, PLAIN, Layout
from wikiwright.vault.layout_detection import detect_layout
from wikiwright.vault.paths import is_note
from wikiwright.vault.plan import Plan
from wikiwright.vault.reading import decode
from wikiwright.vault.vault import Vault


class SealedVault(Vault):
    """A copy of a vault in which gated files have a name and no content.

    To a workflow they are unreadable, not empty, so it concludes nothing from them. `read_bytes`
    still gives their bytes, so that a draft can edit them.
    """

    def __init__(self, vault: Vault, opened: Collection[str] = ()) -> None:
        """`opened` are gated files that can be read all the same."""
        vault.index.load()
        vars(self).update(vars(vault.copy(with_buffers=False)))
        self._opened = opened
        self._seal()

    def _is_sealed(self, path: str) -> bool:
        return path not in self._opened and self.is_behind_gate(path)

    def _seal(self) -> None:
        self.index.refuse(filter(self._is_sealed, self.index.files), BEHIND_GATE)

    def refresh(self) -> None:
        super().refresh()
        self._seal()

    def read(self, path: str) -> str:
        if self._is_sealed(path):
            raise UnreadableError(path, BEHIND_GATE)
        return super().read(path)


def files_after(vault: Vault, plan: Plan) -> dict[str, bytes | None]:
    """What a plan leaves at each of its paths. A moved file that is no readable note is empty."""
    files = {edit.path: edit.after for edit in plan.edits}
    for path, to in plan.moved().items():
        files[path], files[to] = None, files.get(path, b"")
        with suppress(UnreadableError):
            if is_note(path) and not files[to]:
                files[to] = vault.read_bytes(path)
    return files


def refuse_crossing(vault: Vault, plan: Plan) -> None:
    """Refuses a plan that moves a file across the gate, or after which the gate covers less."""
    if (before := vault.layout or vault.likely_layout) is None:
        return
    files, moved = files_after(vault, plan), plan.moved()
    after = _layout_with(vault, files)
    for path, to in moved.items():
        if vault.is_behind_gate(path) != after.is_gated(to):
            raise crossing_error(f"would take {path} across the source gate")
    for path in sorted(filter(before.is_gated, vault.index.files - moved.keys())):
        if not after.is_gated(path) and files.get(path, b"") is not None:
            raise crossing_error(f"would change the layout, and so open {path}")


def crossing_error(effect: str) -> RefusedError:
    message = f"This change {effect}. Only the user can do that: ask them to make it themselves."
    return RefusedError("gate-closed", message)


def _layout_with(vault: Vault, files: dict[str, bytes | None]) -> Layout:
    config = vault.config
    if CONFIG_FILE in files:
        config, _ = parse_config(decode(files[CONFIG_FILE] or b"", CONFIG_FILE))
    return detect_layout(vault.root, config.knowledge_base, files) or PLAIN
