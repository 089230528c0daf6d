"""Scores the chunks that SQLite shortlists, sentence by sentence, and groups them by page."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from wikiwright.search.chunks import Sentence
from wikiwright.search.query import Query, Term
from wikiwright.search.store import CHUNK_BITS, Store, StoredChunk

_SHORTLIST = 40
_KIND_WORTH = {"links": 0.5, "property": 0.8}


class Hit(NamedTuple):
    sentence: Sentence
    score: float
    own: list[float]
    """For each term of the query, its credit in the sentence itself."""


@dataclass
class Page:
    path: str
    title: str
    score: float
    coverage: float
    """The share of the query's weight that its best chunk, with its title, holds: 0 to 1."""
    named: float
    """The share of one of its names that the query says."""
    in_names: list[float]
    """For each term of the query, its credit in the page's title, file name or aliases."""
    anywhere: list[bool]
    """For each term of the query, whether the page has it at all."""
    hits: list[Hit]
    """The sentences of its shortlisted chunks, the best first."""

    @property
    def snippet(self) -> str:
        return self.hits[0].sentence.text if self.hits else ""


class Results(NamedTuple):
    query: Query
    pages: list[Page]


def rank(store: Store, query: Query, limit: int) -> Results:
    known = [term for term in query.terms if term.chunks]
    if not known or limit < 1:
        return Results(query, [])
    forms = {form for term in known for form, credit in term.forms.items() if credit >= 0.6}
    ids = store.best_chunks(sorted(forms), max(_SHORTLIST, 4 * limit))
    notes = [{chunk >> CHUNK_BITS for chunk in term.chunks} for term in query.terms]
    pages: dict[str, Page] = {}
    scored = (_score(query, chunk, notes) for chunk in store.chunks(ids))
    for page in sorted(scored, key=lambda page: (-page.score, page.path)):
        if pages.setdefault(page.path, page) is not page:
            pages[page.path].hits += page.hits
    for page in pages.values():
        page.hits.sort(key=lambda hit: (-hit.score, hit.sentence.start))
    return Results(query, list(pages.values())[:limit])


def _score(query: Query, chunk: StoredChunk, notes: list[set[int]]) -> Page:
    terms, total = query.terms, query.weight
    in_names = [term.credit(chunk.names) for term in terms]
    around = chunk.labels + chunk.headings
    present = [
        max(name, term.credit(chunk.body), 0.8 * term.credit(around))
        for term, name in zip(terms, in_names, strict=True)
    ]
    hits = []
    for sentence, line in zip(chunk.sentences(), chunk.body.split("\n"), strict=False):
        own = [term.credit(line) if has else 0.0 for term, has in zip(terms, present, strict=True)]
        held = sum(t.weight * max(o, 0.6 * n) for t, o, n in zip(terms, own, in_names, strict=True))
        score = (held + 0.3 * _adjacent(terms, own, line)) / total
        hits.append(Hit(sentence, score * _KIND_WORTH.get(sentence.kind, 1.0), own))
    coverage = sum(term.weight * has for term, has in zip(terms, present, strict=True)) / total
    best = max((hit.score for hit in hits), default=0.0)
    named = _named(terms, chunk.names)
    title = sum(term.weight * name for term, name in zip(terms, in_names, strict=True)) / total
    score = _bm25(query, chunk) + 0.5 * coverage + 0.5 * best + named * title
    anywhere = [chunk.id >> CHUNK_BITS in found for found in notes]
    return Page(chunk.path, chunk.title, score, coverage, named, in_names, anywhere, hits)


def _bm25(query: Query, chunk: StoredChunk) -> float:
    usual = query.totals.size / query.totals.chunks or 1
    damping = 1.0 * (0.5 + 0.5 * chunk.body.count(" ") / usual)
    text, score = chunk.body + chunk.names + chunk.labels + chunk.headings, 0.0
    for term in query.terms:
        if chunk.id in term.chunks:
            count = sum(text.count(needle) * credit**2 for needle, credit in term.needles)
            score += term.weight * count / (count + damping)
    return score / query.weight


def _adjacent(terms: list[Term], own: list[float], line: str) -> float:
    """The weight of the query's neighbouring terms that are close in the sentence too."""
    pairs = [
        (a, b) for (a, has_a), (b, has_b) in pairwise(zip(terms, own, strict=True)) if has_a * has_b
    ]
    if not pairs:
        return 0.0
    words = line.split()
    places = {id(t): [n for n, w in enumerate(words) if w in t.forms] for p in pairs for t in p}
    return sum(
        min(a.weight, b.weight)
        for a, b in pairs
        if any(0 < abs(y - x) <= 2 for x in places[id(a)] for y in places[id(b)])
    )


def _named(terms: list[Term], names: str) -> float:
    asked = {form for term in terms for form, credit in term.forms.items() if credit >= 0.7}
    shares = (
        sum(word in asked for word in words) / len(words)
        for name in names.split("\n")
        if (words := name.split())
    )
    return max(shares, default=0.0)
