"""What a statement says that can have one value only: a birth date, a founder, a capital."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wikiwright.claims.english.events import EVENTS, ROLES, SAME_EVENT, UNDATED
from wikiwright.claims.english.grammar import ARTICLES, COPULAS, PREPOSITIONS
from wikiwright.claims.english.meanings import KINDS, SINGLE, SINGLING
from wikiwright.claims.english.places import NATIONALITIES
from wikiwright.claims.reading import Reading, name_terms
from wikiwright.claims.syntax import is_past, is_plural
from wikiwright.claims.tokens import Token
from wikiwright.claims.values import DATE
from wikiwright.claims.words import term, terms

WHEN = "when"
_LABEL_FILLERS = terms("date year day place name")
_IN_NAMES = ("of", "and", ",", "de", "van", "von", "da", "the")


class Fact(NamedTuple):
    key: tuple[str, ...]
    """An event and a preposition or `when`, or the terms of a role."""
    owner: tuple[str, ...] | None
    """None for the sentence's own subject."""
    value: list[Token]
    words: list[Token]
    """What names the fact."""
    can_change: bool = False
    scope: frozenset[str] = frozenset()
    """Names that narrow a dated event: released *in Japan*."""


@lru_cache(maxsize=1 << 14)
def facts(reading: Reading) -> list[Fact]:
    if reading.is_field:
        return list(_of_field(reading))
    found = [*_of_events(reading), *_of_roles(reading), *_of_lifespan(reading)]
    return [fact for fact in found if fact.value]


def _is_date(token: Token) -> bool:
    return token.value is not None and token.value.dimension == DATE


def _event_key(event: str, slot: str) -> tuple[str, str]:
    return SAME_EVENT.get(event, event), slot


def _role_key(words: list[Token]) -> tuple[str, ...] | None:
    named = [token.term for token in words if token.term and token.low != "current"]
    if len(named) == 1 and named[0] in ROLES:
        return _event_key(*ROLES[named[0]])
    is_best = any(t.term in SINGLING or (t.low.endswith("est") and len(t.low) > 6) for t in words)
    if named and (is_best or named[-1] in SINGLE or named[0] == term("capital")):
        return None if is_plural(words[-1]) else tuple(sorted(set(named) - terms("city")))
    return None


def _of_field(reading: Reading) -> Iterator[Fact]:
    label = reading.tokens[reading.subject_span.stop : reading.body]
    words = [token for token in label if token.term and token.term not in _LABEL_FILLERS]
    value = reading.tokens[reading.body :]
    if not value or not words:
        return
    event = words[0].term if len(words) == 1 and words[0].term in EVENTS else ""
    slot = next((token.low for token in label if token.low in EVENTS.get(event, ())), "")
    if event and _is_date(value[0]):
        yield Fact(_event_key(event, WHEN), None, value[:1], words)
    elif len(value) <= 3 or _names_at(value, 0) == value:
        is_place = event in terms("born die")
        key = _event_key(event, slot or "in") if slot or is_place else _role_key(words)
        if key and not any(token.low in ("unknown", "n", "tbd", "various") for token in value):
            yield Fact(key, None, value, words, can_change=True)


def _of_events(reading: Reading) -> Iterator[Fact]:
    tokens = reading.tokens
    for index, token in enumerate(tokens):
        if token.term not in EVENTS or not (is_past(token) or token.low == "headquarters"):
            continue
        if any(t.kind == "not" or t.low in ("co", "re") for t in tokens[max(0, index - 3) : index]):
            continue
        rest = _until_next_event(tokens[index + 1 :])
        owner = None
        if rest and (rest[0].term or rest[0].low in ARTICLES) and not rest[0].low.endswith("ly"):
            named = _names_at(rest, 0, listing=False)
            if not named or index != reading.verb or any(t.low[-2:] == "'s" for t in named):
                continue
            owner, rest = name_terms(named), rest[rest.index(named[-1]) + 1 :]
            if "by" in EVENTS[token.term] and reading.owner:
                yield Fact(_event_key(token.term, "by"), owner, reading.subject, [token])
        elif not _is_of_subject(reading, index):
            continue
        yield from _slots(reading, index, owner, rest)


