"""Reads a vault's statements, has them judged, and reports what is disputed. Writes nothing."""

from collections.abc import Mapping
from functools import cache

from wikiwright.claims.conflicts import Conflict, best_first
from wikiwright.claims.judges import Judges
from wikiwright.claims.statements import Statement, statements_in
from wikiwright.errors import UnreadableError
from wikiwright.kb.scan.grouping import by_values, candidates_of, fact_of, group_conflicts
from wikiwright.kb.scan.report import ScanResult
from wikiwright.progress import Progress
from wikiwright.vault.layout import PLAIN, is_ledger
from wikiwright.vault.paths import is_conflict_copy
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Ledger, read_ledger
from wikiwright.wiki.pages import page_date
from wikiwright.wiki.wiki import Wiki

_REPORT_EVERY = 200


def scan_vault(
    vault: Vault, settings: Mapping[str, object], progress: Progress, *, use_models: bool = True
) -> ScanResult:
    judges = Judges(progress, settings if use_models else None)
    wiki, unread = Wiki(vault), []
    paths = [path for path in vault.index.notes() if is_scanned(vault, path)]
    by_language: dict[str, list[Statement]] = {}
    for count, path in enumerate(paths):
        if count % _REPORT_EVERY == 0:
            progress.report("Reading statements", count, len(paths))
        try:
            found = statements_in(wiki.page(path))
            by_language.setdefault(wiki.layout.wiki_of(path), []).extend(found)
        except UnreadableError as error:
            unread.append(error.message)
    ledger = read_ledger(vault)
    conflicts = [c for statements in by_language.values() for c in judges.conflicts(statements)]
    groups, dismissed = _undismissed(best_first(conflicts), ledger)
    date_of = cache(lambda path: page_date(vault, path, wiki.page(path).properties))
    candidates = [candidate for group in groups for candidate in candidates_of(group, date_of)]
    return ScanResult(
        sorted(candidates, key=lambda candidate: -candidate.score),
        [fact_of(group, date_of) for group in groups],
        len(paths) - len(unread),
        sum(map(len, by_language.values())),
        dismissed,
        list(dict.fromkeys(judges.names)),
        [*unread, *ledger.faults, *dict.fromkeys(judges.notices)],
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
