"""Where a source and the wiki give different figures: a contradiction, or a question."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from wikiwright.claims.figures import Figure
from wikiwright.claims.other_value import (
    VALUE_MARK,
    Conflict,
    OtherValue,
    differing_value,
    disagreements,
    masked,
)
from wikiwright.claims.statements import Statement, statements_in
from wikiwright.dialogue import Choice, Question
from wikiwright.kb.ingest.additions import Addition
from wikiwright.kb.ingest.page_edit import own_headings
from wikiwright.kb.ingest.page_names import PageNames, TargetPage
from wikiwright.kb.ingest.passages import is_denial
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text
from wikiwright.vault.paths import stem_of
from wikiwright.wiki.ledger import read_ledger

_CONTRADICTION, _BOTH = "contradiction", "both"


class Dispute(NamedTuple):
    page: TargetPage
    addition: Addition
    existing: Statement
    new: Statement
    values: OtherValue | None = None
    """The source's and then the wiki's. None where a model or an agent saw the dispute."""
    is_sure: bool = True

    @property
    def summary(self) -> str:
        if not self.values:
            return f"The wiki and the new source disagree about {self.page.title}"
        places = ("the page", *self.existing.headings), ("the new source", *self.new.headings)
        return OtherValue(*reversed(self.values)).in_words(self.page.title, *places)


def find_disputes(
    source: Note, additions: Sequence[Addition], names: PageNames, answers: Mapping[str, str] | None
) -> tuple[list[Dispute], list[Question]]:
    """The contradictions, and the questions still open. Without `answers` nothing is asked."""
    found = [
        Dispute(each.page, each, Statement(each.contradicts), Statement(plain_text(each.markdown)))
        for each in additions
        if each.contradicts
    ]
    for page, said in _said_of_pages(source, additions, names).items():
        stated = [
            _on_page(statement, page, names)
            for note in names.wiki.readable([page.path])
            for statement in statements_in(note)
            if not statement.is_aside and not any(map(is_denial, statement.headings[1:]))
        ]
        ours, theirs = _unnamed(list(said), page, names), _unnamed(stated, page, names)
        for conflict in _same_sentences(list(ours), list(theirs)):
            new, old = ours[conflict.a], theirs[conflict.b]
            found.append(
                Dispute(page, said[new], old, new, conflict.values, not _are_apart(new, old))
            )
        for conflict in _alike_sentences(list(ours), list(theirs)) if answers is not None else ():
            new, old = ours[conflict.a], theirs[conflict.b]
            found.append(Dispute(page, said[new], old, new, conflict.values, is_sure=False))
    ledger, disputes, questions = read_ledger(names.wiki.vault), list[Dispute](), list[Question]()
    seen: set[tuple[TargetPage, str, tuple[str, ...]]] = set()
    for each in found:
        # A claim and the sentence that it quotes are one dispute.
        is_quoted = any(each.new.text in d.addition.quote for d in disputes if d.page == each.page)
        key = each.page, each.new.text, each.new.headings
        if key in seen or (is_quoted and each.addition.passage):
            continue
        seen.add(key)
        if ledger.is_dismissed(each.existing.text, each.new.text):
            continue
        asked = f"disagrees:{stem_of(source.path)}:{each.new.start}:{stem_of(each.page.path)}"
        if each.is_sure or answers is None or answers.get(asked) == _CONTRADICTION:
            disputes.append(each)
        elif answers.get(asked) != _BOTH:
            questions.append(_question(asked, each))
    return disputes, questions


def _question(asked: str, dispute: Dispute) -> Question:
    choices = (
        Choice(_BOTH, "No: both can be true"),
        Choice(_CONTRADICTION, "Yes: record a contradiction"),
    )
    text = f"Does the source contradict the page {dispute.page.title}?"
    context = f"The page: {dispute.existing.text}\nThe source: {dispute.new.text}"
    return Question(asked, text, dispute.summary, choices=choices, context=context)


def _said_of_pages(
    source: Note, additions: Sequence[Addition], names: PageNames
) -> dict[TargetPage, dict[Statement, Addition]]:
    """For each existing page, the statements that go to it or name it."""
    every = statements_in(source)
    starts = [statement.start for statement in every]
    said: dict[TargetPage, dict[Statement, Addition]] = defaultdict(dict)
    for each in additions:
        statements = [Statement(plain_text(each.markdown))]
        if passage := each.passage:
            first, last = (bisect_left(starts, at) for at in (passage.start, passage.end))
            statements = [s for s in every[first:last] if _is_asserted(each, s)]
        for statement in statements:
            for page in dict.fromkeys((each.page, *names.most_named(statement.text))):
                if page.path:
                    said[page][_on_page(statement, page, names)] = each
    return said


def _is_asserted(addition: Addition, statement: Statement) -> bool:
    """Whether it is no quotation, and stands under nothing like "Myths" or "Never do this:"."""
    opening = addition.passage.sentences[:1] if addition.passage else []
    leads = (s.text for s in opening if s.end <= statement.start and not s.text.endswith("."))
    around = (addition.heading, statement.label, *leads)
    return not statement.is_aside and not any(map(is_denial, around))


def _on_page(statement: Statement, page: TargetPage, names: PageNames) -> Statement:
    """With only the headings that say more than a title does."""
    titles = statement.page
    above = [h for h in statement.headings if h not in titles and names.find(h) != page]
    return replace(statement, headings=own_headings(above))


def _same_sentences(ours: list[Statement], theirs: list[Statement]) -> Iterator[Conflict]:
    """Under one heading first, since another heading may rightly give the other value."""
    for headings in dict.fromkeys(each.headings for each in ours):
        yield from disagreements(
            *([s for s in side if s.headings == headings] for side in (ours, theirs))
        )
    yield from disagreements(ours, theirs)


def _alike_sentences(ours: list[Statement], theirs: list[Statement]) -> Iterator[Conflict]:
    """The pairs to ask about, which are the same from a differing figure on.

    Before it they differ in one word, or in any way if they count one thing of the page's subject.
    """

    def read(
        side: list[Statement],
    ) -> Iterator[tuple[Statement, list[str], list[str], list[Figure]]]:
        for each in side:
            words, figures = masked(each.text)
            if figures and (at := words.index(VALUE_MARK)):
                yield each, [words[0], *words[at:]], words[:at], figures

    for (new, rest, lead, figures), (old, other_rest, other_lead, others) in product(
        read(ours), read(theirs)
    ):
        is_counted = rest[0] == "it" and len(rest) > 2 and lead != other_lead
        is_near = rest == other_rest and (is_counted or Levenshtein.distance(lead, other_lead) == 1)
        if is_near and not _are_apart(new, old) and (values := differing_value(figures, others)):
            yield Conflict(new, old, values)


def _unnamed(
    statements: list[Statement], page: TargetPage, names: PageNames
) -> dict[Statement, Statement]:
    """Each by its wording with "It" for the page's opening name, unless "It" may be another."""
    found, is_subject = {}, True
    for each in statements:
        name = next(names.mentions(each.text)) if names.opening(each.text) == page else None
        text = "It" + each.text[name.end :] if name else each.text
        is_it = text.startswith("It ")
        is_subject = bool(name) or (is_it and (is_subject or not each.follows))
        found[replace(each, text=text if is_subject or not is_it else f"Other {text}")] = each
    return found


def _are_apart(a: Statement, b: Statement) -> bool:
    return bool(a.headings and b.headings) and a.headings != b.headings
