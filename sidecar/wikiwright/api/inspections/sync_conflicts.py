"""`sync-conflict`: a copy that a sync client made. Other workflows pass over it, so it is told."""

from collections.abc import Iterable

from wikiwright.vault.findings import Finding
from wikiwright.vault.paths import is_conflict_copy
from wikiwright.vault.vault import Vault


def covers(vault: Vault, path: str) -> bool:
    return is_conflict_copy(path) and not vault.is_raw(path)


def inspect(vault: Vault, path: str, text: str) -> Iterable[Finding]:
    message = "This is a sync client's conflict copy. Merge it into the original and delete it."
    return [Finding("sync-conflict", 0, 0, message, severity="information")]
