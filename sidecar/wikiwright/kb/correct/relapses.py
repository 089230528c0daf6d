"""Finds values that were corrected once and have been written again."""

import os
from collections.abc import Iterator

from wikiwright.claims.corrections.change import ValueChange, changes_between
from wikiwright.claims.corrections.finder import Finder
from wikiwright.vault.findings import Finding, Fix
from wikiwright.vault.layout import LEDGER
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Correction, read_ledger, statement_key

CODE = "kb-corrected-value"
_read: dict[str, tuple[object, list[tuple[Correction, Finder]]]] = {}


def find_relapses(vault: Vault, path: str, text: str) -> Iterator[Finding]:
    """Only statements that `kb correct` would change unasked, less those the user kept."""
    lowered, taken = f"{path}\n{text}".lower(), set[int]()
    for correction, finder in reversed(_in_force(vault)):
        if not finder.may_be_in(lowered):
            continue
        kept = set(map(statement_key, correction.kept))
        for found in finder.statements(path, text):
            splice = found.splice
            if found.why or splice.start in taken or statement_key(found.sentence) in kept:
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


def _in_force(vault: Vault) -> list[tuple[Correction, Finder]]:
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
        known = _read[str(vault.root)] = stamp, [(c, Finder(vault, *c[:3])) for c in corrections]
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
    if earlier[:3] == later[:3]:
        return None
    is_same_fact = not (first.context and second.context) or first.context & second.context
    if not is_same_fact or first.replacement.casefold() != second.value.casefold():
        return earlier
    if first.value.casefold() == second.replacement.casefold():
        return None
    new = first.new.replace(first.replacement, second.replacement, 1)
    return earlier._replace(new=new, date=later.date)


def _change(old: str, new: str) -> ValueChange | None:
    return next(reversed(changes_between(old, new)), None)
