"""Keys that two statements share if a rule could find them in conflict."""

import re
from collections.abc import Hashable

from wikiwright.claims.attributes import attributes
from wikiwright.claims.english.events import EVENTS, ROLES
from wikiwright.claims.english.meanings import KINDS, LIGHT, SINGLE, SINGLING
from wikiwright.claims.english.places import NATIONALITIES
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.quantities import quantities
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
    """A quick look, which spares most statements the full parse."""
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


def value_keys(parsed: Parsed) -> set[Hashable]:
    """Shared by statements with the same kind of value, whose subjects have a term in common."""
    keys: set[Hashable] = set(expansions(parsed.text))
    for attribute in attributes(parsed):
        owners = {*attribute.owner, ""} if attribute.owner else _subject_terms(parsed)
        keys.update((attribute.key, who) for who in owners)
    for quantity in quantities(parsed):
        dimension = quantity.value.dimension
        words = quantity.frame if dimension in (COUNT, RANK) else ("",)
        keys.update((dimension, word, who) for word in words for who in _subject_terms(parsed))
    return keys


def _subject_terms(parsed: Parsed) -> set[str]:
    """The empty term stands for the pages that name no subject."""
    named = set(parsed.owner or parsed.antecedent or parsed.page.terms) | parsed.qualities
    return (named - KINDS or named) | (set() if parsed.page.names else {""})
