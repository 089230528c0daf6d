"""The conflicts among many statements."""

from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.claims.echoes import echoes
from wikiwright.claims.judge import judge_parsed
from wikiwright.claims.pairing import Pair, Pairing
from wikiwright.claims.statements import Statement
from wikiwright.claims.verdict import Verdict
from wikiwright.progress import Progress

_REPORT_EVERY = 2000
_FEW = 300


class Conflict(NamedTuple):
    a: Statement
    b: Statement
    verdict: Verdict


def find_conflicts(
    some: Sequence[Statement],
    others: Sequence[Statement] | None = None,
    progress: Progress | None = None,
) -> list[Conflict]:
    """Between `some` (as `a`) and `others`, or among `some`. Across notes only, best first."""
    pairing = Pairing([*some, *(others or ())])
    # A dispute among the others may have an echo in `some`, but is worth looking for only in few.
    sought = pairing.statements if len(pairing.statements) <= _FEW else some
    found = [
        Conflict(pairing.statements[x], pairing.statements[y], verdict)
        for (x, y), verdict in judge_pairs(pairing, range(len(sought)), progress).items()
        if verdict.relation == "conflict" and (others is None or x < len(some) <= y)
    ]
    return best_first(found)


def judge_pairs(
    pairing: Pairing, sought: range, progress: Progress | None = None
) -> dict[Pair, Verdict]:
    """The pairs that agree or conflict, lower index first."""
    verdicts = {}
    for count, (x, y) in enumerate(pairing.pairs(sought)):
        if progress and count % _REPORT_EVERY == 0:
            progress.report(f"Comparing statements ({count:,} pairs)")
        if (verdict := judge_parsed(pairing.parsed(x), pairing.parsed(y))).score:
            verdicts[x, y] = verdict
    disputes = {
        (verdict.about, frozenset((verdict.a, verdict.b))): (pair, verdict)
        for pair, verdict in sorted(verdicts.items(), reverse=True)
        if verdict.kind == "amount"
    }
    for pair, verdict in disputes.values():
        for echoed, echo in echoes(pairing, pair, verdict):
            verdicts.setdefault(echoed, echo)
    return verdicts


def best_first(conflicts: list[Conflict]) -> list[Conflict]:
    return sorted(
        conflicts, key=lambda c: (-c.verdict.score, c.a.path, c.a.start, c.b.path, c.b.start)
    )
