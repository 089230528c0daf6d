"""The two vaults that a server works on: the project's, and the memory vault."""

import threading
from pathlib import Path
from typing import Any

from wikiwright.api.operations.memory import MEMORY_SETTING
from wikiwright.api.session import Session, Shelf
from wikiwright.api.table import Operation
from wikiwright.memory.opening import open_memory
from wikiwright.progress import Progress
from wikiwright.vault.config import Config
from wikiwright.vault.recovery import recover
from wikiwright.vault.vault import Vault


class Workspace:
    """Opens each vault on first use, so that a fault in one leaves the other's tools working."""

    def __init__(self, root: Path, memory: Path) -> None:
        self.root, self._memory = root, memory
        self._vaults: dict[Path, Vault] = {}
        self._shelf, self._lock = Shelf(), threading.Lock()

    def run(
        self,
        operation: Operation,
        arguments: dict[str, Any],
        progress: Progress,
        *,
        in_memory: bool,
    ) -> Any:
        """One call at a time, each on the disk as it is now."""
        root = self._memory if in_memory or operation.name.startswith("memory") else self.root
        with self._lock:
            if operation.effect == "plan":
                recover(root)
            # A plan knows its own vault.
            vault = (
                Vault(root.anchor, config=Config())
                if operation.name == "apply"
                else self._open(root)
            )
            settings = {MEMORY_SETTING: str(self._memory)}
            session = Session(vault, shelf=self._shelf, progress=progress, settings=settings)
            return operation.call(session, arguments)

    def _open(self, root: Path) -> Vault:
        if root in self._vaults:
            self._vaults[root].refresh()
        else:
            self._vaults[root] = open_memory(str(root)) if root == self._memory else Vault(root)
        return self._vaults[root]
