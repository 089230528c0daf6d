"""The conflicts among many statements."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wikiwright.claims.judge import judge_readings
from wikiwright.claims.pairing import Pairing
from wikiwright.claims.statements import Statement
from wikiwright.claims.verdict import Verdict
from wikiwright.progress import Progress

_REPORT_EVERY = 2000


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
    found = [
        Conflict(pairing.statements[x], pairing.statements[y], verdict)
        for x, y, verdict in judge_pairs(pairing, range(len(some)), progress)
        if verdict.relation == "conflict" and (others is None or y >= len(some))
    ]
    return best_first(found)


def judge_pairs(
    pairing: Pairing, sought: range, progress: Progress | None = None
) -> Iterator[tuple[int, int, Verdict]]:
    for count, (x, y) in enumerate(pairing.pairs(sought)):
        if progress and count % _REPORT_EVERY == 0:
            progress.report(f"Comparing statements ({count:,} pairs)")
        yield x, y, judge_readings(pairing.reading(x), pairing.reading(y))


def best_first(conflicts: list[Conflict]) -> list[Conflict]:
    return sorted(
        conflicts, key=lambda c: (-c.verdict.score, c.a.path, c.a.start, c.b.path, c.b.start)
    )
