"""Keys that two statements share if a rule could find them in conflict."""

import re
from collections.abc import Hashable

from wikiwright.claims.english.events import EVENTS, ROLES
from wikiwright.claims.english.meanings import KINDS, LIGHT, SINGLE, SINGLING
from wikiwright.claims.english.places import NATIONALITIES
from wikiwright.claims.facts import facts
from wikiwright.claims.quantities import quantities
from wikiwright.claims.reading import Reading
from wikiwright.claims.rules.acronyms import expansions
from wikiwright.claims.statements import Statement
from wikiwright.claims.words import topic_terms_of
from wikiwright.text.numbers import NUMBER_WORDS, RANK_WORDS
from wikiwright.text.values import COUNT, RANK

_DISTINCTIVE = 3
_SPELLED = "|".join(word for word in (*NUMBER_WORDS, *RANK_WORDS) if word not in ("one", "first"))
_VALUE = re.compile(
    rf"""(?<![\w.])(?:(?<![a-zA-Z]-)\d | (?:{_SPELLED})\b
        | (?:only|has|after|takes|lasts|every)\ one\b
        | (?:is|was)\ (?:the\ (?:first|\w+est)\b|in\ [A-Z]|an?\ \w+\ (?:by|in)\ [A-Z])
        | (?:stands|lies)\ (?:for|in)\b | short\ for\b)
    | \([A-Z]{{3,6}}s?\) | [A-Z]{{3}}\ \( | est\ [^,]{{0,40}}\ is\ (?:the\ )?[A-Z]""",
    re.VERBOSE,
)
_EVENT = re.compile(
    r"(?:ed|rn|lt|en|te|rs) (?:(?:by|in|at|after|under) (?:\w+ ){0,3})?(?:the )?[A-Z]"
)
_DISCOVERY = re.compile(r" (?:discover|invent|found|creat)ed ")
_COPULA = re.compile(r" (?:is|was) ")
_EVENT_TERMS = frozenset(EVENTS)
_ROLE_TERMS = frozenset({*ROLES, *SINGLE, *SINGLING, *NATIONALITIES})


def wording_keys(words: list[str], terms: frozenset[str]) -> list[Hashable]:
    """Shared by statements that differ only in their values, their names or a negation."""
    if not terms:
        return []
    plain = topic_terms_of(filter(str.islower, words)) - LIGHT
    keys: list[Hashable] = [hash(terms - LIGHT)]
    if len(plain) >= _DISTINCTIVE:
        return [*keys, hash(("plain", plain))]
    return keys + [
        hash((plain, name)) for name in (terms - plain - LIGHT) | ({""} if plain else set())
    ]


def may_hold_value(statement: Statement, terms: frozenset[str]) -> bool:
    """A quick look, which spares most statements the full reading."""
    text = statement.text
    if statement.is_aside:
        return False
    if not _EVENT_TERMS.isdisjoint(terms) and (_EVENT.search(text) or _DISCOVERY.search(text)):
        return True
    if not _ROLE_TERMS.isdisjoint(terms) and _COPULA.search(text):
        return True
    if statement.label and topic_terms_of(statement.label.split()) & (_EVENT_TERMS | _ROLE_TERMS):
        return True
    return _VALUE.search(text) is not None


def value_keys(reading: Reading) -> set[Hashable]:
    """Shared by statements with the same kind of value, whose subjects have a term in common."""
    keys: set[Hashable] = set(expansions(reading.text))
    for fact in facts(reading):
        owners = {*fact.owner, ""} if fact.owner else _subject_terms(reading)
        keys.update((fact.key, who) for who in owners)
    for quantity in quantities(reading):
        dimension = quantity.value.dimension
        words = quantity.frame if dimension in (COUNT, RANK) else ("",)
        keys.update((dimension, word, who) for word in words for who in _subject_terms(reading))
    return keys


def _subject_terms(reading: Reading) -> set[str]:
    """The empty term stands for the pages that name no subject."""
    named = set(reading.owner or reading.antecedent or reading.page.terms) | reading.qualities
    return (named - KINDS or named) | (set() if reading.page.names else {""})
