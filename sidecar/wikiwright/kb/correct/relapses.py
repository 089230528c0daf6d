"""Finds values that were corrected once and have been written again."""

import os
from collections.abc import Iterator

from wikiwright.claims.corrections.change import ValueChange, changes_between, words_of
from wikiwright.claims.corrections.finder import Occurrence, find_statements
from wikiwright.claims.corrections.subject import Subject
from wikiwright.claims.corrections.ticks import Wording, why_another_fact, wording_of
from wikiwright.vault.findings import Finding, Fix
from wikiwright.vault.layout import LEDGER
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Correction, read_ledger, statement_key

CODE = "kb-corrected-value"
_read: dict[str, tuple[object, list[tuple[Correction, Subject | None]]]] = {}


def find_relapses(vault: Vault, path: str, text: str) -> Iterator[Finding]:
    """The statements that repeat a corrected wording about its subject, less those kept."""
    lowered, taken = f"{path}\n{text}".lower(), set[int]()
    for correction, subject in reversed(_in_force(vault)):
        change = _change(correction.old, correction.new)
        if (
            not change
            or not change.may_be_in(lowered)
            or (subject and not subject.may_be_in(lowered))
        ):
            continue
        kept = set(map(statement_key, correction.kept))
        for found in find_statements(correction.old, correction.new, path, text):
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


def _in_force(vault: Vault) -> list[tuple[Correction, Subject | None]]:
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
        corrections = _latest(read_ledger(vault).corrections)
        subjects = [(c, Subject(vault, c.about) if c.about else None) for c in corrections]
        known = _read[str(vault.root)] = stamp, subjects
    return known[1]


def _latest(corrections: list[Correction]) -> list[Correction]:
    """After 19 → 29 and 29 → 31, a 19 should become 31; after 29 → 19 it is right again."""
    in_force: list[Correction] = []
    for later in corrections:
        updated = (_followed_by(earlier, later) for earlier in in_force)
        in_force = [*filter(None, updated), later]
    return in_force


def _followed_by(earlier: Correction, later: Correction) -> Correction | None:
    subjects = {c.about.casefold() for c in (earlier, later) if c.about}
    first, second = _change(earlier.old, earlier.new), _change(later.old, later.new)
    if len(subjects) > 1 or first is None or second is None:
        return earlier
    if earlier.is_whole and later.is_whole:
        is_same_fact = (first.before, first.after, earlier.under) == (
            second.before,
            second.after,
            later.under,
        )
    else:
        pairs = (
            zip(first.before[::-1], second.before[::-1], strict=False),
            zip(first.after, second.after, strict=False),
        )
        is_same_fact = all(a == b for side in pairs for a, b in side)
    if is_same_fact and words_of(earlier.old) == words_of(later.old):
        return None
    if not is_same_fact or first.replacement.casefold() != second.value.casefold():
        return earlier
    if first.value.casefold() == second.replacement.casefold():
        return None
    new = (
        first.old[: first.start] + second.replacement + first.old[first.start + len(first.value) :]
    )
    return earlier._replace(new=new, date=later.date)


def _change(old: str, new: str) -> ValueChange | None:
    return next(reversed(changes_between(old, new)), None)