def _slots(
    reading: Reading, index: int, owner: tuple[str, ...] | None, rest: list[Token]
) -> Iterator[Fact]:
    event = reading.tokens[index]
    is_state = event.term in UNDATED
    for place, token in enumerate(rest):
        if token.low in EVENTS[event.term] and (names := _names_at(rest, place + 1)):
            yield Fact(_event_key(event.term, token.low), owner, names, [event, token], is_state)
    dates = [
        token
        for place, token in enumerate(rest)
        if _is_date(token) and (not place or rest[place - 1].low in ("in", "on", "the", ","))
    ]
    if not dates and index <= reading.verb + 2:
        dates = [t for t in reading.tokens[: min(index, reading.subject_span.start)] if _is_date(t)]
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
        yield Fact(_event_key(event.term, WHEN), owner, dates[:1], [event], scope=scope)


def _until_next_event(tokens: list[Token]) -> list[Token]:
    for index, token in enumerate(tokens):
        is_verb = (token.kind == "word" and is_past(token)) or token.low in COPULAS
        if is_verb or token.low in (";", ")", "which", "who", "but", "when", "after", "while"):
            return tokens[:index]
    return tokens


def _is_of_subject(reading: Reading, index: int) -> bool:
    """Whether a participle describes the subject, and not something mentioned on the way."""
    tokens = reading.tokens
    if index < reading.subject_span.start:
        return index == reading.body
    between = [token for token in tokens[reading.subject_span.stop : index] if not token.is_aside]
    if index in reading.subject_span:
        return tokens[index].is_aside
    if any(token.low in ("who", "whose", "when", "where", "while", "after") for token in between):
        return False
    if any(token.low == "and" for token in between[-2:]):
        return True
    if any(token.low in PREPOSITIONS - {"with"} for token in between):
        return False
    is_described = reading.verb >= 0 and tokens[reading.verb].low in COPULAS
    return is_described or not any(token.term and token.low[-2:] != "ly" for token in between)


def _names_at(tokens: list[Token], start: int, *, listing: bool = True) -> list[Token]:
    """The name or list of names that starts here, after any *the writer*."""
    while start < len(tokens) and (tokens[start].low in ("the", "a", "an") or (
        listing and (tokens[start].kind == "word" or _is_nationality(tokens, start))
    )):  # fmt: skip
        start += 1
    last = start - 1
    for index in range(start, len(tokens)):
        token = tokens[index]
        if token.kind == "name" or (token.value and token.value.label and index > start):
            last = index
        elif index == start or not (token.low in _IN_NAMES and (listing or token.low == "of")):
            break
    return tokens[start : last + 1]


def _is_nationality(tokens: list[Token], index: int) -> bool:
    is_adjective = index + 1 < len(tokens) and tokens[index + 1].kind == "word"
    return is_adjective and tokens[index].term in NATIONALITIES


def _of_roles(reading: Reading) -> Iterator[Fact]:
    tokens, verb = reading.tokens, reading.verb
    if verb < 0 or tokens[verb].low not in ("is", "was", "are") or not reading.subject:
        return
    after = [token for token in tokens[verb + 1 :] if token.phrase == tokens[verb].phrase]
    if not after or any(token.kind == "not" for token in after):
        return
    words = [token for token in reading.subject if token.kind == "word" or token.value]
    if words and (key := _role_key(words)):  # The capital of France is Paris.
        value = _names_at(tokens, verb + 1, listing=True) if after[0].kind != "word" else []
        is_short = len(after) == 1 and not is_past(after[0])
        yield Fact(key, reading.owner, after if is_short else value, words, can_change=True)
    elif after[0].low in ("a", "an"):  # Dukas was a French composer.
        nationalities = [token for token in after[1:4] if token.term in NATIONALITIES]
        if reading.terms & terms("language restaurant style") == set():
            yield Fact(("nationality",), None, nationalities, [])
    elif reading.owner and (after[0].low == "the" or after[0].kind == "name"):
        # Paris is the capital of France.
        words = [token for token in after if token.kind == "word" or token.value]
        words = [token for token in words if token.term not in KINDS or token is words[-1]]
        if words and name_terms(after) and not reading.qualities and (key := _role_key(words)):
            owner = tuple(token.term for token in after if token.kind == "name")
            yield Fact(key, owner, reading.subject, words, can_change=True)


def _of_lifespan(reading: Reading) -> Iterator[Fact]:
    """Ada Lovelace (10 December 1815 – 27 November 1852) was..."""
    aside = [token for token in reading.tokens[: max(reading.verb, 0)] if token.is_aside]
    for birth, dash, death in zip(aside, aside[1:], aside[2:], strict=False):
        if _is_date(birth) and _is_date(death) and dash.low in ("–", "—", "-", "--"):
            yield Fact((term("born"), WHEN), None, [birth], [])
            yield Fact((term("die"), WHEN), None, [death], [])
