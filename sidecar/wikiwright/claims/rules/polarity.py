"""One statement denies what the other says, by a negation or by an opposite word."""

from wikiwright.claims.english.meanings import (
    ADDITIVE,
    KINDS,
    LIGHT,
    OPPOSITES,
    RESTRICTING,
    SERIES,
)
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.naming import describe
from wikiwright.claims.rules.twins import LONG, leftovers, same_frame
from wikiwright.claims.same_subject import same_subject
from wikiwright.claims.same_time import same_time
from wikiwright.claims.tokens import Token
from wikiwright.claims.verdict import Verdict
from wikiwright.claims.words import term, terms
from wikiwright.text.values import compatible

_PARTIAL = frozenset({"some", "many", "most", "few", "several", "often", "usually", "when"})
_WEAKENING = terms("always all every necessarily entirely directly natively yet")
_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis")
_NOT_PREFIXED = ("inflamm", "invalu", "import", "income", "inform", "input", "insight", "display")


def judge_negation(a: Parsed, b: Parsed) -> Verdict | None:
    if a.negations == b.negations or not _are_comparable(a, b) or not same_time(a, b):
        return None
    denier, other = (a, b) if a.negations > b.negations else (b, a)
    is_twin = not leftovers(a, b) and not leftovers(b, a)
    if is_twin and abs(a.negations - b.negations) != 1:
        return None
    if not (same_frame(a, b) if is_twin else same_subject(a, b)):
        return None
    for index, token in enumerate(denier.tokens):
        if token.kind != "not":
            continue
        scope = [t for t in denier.tokens[index + 1 :] if t.phrase == token.phrase]
        stated = _stated(denier, index, scope, other, is_twin=is_twin)
        if stated:
            values = [denier.written(token, scope[-1]), other.written(stated[0], stated[-1])]
            about = describe(denier, other, scope)
            first, second = values if denier is a else reversed(values)
            return Verdict("conflict", 0.85 if is_twin else 0.65, "negation", about, first, second)
    return None


def _are_comparable(a: Parsed, b: Parsed) -> bool:
    if a.hedges != b.hedges or (a.hedges and len(a.terms & b.terms) < LONG):
        return False
    is_partial = any(token.low in _PARTIAL for parsed in (a, b) for token in parsed.subject)
    return not is_partial and _same_order(a, b)


def _same_order(a: Parsed, b: Parsed) -> bool:
    """*A is faster than B* agrees with *B is slower than A*."""
    shared = a.terms & b.terms
    names = [
        list(dict.fromkeys(t.term for t in r.tokens if t.term in shared and t.kind == "name"))
        for r in (a, b)
    ]
    return set(names[0]) != set(names[1]) or names[0][:1] == names[1][:1]


def _stated(
    denier: Parsed, index: int, scope: list[Token], other: Parsed, *, is_twin: bool
) -> list[Token]:
    """The other statement's words for what is denied, if it does state that."""
    denied = {token.term for token in scope if token.term}
    matches = [token for token in other.tokens if token.term in denied]
    values = [token.value for token in scope if token.value]
    matches += [t for t in other.tokens if t.value and t.value in values]
    phrases = {token.phrase for token in matches if token.term not in other.owner}
    matches.sort(key=lambda token: token.start)
    if is_twin or not matches:
        return matches
    if any(
        t.phrase in phrases and (t.kind == "not" or t.low in ("0", "zero")) for t in other.tokens
    ):
        return []
    is_main = denier.verb != index or denier.tokens[index].low != "no"
    is_main &= 0 <= index - denier.verb <= 2 and denier.tokens[index].low != "without"
    if not is_main or not denied - LIGHT or not denied - LIGHT - {term("support")} <= other.terms:
        return []
    if denied & _WEAKENING or not all(_is_among(value, other) for value in scope if value.value):
        return []
    if any(t.low in _PARTIAL or t.low in ("only", "except", "but") for t in other.tokens):
        return []
    is_qualified = any(t.term and t.term not in other.known for t in denier.tokens[:index])
    main = other.tokens[other.verb].phrase
    in_main = other.verb >= 0 and main in phrases
    if is_qualified or not in_main or any(t.low in _PARTIAL for t in denier.tokens):
        return []
    span = other.tokens[other.verb : other.tokens.index(matches[-1]) + 1]
    extra = [t for t in span if t.term and t.term not in denier.known | LIGHT | KINDS]
    return matches if len(extra) <= 1 and not any(t.term in RESTRICTING for t in extra) else []


def _is_among(token: Token, other: Parsed) -> bool:
    value = token.value
    return value is not None and any(
        t.value and t.value.dimension == value.dimension and compatible(t.value, value)
        for t in other.tokens
    )


def judge_opposites(a: Parsed, b: Parsed) -> Verdict | None:
    if a.negations != b.negations or min(len(a.terms - b.known), len(b.terms - a.known)) > 3:
        return None
    only_a, only_b = leftovers(a, b), leftovers(b, a)
    pairs = [(x, y) for x in only_a for y in only_b if _are_opposite(x, y)]
    if not pairs:
        pairs = _prefixed(a, only_a, b) or [(x, y) for y, x in _prefixed(b, only_b, a)]
    if len(pairs) != 1 or not _are_comparable(a, b) or not same_time(a, b, pairs[0]):
        return None
    x, y = pairs[0]
    rest_a, rest_b = ([t for t in only if t not in (x, y)] for only in (only_a, only_b))
    is_twin = not rest_a and not rest_b
    if (rest_a and rest_b) or not (_is_predicate(a, x, is_twin) and _is_predicate(b, y, is_twin)):
        return None
    if any(t.phrase == x.phrase for t in rest_a if _narrows(t, x)):
        return None
    if any(t.phrase == y.phrase for t in rest_b if _narrows(t, y)):
        return None
    if not (same_frame(a, b) if is_twin else same_subject(a, b)):
        return None
    place = a.tokens.index(x)
    about = describe(a, b, [t for t in a.tokens[a.verb : place + 3] if t is not x])
    score = 0.8 if is_twin else 0.6
    return Verdict("conflict", score, "opposite", about, a.written(x), b.written(y))


def _are_opposite(x: Token, y: Token) -> bool:
    if y.term in OPPOSITES.get(x.term, ()):
        return True
    short, long = sorted((x.low, y.low), key=len)
    is_prefixed = long.endswith(short) and long.removesuffix(short) in _PREFIXES
    return is_prefixed and len(short) > 3 and not long.startswith(_NOT_PREFIXED)


def _prefixed(parsed: Parsed, only: list[Token], other: Parsed) -> list[tuple[Token, Token]]:
    """*non-toxic* is two tokens."""
    return [
        (token, twin)
        for token, following in zip(parsed.tokens, parsed.tokens[1:], strict=False)
        if token.low == "non" and token in only
        for twin in other.tokens
        if twin.term and twin.term == following.term
    ]


def _narrows(token: Token, opposite: Token) -> bool:
    return token.start > opposite.start or token.term in RESTRICTING or token.value is not None


def _is_predicate(parsed: Parsed, token: Token, is_twin: bool) -> bool:
    """*The north wing* and *the south wing* are two subjects, and no disagreement."""
    place = parsed.tokens.index(token)
    if is_twin and len(parsed.terms) > LONG + 2:
        return token.term not in parsed.page.terms | parsed.section
    if parsed.is_field:
        return place >= parsed.body
    if token.term in SERIES and parsed.terms & ADDITIVE:
        return False
    has_choice = any(t.low in ("can", "to") for t in parsed.tokens[max(0, place - 2) : place])
    return 0 <= parsed.verb <= place and not has_choice
