"""Two statements that say the same but for one thing, and whether that thing can differ."""

from collections import Counter
from itertools import pairwise

from wikiwright.claims.english.grammar import COPULAS, PREPOSITIONS, paired
from wikiwright.claims.english.meanings import ADDITIVE, LIGHT, REPEATABLE, SINGLE, SINGLING
from wikiwright.claims.english.places import NATIONALITIES
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.naming import describe, different_names
from wikiwright.claims.same_subject import same_owner, same_subject
from wikiwright.claims.same_time import same_time
from wikiwright.claims.tokens import Token
from wikiwright.claims.verdict import UNRELATED, Dispute, Verdict
from wikiwright.claims.words import term, terms
from wikiwright.text.values import DATE, LABEL, RANK, compatible

LONG = 7
"""So many terms in common are no coincidence, whatever the pages are called."""
_VERY_LONG = 10
_PHRASES = "flow:into empty:into build:on implement:in originate:in derive:from fork:from"
_BINDING = terms("require listen default live locate base name call own marry succeed")
_BINDING_WITH = {(term(verb), after) for verb, after in paired(_PHRASES).items()}
_KEEPING = terms("store host home")


def judge_twins(a: Parsed, b: Parsed) -> Verdict | None:
    shared = len(a.terms & b.terms)
    if not shared or a.negations != b.negations or a.hedges != b.hedges:
        return None
    only_a, only_b = leftovers(a, b), leftovers(b, a)
    only_a, only_b = (
        _without_additions(a, only_a, b, only_b),
        _without_additions(b, only_b, a, only_a),
    )
    if not only_a and not only_b:
        return Verdict("agree", 0.9) if same_frame(a, b) else None
    if not only_a or not only_b or (a.hedges and shared < LONG):
        return None
    if all(token.value and token.value.dimension != LABEL for token in (*only_a, *only_b)):
        return _judge_values(a, only_a, b, only_b)
    name_a, name_b = _whole_name(a, only_a), _whole_name(b, only_b)
    return _judge_names(a, name_a, b, name_b) if name_a and name_b else None


def leftovers(parsed: Parsed, other: Parsed) -> list[Token]:
    """The words and values of a statement that the other does not have."""
    values = Counter(token.value for token in other.tokens if token.value)
    found = []
    for index, token in enumerate(parsed.tokens):
        if token.value:
            values[token.value] -= 1
            if values[token.value] < 0:
                found.append(token)
        elif token.term and token.term not in other.terms:
            is_given = index in parsed.subject_span and other.is_implicit
            is_light = token.kind == "word" and token.term in LIGHT
            if not is_light and not (is_given and token.term in other.known):
                found.append(token)
    return found


def _without_additions(
    parsed: Parsed, only: list[Token], other: Parsed, others: list[Token]
) -> list[Token]:
    """Where the other statement is this one's main clause with another date, that date."""
    if len(others) != 1 or others[0] not in other.dates or parsed.verb < 0:
        return only
    phrase = parsed.tokens[parsed.verb].phrase
    clause = {token.term for token in parsed.tokens if token.phrase == phrase}
    kept = [token for token in only if token.phrase == phrase or token.kind == "value"]
    says_the_same = other.terms - LIGHT - set(other.owner) <= clause
    return kept if says_the_same and len(kept) == 1 and kept[0].phrase <= phrase else only


def same_frame(a: Parsed, b: Parsed) -> bool:
    """Whether near-identical statements are about one subject, and not one template."""
    if same_subject(a, b):
        return True
    shared = a.terms & b.terms
    if a.is_field or b.is_field or (a.page.sense and b.page.sense):
        return False
    names = {t.term for t in a.tokens[a.body + 1 :] if t.kind == "name"} & shared
    return len(shared) + len(names) >= (_VERY_LONG if a.is_implicit or b.is_implicit else LONG)


def _judge_values(a: Parsed, only_a: list[Token], b: Parsed, only_b: list[Token]) -> Verdict | None:
    clashes = [
        (x, y)
        for x, y in zip(only_a, only_b, strict=False)
        if x.value and y.value and not _fit(x, y)
    ]
    if not clashes:
        return Verdict("agree", 0.8) if len(only_a) == len(only_b) and same_frame(a, b) else None
    (x, y), dimensions = clashes[0], {t.value.dimension for c in clashes for t in c if t.value}
    if len(only_a) != len(only_b) or len(dimensions) > 1 or not x.value:
        return None
    if len(clashes) > 1 and x.value.dimension in (DATE, RANK):
        return None
    disputed = [token for clash in clashes for token in clash]
    if not same_frame(a, b) or not same_time(a, b, disputed) or not _can_have_one(a, x):
        return UNRELATED
    place = a.tokens.index(x)
    words = a.tokens[max(a.subject_span.stop, place - 3) : place + 2]
    kind: Dispute = "date" if x.value.dimension == DATE else "amount"
    return Verdict("conflict", 0.9, kind, describe(a, b, words), a.written(x), b.written(y))


