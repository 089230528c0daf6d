"""In a memory vault: orphan nodes, bad frontmatter and registry entries that lead nowhere."""

from collections.abc import Iterable

from wikiwright.memory.location import REGISTRY
from wikiwright.vault.findings import Finding
from wikiwright.vault.paths import is_note
from wikiwright.vault.vault import Vault


def covers(vault: Vault, path: str) -> bool:
    return REGISTRY in vault.index.files and (path == REGISTRY or is_note(path))


def other_files(vault: Vault) -> Iterable[str]:
    return [REGISTRY] if REGISTRY in vault.index.files else []


def depends_on(vault: Vault, path: str) -> bool:
    return path == REGISTRY


def outdated_by(vault: Vault, changed: set[str], renamed: bool) -> Iterable[str] | None:
    return None if REGISTRY in changed or (renamed and REGISTRY in vault.index.files) else ()


def inspect(vault: Vault, path: str, text: str) -> Iterable[Finding]:
    from wikiwright.memory.diagnose import diagnose_node, diagnose_registry

    return diagnose_registry(vault, text) if path == REGISTRY else diagnose_node(vault, path, text)
