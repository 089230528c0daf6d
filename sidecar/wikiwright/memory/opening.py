"""Opens the memory vault, which does not exist until the first enrolment is applied."""

import os
from pathlib import Path

from wikiwright.vault.config import Config
from wikiwright.vault.vault import Vault


class _FutureVault(Vault):
    """An empty vault at a folder that is not there. Applying a plan creates the folder."""

    def __init__(self, root: Path) -> None:
        super().__init__(root.anchor, config=Config())
        self.root = root
        self.load_settings()


def open_memory(root: str) -> Vault:
    return Vault(root) if os.path.lexists(root) else _FutureVault(Path(root))
