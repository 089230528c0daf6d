"""Sets a source's facts against the wiki: each is new, already there, or a contradiction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from wikiwright.claims.conflicts import find_conflicts
from wikiwright.claims.judge import judge
from wikiwright.claims.statements import Statement, read_statements
from wikiwright.claims.verdict import UNRELATED, Verdict
from wikiwright.kb.ingest.attribution import reported_claim
from wikiwright.kb.ingest.catalogue import Catalogue, Page
from wikiwright.kb.ingest.facts import Fact, content_terms
from wikiwright.kb.ingest.sentences import without_tldr
from wikiwright.progress import Progress
from wikiwright.wiki.ledger import Ledger

_PAGES_THAT_MENTION = 20
_RESTATES = 0.5
_Known = tuple[frozenset[str], Statement]


class Dispute(NamedTuple):
    existing: str
    new: str
    summary: str


@dataclass
class Placement:
    """What one source does to one page."""

    added: list[Fact] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)
    is_corroborated: bool = False


def place(
    source: str, facts: Sequence[Fact], catalogue: Catalogue, ledger: Ledger, progress: Progress
) -> dict[Page, Placement]:
    stated = _statements(facts, catalogue, progress)
    placements: dict[Page, Placement] = defaultdict(Placement)
    disputed: set[str] = set()
    progress.report("Looking for contradictions")
    for fact, page, dispute in _disputes(source, facts, stated, catalogue):
        if ledger.is_dismissed(dispute.existing, dispute.new):
            continue
        is_told = not disputed.isdisjoint((fact.text, fact.quote))
        if not is_told and all(d.existing != dispute.existing for d in placements[page].disputes):
            placements[page].disputes.append(dispute)
        disputed.update(filter(None, (fact.text, fact.quote)))
    known: dict[Page, list[_Known]] = {}
    for fact in facts:
        if not fact.is_kept or not disputed.isdisjoint((fact.text, fact.quote)):
            continue
        if fact.page not in known:
            known[fact.page] = [(content_terms(s.text), s) for s in stated.get(fact.page.path, ())]
        _merge(fact, placements[fact.page], known[fact.page])
    return {page: placed for page, placed in placements.items() if placed != Placement()}


def _statements(
    facts: Sequence[Fact], catalogue: Catalogue, progress: Progress
) -> dict[str, list[Statement]]:
    """Those of the pages that the source names, and what other pages say of its subjects."""
    subjects = dict.fromkeys(fact.page for fact in facts)
    named = [*subjects, *(m.page for fact in facts for m in catalogue.mentions(fact.text))]
    paths = [path for path in dict.fromkeys(page.path for page in named) if path in catalogue.texts]
    stated = {}
    for done, path in enumerate(paths):
        progress.report("Reading pages", done, len(paths))
        stated[path] = _page_statements(path, catalogue)
    titles = [page.title for page in subjects if not page.path or page == facts[0].page]
    others = [p for p, text in catalogue.texts.items() if any(name in text for name in titles)]
    for path in [path for path in others if path not in stated][:_PAGES_THAT_MENTION]:
        statements = _page_statements(path, catalogue)
        stated[path] = [s for s in statements if any(name in s.text for name in titles)]
    return stated


def _page_statements(path: str, catalogue: Catalogue) -> list[Statement]:
    statements = read_statements(path, catalogue.texts[path])
    return [_reworded(statement, without_tldr(statement.text)) for statement in statements]


def _reworded(statement: Statement, text: str) -> Statement:
    return statement if text == statement.text else replace(statement, text=text, label="")


def _disputes(
    source: str, facts: Sequence[Fact], stated: dict[str, list[Statement]], catalogue: Catalogue
) -> list[tuple[Fact, Page, Dispute]]:
    """Those that the reader declared, then the judge's, a fact's own page before any other."""
    disputes = [
        (fact, fact.page, Dispute(without_tldr(fact.contradicts), fact.text, _summary(fact.page)))
        for fact in facts
        if fact.contradicts
    ]
    new = [_as_statement(fact, source, at) for at, fact in enumerate(facts)]
    written = {(s.path, s.start): s for page in stated.values() for s in page}
    old = [
        s if "Counterarguments" in "".join(s.headings) else _reworded(s, reported_claim(s.text))
        for s in written.values()
    ]
    found = find_conflicts(new, old)
    found.sort(key=lambda c: (c.b.path != facts[c.a.line].page.path, not facts[c.a.line].is_kept))
    for conflict in found:
        fact, page, verdict = (
            facts[conflict.a.line],
            catalogue.pages[conflict.b.path],
            conflict.verdict,
        )
        summary = _summary(fact.page, verdict)
        disputes.append(
            (fact, page, Dispute(written[page.path, conflict.b.start].text, fact.text, summary))
        )
    return disputes


def _as_statement(fact: Fact, source: str = "", number: int = 0) -> Statement:
    """`line` carries the fact's number through the judge."""
    text = fact.text if fact.kind == "counterargument" else reported_claim(fact.text)
    statement = _reworded(fact.statement or Statement(text), text)
    return replace(statement, path=source, line=number, page=(fact.page.title,))


def _summary(page: Page, verdict: Verdict = UNRELATED) -> str:
    if verdict.a and verdict.b:
        # A bare "three" or "1957" needs the word for what it counts or dates.
        aspect = verdict.about.partition(": ")[2] if verdict.kind in ("amount", "date") else ""
        subject = f"{page.title} ({aspect})" if aspect else page.title
        return f"{subject}: the wiki says {verdict.b}, the new source says {verdict.a}."
    return f"The wiki and the new source disagree about {page.title}."


def _merge(fact: Fact, placement: Placement, known: list[_Known]) -> None:
    """A fact that the page has already only lends it a source."""
    terms = content_terms(reported_claim(fact.text))
    own = terms - content_terms(fact.page.title) or terms
    for other, statement in known:
        is_same = fact.text == statement.text
        if is_same or (len(own & other) >= len(own) * _RESTATES and _agree(fact, statement)):
            placement.is_corroborated = True
            if is_same or own <= other:
                return
    if all(added.text != fact.text for added in placement.added):
        placement.added.append(fact)


def _agree(fact: Fact, statement: Statement) -> bool:
    return judge(_as_statement(fact), statement).relation == "agree"
