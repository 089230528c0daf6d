"""Keys that two statements share if a rule could find them in conflict."""

import re
import zlib
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from wikiwright.claims.attributes import attributes
from wikiwright.claims.english.events import EVENTS, ROLES
from wikiwright.claims.english.meanings import KINDS, LIGHT, OPPOSITES, SINGLE
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.quantities import counted, quantities
from wikiwright.claims.rules.acronyms import expansions
from wikiwright.claims.statements import Statement, only_prose
from wikiwright.claims.tokens import Token, read_tokens
from wikiwright.claims.topics import topic_of
from wikiwright.claims.words import topic_terms, topic_terms_of
from wikiwright.text.numbers import NUMBER_WORDS, RANK_WORDS
from wikiwright.text.values import COUNT, LABEL, RANK, Value

_SHORT = 8
_LONGEST_PARSED = 200
_SPELLED = "|".join(word for word in (*NUMBER_WORDS, *RANK_WORDS) if word not in ("one", "first"))
_VALUE = re.compile(
    rf"""(?<![\w.])(?:(?<![a-zA-Z]-)\d | (?:{_SPELLED})\b
        | (?:only|has|after|takes|lasts|every)\ one\b
        | stands\ for\b | short\ for\b)
    | \([A-Z]{{3,6}}s?\) | [A-Z]{{3}}\ \( """,
    re.VERBOSE,
)
_DIGITS = re.compile(r"\d")
_EVENT = re.compile(
    r"(?:ed|rn|lt|en|te|rs) (?:(?:by|in|at|after|under) (?:\w+ ){0,3})?(?:the )?[A-Z]"
)
_COPULA = re.compile(r" (?:is|was) ")
_EVENT_TERMS = frozenset(EVENTS)
_ROLE_TERMS = frozenset({*ROLES, *SINGLE})


class Digest(NamedTuple):
    keys: tuple[int, ...]
    """As checksums, which are the same in every process."""
    values: tuple[Value, ...]
    """Its amounts and dates. The `label` of a count is what it counts."""


def digest_of(statement: Statement) -> Digest:
    text = statement.text
    if len(text) > _LONGEST_PARSED:  # The rules can tell only a copy of it with another figure.
        keys: set[Hashable] = {_DIGITS.sub("", text)}
        tokens = read_tokens(only_prose(text)) if _VALUE.search(text) else []
    else:
        terms = topic_terms(text)
        keys = _wording_keys(terms, topic_of(statement.page).terms)
        parsed = Parsed(statement) if _may_hold_value(statement, terms) else None
        keys |= _value_keys(parsed) if parsed else set()
        tokens = parsed.tokens if parsed else []
    return Digest(
        tuple(sorted(zlib.crc32(ascii(key).encode()) for key in keys)),
        tuple(_values(tokens, text)),
    )


def _values(tokens: list[Token], text: str) -> Iterator[Value]:
    for at, token in enumerate(tokens):
        if token.value and token.value.dimension not in (LABEL, RANK) and token.low != "one":
            noun = counted(tokens, at, text) if token.value.dimension == COUNT else ""
            yield token.value._replace(label=noun)


def _wording_keys(terms: frozenset[str], page: frozenset[str]) -> set[Hashable]:
    """Shared by statements that differ only in their values, a negation or an opposite."""
    keys: set[Hashable] = set()
    for said in {terms - LIGHT, (terms | page) - LIGHT}:  # The other may name what "it" is.
        turned = said & OPPOSITES.keys() if len(said) <= _SHORT else ()
        keys.update(" ".join(sorted(each)) for each in (said, *(said - {t} for t in turned)))
    return keys - {""}


def _may_hold_value(statement: Statement, terms: frozenset[str]) -> bool:
    """A quick look, which spares most statements the full parse."""
    text = statement.text
    if statement.is_aside:
        return False
    if not _EVENT_TERMS.isdisjoint(terms) and _EVENT.search(text):
        return True
    if not _ROLE_TERMS.isdisjoint(terms) and _COPULA.search(text):
        return True
    if statement.label and topic_terms_of(statement.label.split()) & (_EVENT_TERMS | _ROLE_TERMS):
        return True
    return _VALUE.search(text) is not None


def _value_keys(parsed: Parsed) -> set[Hashable]:
    """Shared by statements with the same kind of value, whose subjects have a term in common."""
    keys: set[Hashable] = set(expansions(parsed.text))
    keys.update((each.key, who) for each in attributes(parsed) for who in _subject_terms(parsed))
    for quantity in quantities(parsed):
        dimension = quantity.value.dimension
        words = quantity.frame if dimension in (COUNT, RANK) else ("",)
        keys.update((dimension, word, who) for word in words for who in _subject_terms(parsed))
    return keys


def _subject_terms(parsed: Parsed) -> set[str]:
    """The empty term stands for the pages that name no subject."""
    named = set(parsed.owner or parsed.antecedent or parsed.page.terms) | parsed.qualities
    return (named - KINDS or named) | (set() if parsed.page.names else {""})
