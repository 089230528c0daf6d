"""Clew's relation markers: `[[Algebra]]::requires` and the `mapmind_relations` property."""

from collections.abc import Iterable

from wikiwright.vault.completions import Completion
from wikiwright.vault.findings import Finding
from wikiwright.vault.paths import is_note
from wikiwright.vault.vault import Vault


def covers(vault: Vault, path: str) -> bool:
    facts = vault.index.facts(path)
    is_marked = "mapmind_relations" in facts.keys or "mapmind_edges" in facts.keys
    for link in facts.links:
        if link.marker is not None:
            is_marked = True
    return is_marked and is_note(path) and vault.is_reported(path)


def inspect(vault: Vault, path: str, text: str) -> Iterable[Finding]:
    from wikiwright.clew.diagnose import marker_findings

    return marker_findings(text, vault.index.facts(path).links)


def complete(line_before_cursor: str) -> list[Completion]:
    if "::" not in line_before_cursor:
        return []
    from wikiwright.clew.diagnose import complete_relation

    return complete_relation(line_before_cursor)
