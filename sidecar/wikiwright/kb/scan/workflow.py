"""Reads a vault's statements, has them judged, and reports what is disputed. Writes nothing."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial

from wikiwright.claims.conflicts import Conflict
from wikiwright.claims.panel import Panel
from wikiwright.claims.statements import Statement, read_statements
from wikiwright.errors import UnreadableError
from wikiwright.kb.scan.grouping import by_values, candidates_of, fact_of, group_conflicts
from wikiwright.kb.scan.report import ScanResult
from wikiwright.markdown.frontmatter import FrontmatterError, read_properties
from wikiwright.progress import Progress
from wikiwright.vault.layout import PLAIN, is_ledger
from wikiwright.vault.paths import is_conflict_copy
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Ledger, read_ledger
from wikiwright.wiki.pages import page_date

_REPORT_EVERY = 200


def scan_vault(
    vault: Vault, settings: Mapping[str, object], progress: Progress, *, use_models: bool = True
) -> ScanResult:
    panel = Panel(progress, settings if use_models else None)
    paths = [path for path in vault.index.notes() if is_scanned(vault, path)]
    statements: list[Statement] = []
    unread = []
    for count, path in enumerate(paths):
        if count % _REPORT_EVERY == 0:
            progress.report("Reading statements", count, len(paths))
        try:
            statements += read_statements(path, vault.read_listed(path))
        except UnreadableError as error:
            unread.append(error.message)
    ledger = read_ledger(vault)
    groups, dismissed = _undismissed(panel.conflicts(statements), ledger)
    date_of = cache(partial(_page_date, vault))
    candidates = [candidate for group in groups for candidate in candidates_of(group, date_of)]
    return ScanResult(
        sorted(candidates, key=lambda candidate: -candidate.score),
        [fact_of(group, date_of) for group in groups],
        len(paths) - len(unread),
        len(statements),
        dismissed,
        panel.judges,
        [*unread, *ledger.faults, *panel.notices],
    )


def is_scanned(vault: Vault, path: str) -> bool:
    """Sources and their summaries say what others said; indexes and logs only repeat."""
    layout = vault.layout or PLAIN
    if layout.is_gated(path) or path in (layout.index, layout.log) or is_ledger(path):
        return False
    return not vault.is_ignored(path) and not is_conflict_copy(path)


def _undismissed(conflicts: list[Conflict], ledger: Ledger) -> tuple[list[list[Conflict]], int]:
    """One dismissed pair covers every repetition of its two values of that fact."""
    dismissed: set[Conflict] = set()
    count = 0
    for group in group_conflicts(conflicts) if ledger.dismissals else ():
        for same in by_values(group):
            if any(ledger.is_dismissed(conflict.a.text, conflict.b.text) for conflict in same):
                dismissed.update(same)
                count += 1
    return group_conflicts([c for c in conflicts if c not in dismissed]), count


def _page_date(vault: Vault, path: str) -> str:
    with suppress(FrontmatterError, UnreadableError):
        return page_date(vault, path, read_properties(vault.read(path)))
    return page_date(vault, path, {})
