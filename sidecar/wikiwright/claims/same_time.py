"""Whether two statements speak of the same time and version."""

from collections.abc import Collection

from wikiwright.claims.parsed import Parsed
from wikiwright.claims.tokens import Token
from wikiwright.text.values import Value, compatible


def same_time(a: Parsed, b: Parsed, disputed: Collection[Token] = ()) -> bool:
    """For what can change: whether both speak of one time and one version."""
    if a.versions != b.versions or a.is_earlier != b.is_earlier:
        return False
    times_a, times_b = _times(a, disputed), _times(b, disputed)
    if times_a and times_b:
        return all(any(compatible(x, y) for y in times_b) for x in times_a) or all(
            any(compatible(x, y) for x in times_a) for y in times_b
        )
    if a.has_tense and b.has_tense and a.is_past != b.is_past and _in_main(a, b, disputed):
        past = a if a.is_past else b
        return not _times(past, disputed) and past.tokens[past.verb].low not in _STATES
    dated = a if times_a else b
    return not (times_a or times_b) or not _in_main(a, b, disputed) or not _is_snapshot(dated)


_DATING = ("of", "by", "until")
_STATES = ("had", "was", "were", "did")


def _in_main(a: Parsed, b: Parsed, disputed: Collection[Token]) -> bool:
    """The tense of the main verb says nothing about another clause."""
    return all(
        token.phrase - parsed.tokens[parsed.verb].phrase < 2
        for parsed in (a, b)
        for token in disputed
        if token in parsed.tokens
    )


def _times(parsed: Parsed, disputed: Collection[Token]) -> list[Value]:
    phrases = [token.phrase for token in disputed if token in parsed.tokens]
    own = [
        token.value
        for token in parsed.dates
        if token.value and token not in disputed
        if not token.is_aside or any(abs(token.phrase - phrase) <= 1 for phrase in phrases)
    ]
    return own or parsed.setting


def _is_snapshot(parsed: Parsed) -> bool:
    """*As of 2019* and *In 2019,* date the whole statement."""
    tokens = parsed.tokens
    return any(
        index < parsed.subject_span.start or tokens[index - 1].low in _DATING or token.is_aside
        for index, token in enumerate(tokens)
        if token in parsed.dates
    ) or (bool(parsed.dates) and parsed.tokens[parsed.verb].low in _STATES)