def _fit(x: Token, y: Token) -> bool:
    assert x.value and y.value
    return x.value.dimension == y.value.dimension and compatible(x.value, y.value)


def _can_have_one(parsed: Parsed, token: Token) -> bool:
    assert token.value
    place = parsed.tokens.index(token)
    if token.value.is_amount:
        # "The 8 GB model" and "the 16 GB model" are two things.
        span = parsed.subject_span
        return not (place in span and parsed.tokens[span.start].low == "the")
    if len(parsed.terms) >= _VERY_LONG:
        return True
    if place in parsed.subject_span:
        return False
    if token.value.dimension != DATE:
        return not parsed.terms & REPEATABLE
    has_amount = any(other.value and other.value.is_amount for other in parsed.tokens)
    is_state = parsed.tokens[parsed.verb].low in ("had", "has", "is", "was", "were")
    is_snapshot = has_amount and (is_state or place < parsed.verb) and not parsed.is_field
    return not is_snapshot and (_is_one_event(parsed) or not parsed.terms & REPEATABLE)


def _is_one_event(parsed: Parsed) -> bool:
    """*The first festival* and *the 2012 Olympics* were held once."""
    is_numbered = any(token.value and not token.value.is_amount for token in parsed.subject)
    return is_numbered and parsed.subject[0].low == "the" and term("hold") in parsed.terms


def _whole_name(parsed: Parsed, differing: list[Token]) -> list[Token]:
    """The one name that holds every differing token, if there is one."""
    tokens = parsed.tokens
    first, last = tokens.index(differing[0]), tokens.index(differing[-1])
    if first < parsed.body or not all(
        _in_name(token) or token.low in ("of", "de") for token in tokens[first : last + 1]
    ):
        return []
    while first > parsed.body and _in_name(tokens[first - 1]):
        first -= 1
    while last + 1 < len(tokens) and _in_name(tokens[last + 1]):
        last += 1
    return tokens[first : last + 1]


def _in_name(token: Token) -> bool:
    return token.kind == "name" or (token.value is not None and token.value.dimension == LABEL)


def _judge_names(a: Parsed, name_a: list[Token], b: Parsed, name_b: list[Token]) -> Verdict | None:
    if not different_names(name_a, name_b) or not same_time(a, b) or a.is_field or b.is_field:
        return None
    labels = [name[-1].value for name in (name_a, name_b)]
    if labels[0] and labels[1] and (labels[0].bound or labels[1].bound):
        return None
    for parsed, name, twin, other in ((a, name_a, b, name_b), (b, name_b, a, name_a)):
        own = {token.term for token in name} - {token.term for token in other}
        is_topic = own & (parsed.page.terms | parsed.section) - twin.page.terms
        if is_topic or not _holds_one(parsed, name):
            return None
    in_subject = a.tokens.index(name_a[0]) in a.subject_span
    if not (in_subject or same_frame(a, b) or same_owner(a, a.owner, b, b.owner)):
        return None
    place = a.tokens.index(name_a[0])
    about = describe(a, b, a.tokens[max(a.subject_span.stop, place - 4) : place])
    values = a.written(name_a[0], name_a[-1]), b.written(name_b[0], name_b[-1])
    return Verdict("conflict", 0.7, "name", about, *values)


def _holds_one(parsed: Parsed, name: list[Token]) -> bool:
    """Whether the place of a name in a sentence has room for one name only."""
    tokens, size = parsed.tokens, len(parsed.terms) - len(name)
    first, last = tokens.index(name[0]), tokens.index(name[-1])
    if parsed.verb < 0 or first <= parsed.verb:
        is_said = parsed.verb >= 0 and first >= parsed.body
        return size >= _VERY_LONG and is_said and not name[-1].value
    around = {token.low for token in (*tokens[first - 1 : first], *tokens[last + 1 : last + 2])}
    if [token.low for token in tokens[last + 1 : last + 3]] in (["as", "its"], ["as", "their"]):
        return True
    if around & {"and", "or", "as", "like", "including"}:
        return size >= _VERY_LONG
    before = [token for token in tokens[parsed.verb : first] if token.kind != "name"]
    words = [token for token in before if token.term]
    if not words and before and before[0].low in COPULAS:
        is_kind = before[-1].low in ("a", "an") and name[0].term not in NATIONALITIES
        return not is_kind and before[-1].low not in PREPOSITIONS - {"in", "from"}
    is_bound = any((word.term, token.low) in _BINDING_WITH for word, token in pairwise(before))
    if is_bound or _is_one_event(parsed):
        return True
    if any(t.low in ("its", "their") for t in before) and any(t.term in _KEEPING for t in words):
        return True
    if any(token.term in _BINDING | SINGLE | SINGLING for token in words[-2:]):
        return words[-1].term not in terms("require") or name[-1].value is not None
    if words and (words[-1].low.endswith("est") or before[-1].low == "by"):
        return words[-1].term not in ADDITIVE - terms("write create develop build publish")
    return size >= LONG if not any(t.term in ADDITIVE for t in words) else size >= _VERY_LONG + 2
