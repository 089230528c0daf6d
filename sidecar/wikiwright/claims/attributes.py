"""What a statement says that can have one value only: a birth date, a founder, a capital."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wikiwright.claims.english.events import EVENTS, ROLES, SAME_EVENT, UNDATED
from wikiwright.claims.english.grammar import ARTICLES, COPULAS, PREPOSITIONS
from wikiwright.claims.english.meanings import SINGLE, SINGLING
from wikiwright.claims.parsed import Parsed, name_term
from wikiwright.claims.subject import is_past, is_plural
from wikiwright.claims.tokens import Token
from wikiwright.claims.words import term, terms
from wikiwright.text.values import DATE, RANK

WHEN = "when"
_LABEL_FILLERS = terms("date year day place name")
_ADVERBS = ("under", "after", "before", "late", "early", "later", "back", "around", "down")
_IN_NAMES = ("of", "and", ",", "de", "van", "von", "da", "the")


class Attribute(NamedTuple):
    key: tuple[str, ...]
    """An event and a preposition or `when`, or the terms of a role."""
    owner: tuple[str, ...] | None
    """None for the sentence's own subject."""
    value: list[Token]
    words: list[Token]
    """What names the attribute."""
    can_change: bool = False
    scope: frozenset[str] = frozenset()
    """Names that narrow a dated event: released *in Japan*."""


@lru_cache(maxsize=1 << 14)
def attributes(parsed: Parsed) -> list[Attribute]:
    if parsed.is_field:
        return list(_of_field(parsed))
    found = [*_of_events(parsed), *_of_roles(parsed)]
    return [attribute for attribute in found if attribute.value]


def _is_date(token: Token) -> bool:
    return token.value is not None and token.value.dimension == DATE


def _event_key(event: str, slot: str) -> tuple[str, str]:
    return term("license") if slot == "under" else SAME_EVENT.get(event, event), slot


def _role_key(words: list[Token]) -> tuple[str, ...] | None:
    named = [name_term(token) for token in words if name_term(token) and token.low != "current"]
    if len(named) == 1 and named[0] in ROLES:
        return _event_key(*ROLES[named[0]])
    is_best = any(t.term in SINGLING or (t.low.endswith("est") and len(t.low) > 6) for t in words)
    if named and (is_best or "#1" in named or named[-1] in SINGLE or named[0] == term("capital")):
        return None if is_plural(words[-1]) else tuple(sorted(set(named) - terms("city")))
    return None


def _of_field(parsed: Parsed) -> Iterator[Attribute]:
    label = parsed.tokens[parsed.subject_span.stop : parsed.body]
    words = [token for token in label if token.term and token.term not in _LABEL_FILLERS]
    value = parsed.tokens[parsed.body :]
    if not value or not words:
        return
    event = words[0].term if len(words) == 1 and words[0].term in EVENTS else ""
    slot = next((token.low for token in label if token.low in EVENTS.get(event, ())), "")
    if event and _is_date(value[0]):
        yield Attribute(_event_key(event, WHEN), None, value[:1], words)
    elif len(value) <= 3 or _names_at(value, 0) == value:
        key = _event_key(event, slot) if slot else _role_key(words)
        if key and not any(token.low in ("unknown", "n", "tbd", "various") for token in value):
            yield Attribute(key, None, value, words, can_change=True)


def _of_events(parsed: Parsed) -> Iterator[Attribute]:
    tokens = parsed.tokens
    for index, token in enumerate(tokens):
        if token.term not in EVENTS or not is_past(token):
            continue
        if any(t.kind == "not" or t.low in ("co", "re") for t in tokens[max(0, index - 3) : index]):
            continue
        rest = _until_next_event(tokens[index + 1 :])
        owner = None
        has_object = rest and (rest[0].term or rest[0].low in ARTICLES)
        if has_object and not rest[0].low.endswith("ly") and rest[0].low not in _ADVERBS:
            named = _names_at(rest, 0, listing=False)
            if not named or index != parsed.verb or any(t.low[-2:] == "'s" for t in named):
                continue
            owner, rest = (
                tuple(filter(None, map(name_term, named))),
                rest[rest.index(named[-1]) + 1 :],
            )
            if "by" in EVENTS[token.term] and parsed.owner:
                yield Attribute(_event_key(token.term, "by"), owner, parsed.subject, [token])
        elif not _is_of_subject(parsed, index):
            continue
        yield from _slots(parsed, index, owner, rest)


