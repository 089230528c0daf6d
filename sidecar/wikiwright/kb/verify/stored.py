"""A page's last result, kept in the device's cache until the page or one of its sources changes."""

from typing import TypeVar

import msgspec

from wikiwright import device
from wikiwright.vault.cache import code_version, read_stored, write_stored
from wikiwright.vault.plan import digest
from wikiwright.vault.vault import Vault

Value = TypeVar("Value")


class StoredResult:
    def __init__(self, vault: Vault, kind: str, path: str, state: list[str]) -> None:
        """`state` is all that the result depends on."""
        self._file = device.cache_folder(vault.root) / f"{kind}-{digest(path)[:16]}.verified"
        self._key = digest(
            "\0".join(
                [code_version("kb/verify", "claims", "wiki", "markdown", "text"), path, *state]
            )
        )
        self._is_used = vault.cached

    def read(self, kind: type[Value]) -> tuple[Value | None, bool]:
        """The last result, and whether it still holds."""
        stored = read_stored(self._file, tuple[str, msgspec.Raw]) if self._is_used else None
        try:
            return (
                (msgspec.msgpack.decode(stored[1], type=kind), stored[0] == self._key)
                if stored
                else (None, False)
            )
        except msgspec.DecodeError:  # Another version of the program wrote it.
            return None, False

    def write(self, value: object) -> None:
        if self._is_used:
            write_stored(self._file, (self._key, value))
