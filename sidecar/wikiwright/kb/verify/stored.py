"""A page's last result, kept in the device's cache until the page or one of its sources changes."""

from typing import TypeVar

import msgspec

from wikiwright.kb.verify.cited import CitedSources
from wikiwright.store.folder import code_version
from wikiwright.vault.plan import digest
from wikiwright.vault.state import read_state, write_state
from wikiwright.vault.vault import Vault

Value = TypeVar("Value")


class _CacheEntry(msgspec.Struct, array_like=True):
    key: str
    value: msgspec.Raw
    followed: list[str] = []


class StoredResult:
    def __init__(self, vault: Vault, kind: str, cited: CitedSources, state: list[str]) -> None:
        """`state` is all that the result depends on, the sources aside."""
        self._cited, self._state, self._is_used = cited, [cited.page.path, *state], vault.cached
        self._place = vault.root, f"{kind}/{digest(cited.page.path)[:16]}"

    def _key(self) -> str:
        code = code_version()
        return digest("\0".join([code, *self._state, *self._cited.state]))

    def read(self, kind: type[Value]) -> tuple[Value | None, bool]:
        """The last result, and whether it still holds."""
        stored = read_state(*self._place, _CacheEntry) if self._is_used else None
        if stored is None:
            return None, False
        try:
            value = msgspec.json.decode(stored.value, type=kind)
        except msgspec.DecodeError:  # Another version of the program wrote it.
            return None, False
        self._cited.followed.update(stored.followed)
        return value, stored.key == self._key()

    def write(self, value: object) -> None:
        if self._is_used:
            write_state(*self._place, (self._key(), value, sorted(self._cited.followed)))
