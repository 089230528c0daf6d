"""The two vaults that a server works on: the project's, and the memory vault."""

import threading
from pathlib import Path
from typing import Any

from wikiwright.api.operations.ask import always_allows_sources
from wikiwright.api.operations.memory import MEMORY_SETTING
from wikiwright.api.session import Session, ShownPlans
from wikiwright.api.table import Needs, Operation
from wikiwright.mcp.gate import ServedVault, call_behind_gate, closed_sources
from wikiwright.memory.opening import open_memory
from wikiwright.progress import Progress
from wikiwright.vault.config import Config
from wikiwright.vault.recovery import recover
from wikiwright.vault.vault import Vault


class ServedVaults:
    """Opens each vault on first use, so that a fault in one leaves the other's tools working."""

    def __init__(self, root: Path, memory: Path) -> None:
        self.root, self.memory = root, memory
        self._vaults: dict[Path, ServedVault] = {}
        self._shown_plans, self._lock = ShownPlans(), threading.Lock()

    def run(
        self,
        root: Path,
        operation: Operation,
        arguments: dict[str, Any],
        progress: Progress,
        *,
        is_gate_open: bool,
    ) -> Any:
        """One call at a time, each on the disk as it is now."""
        needs = operation.needs or Needs()
        with self._lock:
            if operation.effect == "plan":
                recover(root)
            vault = None if needs.vault == "none" else self._open(root)
            session = Session(
                vault or Vault(root.anchor, config=Config()),
                shelf=self._shown_plans,
                progress=progress,
                settings={MEMORY_SETTING: str(self.memory)},
            )
            if needs.sources == "parameter" and arguments.get("sources") is None:
                is_gate_open = always_allows_sources(session)
            if is_gate_open:
                return operation.call(session, arguments)
            return call_behind_gate(session, operation, arguments)

    def closed_sources(self, root: Path, needs: Needs, arguments: dict[str, Any]) -> list[str]:
        with self._lock:
            vault = self._open(root)
            if isinstance(vault, ServedVault):
                return closed_sources(vault, needs, arguments)
            return []

    def _open(self, root: Path) -> Vault:
        if root in self._vaults:
            self._vaults[root].refresh()
        elif root == self.memory and not root.exists():
            return open_memory(str(root))
        else:
            self._vaults[root] = ServedVault(root)
        return self._vaults[root]
