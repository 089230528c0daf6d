"""The conflicts that code can show: one named subject, one attribute, two values."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wikiwright.claims.attributes import attributes
from wikiwright.claims.conflicts import Conflict, judge_pairs, sharing_keys
from wikiwright.claims.neighbours import Neighbours
from wikiwright.claims.own_page import against_own_page, gives_a_figure
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.quantities import quantities
from wikiwright.claims.statements import Statement
from wikiwright.claims.stored import StoredStatement
from wikiwright.claims.topics import is_one_subject
from wikiwright.claims.words import topic_terms
from wikiwright.text.names import slug_key
from wikiwright.text.values import COUNT
from wikiwright.text.words import WORD, content_terms, is_stop_word, name_words

_REPEATED = 0.6
_NUMBERS = re.compile(r"\d+")


def findings_of(neighbours: Neighbours, sought: Sequence[StoredStatement]) -> list[Conflict]:
    """Side `a` is among `sought`."""
    stored, wanted = neighbours.statements, set(sought)
    places = {place for place, said in enumerate(stored) if said in wanted}
    pairs = (
        (stored[x], stored[y])
        for x, y in sharing_keys([() if said.is_pointer else said.keys for said in stored], places)
    )
    judged = judge_pairs((a.statement, b.statement) for a, b in pairs if _may_conflict(a, b))
    named = [(c, subject) for c in judged if (subject := _subject_of(neighbours, c))]
    found = {frozenset(conflict[:2]): conflict for conflict, _ in named}
    facts = {(subject, c.verdict.a, c.verdict.b): c for c, subject in reversed(named)}
    own = {said.statement for said in sought}
    for (subject, _, _), conflict in facts.items():
        for again in _repetitions(neighbours, conflict, subject):
            if again.a in own and again.a.path != again.b.path:
                found.setdefault(frozenset(again[:2]), again)
    for conflict in _across_links(neighbours, sought):
        a, b, verdict = conflict
        if a not in own:
            conflict = Conflict(b, a, replace(verdict, a=verdict.b, b=verdict.a))
        if conflict.a in own and not _is_series(a, b):
            found.setdefault(frozenset((a, b)), conflict)
    return [c for c in found.values() if not _says_both(neighbours, c)]


def _says_both(neighbours: Neighbours, conflict: Conflict) -> bool:
    """One page has both statements, as a copy of the other does, so its writer saw no conflict."""
    a, b, _ = conflict
    return any(
        said.statement.text == other.text
        for own, other in ((a, b), (b, a))
        for said in neighbours.pages[own.path].statements
    )


def _across_links(neighbours: Neighbours, sought: Sequence[StoredStatement]) -> Iterator[Conflict]:
    """What the sought statements say of other pages, and what others say of theirs."""
    pages = {neighbours.pages[said.statement.path] for said in sought}
    for said in filter(gives_a_figure, neighbours.statements):
        is_own = neighbours.pages[said.statement.path] in pages
        for page in neighbours.subjects(said):
            if is_own or page in pages:
                yield from against_own_page(neighbours, said, page)


def _may_conflict(x: StoredStatement, y: StoredStatement) -> bool:
    a, b = x.statement, y.statement
    if a.owner and b.owner and a.page[0] != b.page[0]:
        return False  # A row of figures belongs to what its page is about.
    return a.path != b.path and not _is_series(a, b)


def _is_series(a: Statement, b: Statement) -> bool:
    """Each note of a series, such as *Sprint 4* or *2026-W11*, speaks of its own time."""
    return a.page[0] != b.page[0] and _NUMBERS.sub("", a.page[0]) == _NUMBERS.sub("", b.page[0])


def _subject_of(neighbours: Neighbours, conflict: Conflict) -> str:
    """The name that both sides are about. Empty where there is none, or two attributes may be."""
    a, b = Parsed(conflict.a), Parsed(conflict.b)
    if conflict.verdict.kind == "acronym":
        short = conflict.verdict.about.partition(":")[0]
        names = (name for page in neighbours.pages.values() for name in page.names)
        return short if any(short in WORD.findall(name) for name in names if short in name) else ""
    if not _is_one_attribute(a, b) or not _is_one_attribute(b, a):
        return ""
    if is_one_subject(a.page, b.page) and not a.owner and not b.owner:
        return a.statement.page[0]
    shared = [n for n in (*_subjects(a), *_subjects(b)) if _is_about(a, n) and _is_about(b, n)]
    named = (n for n in shared if slug_key(n) in neighbours.by_name or _is_proper(neighbours, n))
    return next(named, "")


def _is_one_attribute(a: Parsed, b: Parsed) -> bool:
    if attributes(a):
        return True
    if a.statement.is_property and b.statement.is_property:
        return False  # What only properties say may be a plugin's record of the note.
    if a.is_field and b.is_field:
        return name_words(a.statement.label) == name_words(b.statement.label)
    opening = {token.term for token in a.tokens[a.body : a.subject_span.start] if token.term}
    if not opening <= b.known:
        return False  # "With a smaller battery, ..." sets a condition.
    if a.statement.owner:  # A cell cannot say on what or against whom, as a sentence can.
        return {token.term for token in b.tokens if token.kind == "name"} <= a.known
    # In "Moby Dick, chapter 8" the number counts nothing.
    last = a.tokens[-1].value
    return a.is_field or a.verb >= 0 or not last or last.dimension != COUNT


def _repetitions(neighbours: Neighbours, conflict: Conflict, subject: str) -> Iterator[Conflict]:
    """Once a count is in dispute, its other statements are found with less care."""
    a, b, verdict = conflict
    for own, written in ((a, verdict.a), (b, verdict.b)):
        counted = _counted(Parsed(own), written)
        holders = (said for t in content_terms(counted) for said in neighbours.holders.get(t, ()))
        for statement in (said.statement for said in holders if written in said.statement.text):
            again = Parsed(statement)
            is_plain = again.is_assertion and not (again.hedges or again.is_earlier or again.dates)
            is_own = set(again.owner) <= Parsed(a).known | Parsed(b).known
            is_same = _counted(again, written) == counted and again.versions == Parsed(a).versions
            if is_plain and is_own and is_same and topic_terms(subject) <= again.known:
                sides = (statement, b) if own is a else (a, statement)
                yield Conflict(*sides, replace(verdict, score=_REPEATED))


def _counted(parsed: Parsed, written: str) -> str:
    found = (q for q in quantities(parsed) if q.noun and parsed.written(q.token) == written)
    return next((quantity.noun[-1].low for quantity in found), "")


def _subjects(parsed: Parsed) -> Iterator[str]:
    """The names in it or in the sentence that its *it* stands for, as written, and its page's."""
    yield from parsed.statement.page if parsed.page.names else ()
    yield from (parsed.written(token) for token in parsed.subject if token.kind == "name")
    for each in (parsed, Parsed(Statement(parsed.statement.previous))):
        if names := [token for token in each.subject if token.term in each.owner]:
            yield re.sub("['’]s$", "", each.written(names[0], names[-1]))


def _is_about(parsed: Parsed, name: str) -> bool:
    terms = topic_terms(name)
    if terms <= parsed.terms:
        return bool(terms)
    if parsed.owner or parsed.antecedent:
        return terms <= parsed.known and set(parsed.owner or parsed.antecedent) <= terms
    return terms <= parsed.page.terms


def _is_proper(neighbours: Neighbours, name: str) -> bool:
    """*Mars* is one and *Backups* is not, if the vault writes *backups* too."""
    first = name.split()[0]
    holders = (said for term in content_terms(first) for said in neighbours.holders.get(term, ()))
    lower = re.compile(rf"(?<![\w/.-]){re.escape(name.lower())}(?![\w/-])")
    is_name = name != name.lower() and not is_stop_word(name)
    return is_name and not any(lower.search(s.statement.text) for s in holders)
