"""Finds values that were corrected once and have been written again."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.claims.corrections.change import ValueChange, change_between, words_of
from wikiwright.claims.corrections.finder import Occurrence, find_statements
from wikiwright.claims.corrections.subject import Subject
from wikiwright.claims.corrections.ticks import Wording, why_another_fact, wording_of
from wikiwright.vault.findings import Finding, Fix
from wikiwright.vault.layout import LEDGER
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Correction, read_ledger, statement_key

CODE = "kb-corrected-value"


class _Watched(NamedTuple):
    correction: Correction
    change: ValueChange
    subject: Subject | None


_read: dict[str, tuple[object, list[_Watched]]] = {}


def find_relapses(vault: Vault, path: str, text: str) -> Iterator[Finding]:
    """The statements that repeat a corrected wording about its subject, less those kept."""
    lowered, taken = f"{path}\n{text}".lower(), set[int]()
    for correction, change, subject in reversed(_in_force(vault)):
        if not change.may_be_in(lowered) or (subject and not subject.may_be_in(lowered)):
            continue
        kept = set(map(statement_key, correction.kept))
        for found in find_statements(change, path, text):
            splice = found.splice
            written = found.sentence, text[found.near.start : found.near.end]
            if found.why or splice.start in taken or kept & set(map(statement_key, written)):
                continue
            if not _repeats(vault, correction, subject, found):
                continue
            taken.add(splice.start)
            about = f" for {correction.about}" if correction.about else ""
            when = f" on {correction.date}" if correction.date else ""
            yield Finding(
                CODE,
                splice.start,
                splice.end,
                f"“{correction.old}” was corrected to “{correction.new}”{about}{when}. "
                f"Write “{splice.text}”.",
                found.value,
                cause=f"{CODE} {correction.old}",
                fixes=(Fix(f"Change to “{splice.text}”", (splice,)),),
            )


def _repeats(
    vault: Vault, correction: Correction, subject: Subject | None, found: Occurrence
) -> bool:
    change = found.change
    if correction.is_whole and subject:
        return wording_of(found, subject) == Wording(change.before, change.after, correction.under)
    # Earlier releases recorded bare values too. Only a unit in words and a subject make one a fact.
    is_fact = change.context or not any(map(str.isdigit, change.value))
    has_unit = subject is not None and any(map(str.isalpha, change.after))
    return bool(is_fact or has_unit) and not why_another_fact(vault, subject, found)


def _in_force(vault: Vault) -> list[_Watched]:
    """Read again only when the ledger changes, or the folder where a copy would appear."""
    try:
        files = os.stat(vault.root), os.stat(f"{vault.root}/{LEDGER}")
    except OSError:
        return []
    stamp = (
        [(file.st_mtime_ns, file.st_size) for file in files],
        vault.buffers.get(LEDGER),
        vault.index,
    )
    known = _read.get(str(vault.root))
    if known is None or known[0] != stamp:
        known = _read[str(vault.root)] = stamp, _latest(vault)
    return known[1]


def _latest(vault: Vault) -> list[_Watched]:
    """After 19 → 29 and 29 → 31, a 19 should become 31; after 29 → 19 it is right again."""
    in_force: list[_Watched] = []
    for line in read_ledger(vault).corrections:
        if change := change_between(line.old, line.new):
            later = _Watched(line, change, Subject(vault, line.about) if line.about else None)
            in_force = [*filter(None, (_followed_by(each, later) for each in in_force)), later]
    return in_force


def _followed_by(watched: _Watched, following: _Watched) -> _Watched | None:
    (earlier, first, subject), (later, second, _) = watched, following
    if len({c.about.casefold() for c in (earlier, later) if c.about}) > 1:
        return watched
    sides = (first.before[::-1], second.before[::-1]), (first.after, second.after)
    if earlier.is_whole and later.is_whole:
        is_same_fact = earlier.under == later.under and all(a == b for a, b in sides)
    else:
        is_same_fact = all(a[: len(b)] == b[: len(a)] for a, b in sides)
    if is_same_fact and words_of(earlier.old) == words_of(later.old):
        return None
    if not is_same_fact or first.replacement.casefold() != second.value.casefold():
        return watched
    if first.value.casefold() == second.replacement.casefold():
        return None
    head, tail = first.old[: first.start], first.old[first.start + len(first.value) :]
    if change := change_between(first.old, head + second.replacement + tail):
        return _Watched(earlier._replace(new=change.new, date=later.date), change, subject)
    return None
