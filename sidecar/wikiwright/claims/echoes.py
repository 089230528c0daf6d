"""Once an amount is in dispute, the other statements of it are found with less care."""

from collections.abc import Iterator

from msgspec.structs import replace

from wikiwright.claims.pairing import Pair, Pairing
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.quantities import Quantity, quantities
from wikiwright.claims.verdict import Verdict

_SCORE = 0.6
_MAX_ECHOES = 200


def echoes(pairing: Pairing, pair: Pair, verdict: Verdict) -> Iterator[tuple[Pair, Verdict]]:
    """Statements that count the same things of the same subject as one of the pair does."""
    a, b = map(pairing.parsed, pair)
    subject = {*a.owner, *b.owner} & a.known & b.known
    sides = list(zip(pair, (verdict.a, verdict.b), strict=True))
    for (own, written), (other, opposed) in (sides, sides[::-1]):
        stated = _counting(pairing.parsed(own), written)
        if not subject or not stated:
            continue
        holders = sorted(pairing.holders.get(stated.noun[-1].term, ()))
        alike = [index for index in holders if written in pairing.statements[index].text]
        for index in alike[:_MAX_ECHOES]:
            echo = pairing.parsed(index)
            is_echo = _repeats(echo, written, stated) and _is_about(echo, subject, (a, b))
            if is_echo and pairing.is_apart(index, other):
                (x, first), (y, second) = sorted([(index, written), (other, opposed)])
                yield (x, y), replace(verdict, score=_SCORE, a=first, b=second)


def _counting(parsed: Parsed, written: str) -> Quantity | None:
    found = (q for q in quantities(parsed) if q.noun and parsed.written(q.token) == written)
    return next(found, None)


def _repeats(echo: Parsed, written: str, stated: Quantity) -> bool:
    again = _counting(echo, written)
    is_plain = echo.is_assertion and not (echo.hedges or echo.is_earlier or echo.dates)
    return is_plain and again is not None and again.noun[-1].term == stated.noun[-1].term


def _is_about(echo: Parsed, subject: set[str], disputed: tuple[Parsed, Parsed]) -> bool:
    is_stranger = bool(echo.owner) and not set(echo.owner) & (disputed[0].known | disputed[1].known)
    return subject <= echo.known and not is_stranger and echo.versions == disputed[0].versions