def _slots(
    parsed: Parsed, index: int, owner: tuple[str, ...] | None, rest: list[Token]
) -> Iterator[Attribute]:
    event = parsed.tokens[index]
    is_state = event.term in UNDATED
    slots = set(EVENTS[event.term])
    for place, token in enumerate(rest):
        if token.low in slots and (names := _names_at(rest, place + 1)):
            slots.remove(token.low)
            yield Attribute(
                _event_key(event.term, token.low), owner, names, [event, token], is_state
            )
    dates = [
        token
        for place, token in enumerate(rest)
        if token.value and _is_date(token)
        if token.value.bound or (not place or rest[place - 1].low in ("in", "on", "the", ","))
    ]
    if not dates and index <= parsed.verb + 2:
        dates = [t for t in parsed.tokens[: min(index, parsed.subject_span.start)] if _is_date(t)]
    if dates and not is_state:
        is_regional = event.term in terms(
            "release publish launch open premiere introduce begin end"
        )
        scope = frozenset(
            name.term
            for place, token in enumerate(rest)
            if is_regional and token.low in ("in", "on", "for", "as", "to")
            for name in rest[place + 1 : place + 3]
            if name.term
        )
        yield Attribute(_event_key(event.term, WHEN), owner, dates[:1], [event], scope=scope)


def _until_next_event(tokens: list[Token]) -> list[Token]:
    for index, token in enumerate(tokens):
        is_verb = (token.kind == "word" and is_past(token)) or token.low in COPULAS
        if is_verb or token.low in (";", ")", "which", "who", "but", "when", "after", "while"):
            return tokens[:index]
    return tokens


def _is_of_subject(parsed: Parsed, index: int) -> bool:
    """Whether a participle describes the subject, and not something mentioned on the way."""
    tokens = parsed.tokens
    if index < parsed.subject_span.start:
        return index == parsed.body
    between = [token for token in tokens[parsed.subject_span.stop : index] if not token.is_aside]
    if index in parsed.subject_span:
        return tokens[index].is_aside
    if any(token.low in ("who", "whose", "when", "where", "while", "after") for token in between):
        return False
    if any(token.low == "and" for token in between[-2:]):
        return True
    if any(token.low in PREPOSITIONS - {"with"} for token in between):
        return False
    is_described = parsed.verb >= 0 and tokens[parsed.verb].low in COPULAS
    return is_described or not any(token.term and token.low[-2:] != "ly" for token in between)


def _names_at(tokens: list[Token], start: int, *, listing: bool = True) -> list[Token]:
    """The name or list of names that starts here, after any *the writer*."""
    while start < len(tokens) and (
        tokens[start].low in ("the", "a", "an") or (listing and tokens[start].kind == "word")
    ):
        start += 1
    last = start - 1
    for index in range(start, len(tokens)):
        token = tokens[index]
        if token.kind == "name" or (token.value and token.value.label and index > start):
            last = index
        elif index == start or not (token.low in _IN_NAMES and (listing or token.low == "of")):
            break
    return tokens[start : last + 1]


def _of_roles(parsed: Parsed) -> Iterator[Attribute]:
    tokens, verb = parsed.tokens, parsed.verb
    if verb < 0 or not parsed.subject or parsed.negations:
        return
    after = [token for token in tokens[verb + 1 :] if token.phrase == tokens[verb].phrase]
    if after and tokens[verb].low in ("is", "was"):
        yield from _of_copula(parsed, after)


def _of_copula(parsed: Parsed, after: list[Token]) -> Iterator[Attribute]:
    words = [token for token in parsed.subject if token.kind == "word" or token.value]
    if words and (key := _role_key(words)):  # The capital of France is Paris.
        value = _names_at(parsed.tokens, parsed.verb + 1) if after[0].kind != "word" else []
        bare = after[after[0].low == "the" :]
        is_one_word = len(bare) == 1 and bare[0].term and not bare[0].low.endswith("ed")
        is_thing = after[0].low == "the" or term("default") in key or term("color") in key
        value = value or (bare if is_one_word and is_thing else [])
        yield Attribute(key, parsed.owner, value, words, _can_change(key))
    elif parsed.owner and not parsed.qualities:  # Paris is the capital of France.
        words = [t for t in after if t.kind == "word" or (t.value and t.value.dimension == RANK)]
        is_definite = after[0].low == "the" or after[0].low.endswith("'s")
        if words and is_definite and (key := _role_key(words)):
            owner = tuple(token.term for token in after if token.kind == "name")
            if owner or len(key) > 2:
                yield Attribute(key, owner or key, parsed.subject, words, _can_change(key))


def _can_change(key: tuple[str, ...]) -> bool:
    return "#1" not in key and (key[0] not in EVENTS or key[0] in UNDATED)
