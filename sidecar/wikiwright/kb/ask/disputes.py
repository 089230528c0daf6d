"""Where what is about to be quoted is disputed: on record, or by another page or a source."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from msgspec import structs

from wikiwright.claims.conflicts import PageNames, find_conflicts
from wikiwright.claims.other_value import are_equal, differing_value, masked
from wikiwright.claims.pages import statements_of
from wikiwright.claims.statements import Statement
from wikiwright.claims.tokens import may_have_value
from wikiwright.kb.ask.answer import Quote, ShownDispute, View
from wikiwright.kb.ask.library import Library, QuotedPage
from wikiwright.kb.ask.selection import RankedPassage
from wikiwright.markdown.prose import plain_text, sentence_spans
from wikiwright.markdown.sections import heading_key
from wikiwright.search.query import Query
from wikiwright.search.ranking import RankedPage
from wikiwright.store.chunks import IndexedSentence
from wikiwright.text.words import terms_of
from wikiwright.vault.paths import stem_of
from wikiwright.wiki.entries import Entry, Side
from wikiwright.wiki.ledger import read_ledger

NOT_ENDORSED = "not yet endorsed"

_MOST_DISPUTES = 3
_MOST_RIVALS = 24
_LONGEST_VIEW = 700


def is_in_dispute(library: Library, path: str, sentence: IndexedSentence) -> bool:
    """Such a line is one side of a dispute, and is never quoted as the wiki's word."""
    is_below = "contradictions" in map(heading_key, sentence.headings[:-1])
    if is_below or sentence.kind not in ("quote", "item", "links"):
        return is_below
    return any(e.start <= sentence.start < e.end for e in library.recorded(path))


def flagged_disputes(
    library: Library, query: Query, pages: list[RankedPage], quotes: list[Quote]
) -> list[ShownDispute]:
    found = []
    for page in pages:
        note = library.note(page.path)
        own = [quote for quote in quotes if quote.path == page.path]
        for entry in library.recorded(note.path):
            line = note.lines.position(entry.start)[0]
            is_beside = entry.is_callout and any(0 <= line - q.end_line <= 2 for q in own)
            if (entry.is_open or entry.is_standing) and (
                is_beside or _bears_on(entry, query, page, own)
            ):
                about, views = plain_text(entry.summary), _views(library, note, entry)
                found.append(ShownDispute("open" if entry.is_open else "standing", about, views))
    return found


def _bears_on(entry: Entry, query: Query, page: RankedPage, quotes: list[Quote]) -> bool:
    """It has a word of the question or contests a quote, or the whole page is asked about."""
    said = f" {' '.join(terms_of(plain_text(entry.text), page.language))} "
    terms = zip(query.terms, page.in_names, page.anywhere, strict=True)
    asked = [term for term, name, has in terms if has and not name and not term.is_light]
    if not asked or any(term.credit(said) for term in asked):
        return True
    claim = set(terms_of(plain_text(entry.existing.claim), page.language))
    shared = (claim.intersection(terms_of(s.text, page.language)) for s in _sentences(quotes))
    return any(len(words) > 0.7 * len(claim) for words in shared)


def _views(library: Library, note: QuotedPage, entry: Entry) -> list[View]:
    def view(text: str, confidence: str | None) -> View:
        shown = plain_text(text)
        shown = shown[:_LONGEST_VIEW] + "…" * (len(shown) > _LONGEST_VIEW)
        return View(note.quote_at(entry.start, entry.end, shown), confidence or "not stated")

    if not (entry.existing.claim and entry.new.claim):
        return [view("\n" + entry.text.partition("\n")[2], note.confidence)]
    return [
        view(entry.existing.claim, note.confidence),
        view(entry.new.claim, _confidence_of(library, note, entry.new)),
    ]


def _confidence_of(library: Library, note: QuotedPage, side: Side) -> str | None:
    """A source's own confidence is behind the gate."""
    for source in side.sources:
        if page := library.page_named(library.layout.inner(source), note.path):
            return page.confidence
    return NOT_ENDORSED


def disputed_sources(
    library: Library, disputes: list[ShownDispute]
) -> Iterator[tuple[str, QuotedPage, Quote | None]]:
    """The sources on both sides, each with the page that cites it and any claim it contests."""
    for claim in (dispute.views[0].quote for dispute in disputes):
        note = library.note(claim.path)
        for entry in library.recorded(note.path):
            if note.line_at(entry.start) == claim.line:
                yield from ((source, note, None) for source in entry.existing.sources)
                yield from ((source, note, claim) for source in entry.new.sources)


def unflagged_disputes(
    library: Library, pages: list[RankedPage], shown: list[RankedPassage], told: list[ShownDispute]
) -> list[ShownDispute]:
    """Judges the quotes against each other and against other pages' sentences on the question."""
    quoted = [s for passage in shown for s in _stated(library, passage.page, passage.sentence)]
    if not quoted:
        return []
    hits = [(hit, page) for page in pages for hit in page.hits[:3] if hit.score >= 0.3]
    hits.sort(key=lambda pair: -pair[0].score)
    rivals = [s for hit, page in hits[:_MOST_RIVALS] for s in _stated(library, page, hit.sentence)]
    names = PageNames({page.path: (page.title, stem_of(page.path)) for page in pages})
    known = {view.quote.text.rstrip(".") for dispute in told for view in dispute.views}
    found: list[ShownDispute] = []
    for conflict in chain(*find_conflicts(dict.fromkeys(rivals + quoted), names)):
        a, b, values, *_ = conflict if conflict.a in quoted else conflict.turned()
        texts = {a.text.rstrip("."), b.text.rstrip(".")}
        is_new = a in quoted and not texts & known
        if is_new and not read_ledger(library.vault).is_dismissed(a.text, b.text):
            known |= texts
            sides = ((library.note(side.path), side) for side in (a, b))
            views = [View(note.quote(s), note.confidence or "not stated") for note, s in sides]
            summary = f"{values.a.written} or {values.b.written}"
            found.append(ShownDispute("unflagged", summary, views))
    return found[:_MOST_DISPUTES]


def _stated(library: Library, page: RankedPage, sentence: IndexedSentence) -> list[Statement]:
    """What the scan reads at its place. Only a sentence with a value can be contradicted."""
    statements = statements_of(library, page.path) if may_have_value(sentence.text) else ()
    return [each for each in statements if sentence.start <= each.start < sentence.end]


def _sentences(quotes: list[Quote]) -> Iterator[Quote]:
    for quote in quotes:
        for line in quote.text.split("\n")[:_MOST_RIVALS]:
            for start, end in sentence_spans(line, 0, len(line)):
                yield structs.replace(quote, text=line[start:end], markdown="")


def relation_of(
    sentences: list[IndexedSentence], claims: list[Quote]
) -> tuple[Literal["validates", "challenges"], IndexedSentence, Quote] | None:
    """A source's sentence that is a claim with another value, else one that has its words."""
    agreement, given = None, [(sentence, masked(sentence.text)) for sentence in sentences]
    for claim in _sentences(claims):
        words, figures = masked(claim.text)
        for sentence, (its_words, its_figures) in given:
            if its_words == words and differing_value(figures, its_figures):
                return "challenges", sentence, claim
            if its_words == words and are_equal(figures, its_figures):
                agreement = agreement or (sentence, claim)
    return ("validates", *agreement) if agreement else None
