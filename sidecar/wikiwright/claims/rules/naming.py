"""Names as values: which ones differ, and what to call a disputed fact."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import JaroWinkler

from wikiwright.claims.parsed import Parsed, name_term, name_terms
from wikiwright.claims.tokens import Token
from wikiwright.claims.words import term

_RESPELLED = 0.93
_MAX_WORDS = 5
_POSSESSIVE = re.compile("['’]s$")


def different_names(a: list[Token], b: list[Token]) -> bool:
    """False where one could be a short form, a spelling or a part of the other."""
    terms_a, terms_b = (frozenset(filter(None, map(name_term, name))) for name in (a, b))
    if not terms_a or not terms_b or terms_a <= terms_b or terms_b <= terms_a:
        return False
    if _abbreviates(a, b) or _abbreviates(b, a):
        return False
    only_a, only_b = terms_a - terms_b, terms_b - terms_a
    return not any(_is_respelled(x, y) for x in only_a for y in only_b)


def _is_respelled(a: str, b: str) -> bool:
    if not (a.isalpha() and b.isalpha()):
        return a.replace("-", "") == b.replace("-", "")
    is_initial = min(len(a), len(b)) != 2 and (a.startswith(b) or b.startswith(a))
    return is_initial or JaroWinkler.similarity(a, b) >= _RESPELLED


def _abbreviates(short: list[Token], long: list[Token]) -> bool:
    initials = "".join(token.low[0] for token in long if token.term)
    return len(initials) > 1 and short[0].low.replace(".", "").startswith(initials)


def subject_name(a: Parsed, b: Parsed) -> str:
    """The fuller of the two subjects' names, else a page's."""
    found = []
    for parsed in (a, b):
        if names := [token for token in parsed.subject if name_terms([token])]:
            found.append(_POSSESSIVE.sub("", parsed.written(names[0], names[-1])))
    pages = (parsed.statement.page[0] for parsed in (a, b) if parsed.page.names)
    return max(found, key=len) if found else next(pages, "")


def describe(a: Parsed, b: Parsed, words: Iterable[Token]) -> str:
    """`Subject: some words`, with the words taken from `a`."""
    subject = subject_name(a, b)
    said = [a.written(token) for token in words if token.term]
    said = [w for w in {term(w): w for w in said}.values() if w not in subject.split()]
    return ": ".join(filter(None, (subject, " ".join(said[:_MAX_WORDS]))))
