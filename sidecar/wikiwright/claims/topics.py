"""What a page's names say about its subject."""

import re
from functools import lru_cache
from typing import NamedTuple

from wikiwright.claims.english.meanings import EDITIONS, PLACEHOLDERS, PLAIN_TITLES
from wikiwright.claims.words import COMPOUND, term, terms, topic_terms

_BRACKETED = re.compile(r"\(([^()]*)\)")
_DATED = re.compile(r"(?<![^\W_])(?:19|20)\d\d(?:-\d\d){0,2}(?![^\W_])")
_NUMBER = re.compile(r"(?<![\w.])v?\d+(?:\.\d+)*(?!\w)", re.IGNORECASE)
_VERSION = re.compile(r"\b(?:v|version )(\d+(?:\.\d+)*)", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]+")
_SHORT_NAME = re.compile(r"[A-Z][A-Za-z0-9]")
_ABOUT = ("on", "of", "about", "to")


class PageSubject(NamedTuple):
    names: tuple[frozenset[str], ...]
    """The terms of each name that it goes by. None where it is called `Notes` or `a`."""
    spellings: frozenset[tuple[str, ...]]
    """The same names word for word: *Line commands* is not *Command line*."""
    terms: frozenset[str]
    sense: frozenset[str]
    """What tells it from a namesake: *Mercury (planet)*, *Acme v2*, *Acme on Linux*."""
    date: str
    """Of a daily note, or a report on one year."""
    is_blank: bool
    """Its names are placeholders, so it could be about anything."""


@lru_cache(maxsize=1 << 14)
def topic_of(names: tuple[str, ...]) -> PageSubject:
    found: list[tuple[str, ...]] = []
    sense: frozenset[str] = frozenset()
    for name in names:
        outside = _BRACKETED.sub(" ", name)
        found.append(_name_words(outside))
        sense |= topic_terms(outside) & EDITIONS | set(_VERSION.findall(outside))
        for inside in _BRACKETED.findall(name):
            if inside.isupper() or outside.strip().isupper():
                found.append(_name_words(inside))
            else:
                sense |= topic_terms(inside) | set(_DATED.findall(inside))
    dated = next(filter(None, map(_DATED.search, names)), None)
    spellings = tuple(dict.fromkeys(filter(None, found)))
    kept = tuple(filter(None, (terms(" ".join(words)) for words in spellings)))
    date, is_blank = dated[0] if dated else "", all(map(_is_placeholder, names))
    return PageSubject(kept, frozenset(spellings), frozenset().union(*kept), sense, date, is_blank)


def _name_words(name: str) -> tuple[str, ...]:
    """Without what only says what kind of page it is: *Notes on the*, *overview*."""
    if _is_placeholder(name):
        return ()
    name = name.replace("_", " ")
    words = [word.lower() for word in COMPOUND.findall(name)]
    while words and term(words[-1]) in PLAIN_TITLES:
        words.pop()
    if len(words) > 2 and term(words[0]) in PLAIN_TITLES and words[1] in _ABOUT:
        del words[:2]
    words = words[1:] if words[:1] == ["the"] else words
    return (*words, *_NUMBER.findall(_DATED.sub(" ", name))) if words else ()


def _is_placeholder(name: str) -> bool:
    """*Untitled 3*, *note-a*, *b*, or a date."""
    if _SHORT_NAME.fullmatch(name.strip()):
        return False
    words = _LETTERS.findall(name)
    return all(
        (len(word) == 1 and word.isascii()) or topic_terms(word) <= PLACEHOLDERS for word in words
    )


def differ_in_sense(a: PageSubject, b: PageSubject) -> bool:
    """As *Mercury (planet)* and *Mercury (element)* do."""
    return bool(a.sense and b.sense) and a.sense.isdisjoint(b.sense)


def is_one_subject(a: PageSubject, b: PageSubject) -> bool:
    """Whether two pages are about the very same thing."""
    return not differ_in_sense(a, b) and not a.spellings.isdisjoint(b.spellings)
