"""What a page's names say about its subject."""

import re
from functools import lru_cache
from typing import NamedTuple

from wikiwright.claims.english.meanings import EDITIONS, KINDS, PLAIN_TITLES
from wikiwright.claims.words import term, topic_terms

_BRACKETED = re.compile(r"\(([^()]*)\)")
_DATED = re.compile(r"(?<![^\W_])(?:19|20)\d\d(?:-\d\d){0,2}(?![^\W_])")
_NUMBER = re.compile(r"(?<![\w.])v?\d+(?:\.\d+)*(?!\w)", re.IGNORECASE)
_VERSION = re.compile(r"\b(?:v|version )(\d+(?:\.\d+)*)", re.IGNORECASE)
_SERIAL = re.compile(r"[a-z]{1,2}|[a-z]?\d+[a-z]?|(?:note|page|doc|file|pair|case)\d+[a-z]?")


class Page(NamedTuple):
    names: tuple[frozenset[str], ...]
    """The terms of each name that it goes by. None where it is called `Notes` or `a`."""
    terms: frozenset[str]
    sense: frozenset[str]
    """What tells it from a namesake: *Mercury (planet)*, *Acme v2*, *Acme on Linux*."""
    date: str
    """Of a daily note, or a report on one year."""


@lru_cache(maxsize=1 << 14)
def read_page(names: tuple[str, ...]) -> Page:
    found: list[frozenset[str]] = []
    sense: frozenset[str] = frozenset()
    for name in names:
        outside = _BRACKETED.sub(" ", name)
        found.append(_name_terms(outside))
        sense |= topic_terms(outside) & EDITIONS | set(_VERSION.findall(outside))
        for inside in _BRACKETED.findall(name):
            if inside.isupper() or outside.strip().isupper():
                found.append(_name_terms(inside))
            else:
                sense |= topic_terms(inside) | set(_DATED.findall(inside))
    dated = next(filter(None, map(_DATED.search, names)), None)
    kept = tuple(dict.fromkeys(filter(None, found)))
    return Page(kept, frozenset().union(*kept), sense, dated[0] if dated else "")


def _name_terms(name: str) -> frozenset[str]:
    name = _DATED.sub(" ", name.replace("_", " "))
    found = topic_terms(name) - PLAIN_TITLES
    if all(_SERIAL.fullmatch(word) for word in found) and not _is_short_name(name):
        return frozenset()
    return found | {term(number) for number in _NUMBER.findall(name)}


def _is_short_name(name: str) -> bool:
    return len(name.strip()) == 2 and name.strip().isalpha() and name[0].isupper()


def is_one_subject(a: Page, b: Page) -> bool:
    """Whether two pages are about the very same thing."""
    if a.sense and b.sense and not a.sense & b.sense:
        return False
    return any(x == y or (x & y - KINDS and x ^ y <= KINDS and (x < y or y < x))
               for x in a.names for y in b.names)  # fmt: skip
