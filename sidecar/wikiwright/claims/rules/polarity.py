"""Two statements in the same words, but for a negation or one opposite word."""

from wikiwright.claims.english.meanings import OPPOSITES, SERIES
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.naming import describe
from wikiwright.claims.rules.twins import leftovers
from wikiwright.claims.same_subject import same_subject
from wikiwright.claims.same_time import same_time
from wikiwright.claims.tokens import Token
from wikiwright.claims.verdict import Verdict

_PARTIAL = frozenset({"some", "many", "most", "few", "several", "often", "usually", "when"})


def judge_polarity(a: Parsed, b: Parsed) -> Verdict | None:
    if len(a.terms - b.known) > 1 or len(b.terms - a.known) > 1 or not _are_comparable(a, b):
        return None
    only_a, only_b = leftovers(a, b), leftovers(b, a)
    if abs(a.negations - b.negations) == 1 and not only_a and not only_b:
        return _judge_negation(a, b)
    if a.negations != b.negations or not len(only_a) == len(only_b) == 1:
        return None
    x, y = only_a[0], only_b[0]
    if y.term not in OPPOSITES.get(x.term, ()) or not (_is_predicate(a, x) and _is_predicate(b, y)):
        return None
    about = describe(a, b, [t for t in a.tokens[a.verb : a.tokens.index(x) + 3] if t is not x])
    return Verdict("conflict", 0.8, "opposite", about, a.written(x), b.written(y))


def _judge_negation(a: Parsed, b: Parsed) -> Verdict | None:
    denier, other = (a, b) if a.negations > b.negations else (b, a)
    at, word = next((at, t) for at, t in enumerate(denier.tokens) if t.kind == "not")
    scope = [token for token in denier.tokens[at + 1 :] if token.phrase == word.phrase]
    denied = {token.term or token.low for token in scope if token.term or token.value}
    stated = [token for token in other.tokens if (token.term or token.low) in denied]
    if not stated:
        return None
    values = [denier.written(word, scope[-1]), other.written(stated[0], stated[-1])]
    first, second = values if denier is a else reversed(values)
    return Verdict("conflict", 0.85, "negation", describe(denier, other, scope), first, second)


def _are_comparable(a: Parsed, b: Parsed) -> bool:
    if a.hedges or b.hedges or any(t.low in _PARTIAL for each in (a, b) for t in each.subject):
        return False
    # "A is faster than B" agrees with "B is slower than A".
    names = [[token.term for token in each.tokens if token.kind == "name"] for each in (a, b)]
    is_swapped = set(names[0]) == set(names[1]) and names[0][:1] != names[1][:1]
    return not is_swapped and same_subject(a, b) and same_time(a, b)


def _is_predicate(parsed: Parsed, token: Token) -> bool:
    """*The north wing* and *the south wing* are two subjects, and a thing can have two colours."""
    place = parsed.tokens.index(token)
    has_choice = any(t.low in ("can", "to") for t in parsed.tokens[max(0, place - 2) : place])
    is_said = place >= parsed.body if parsed.is_field else 0 <= parsed.verb <= place
    return is_said and not has_choice and token.term not in SERIES
