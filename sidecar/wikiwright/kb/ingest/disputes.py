"""Where a source and the wiki give different figures: a contradiction, or a question."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wikiwright.claims.figures import Figure
from wikiwright.claims.other_value import VALUE_MARK, OtherValue, disagreements, masked
from wikiwright.claims.statements import Statement, statements_in
from wikiwright.dialogue import Choice, Question
from wikiwright.kb.ingest.additions import Addition
from wikiwright.kb.ingest.page_edit import own_headings
from wikiwright.kb.ingest.page_names import PageNames, TargetPage
from wikiwright.kb.ingest.passages import is_denial
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text
from wikiwright.text.values import COUNT, LABEL, RANK, compatible
from wikiwright.text.words import content_terms
from wikiwright.vault.paths import stem_of
from wikiwright.wiki.ledger import read_ledger

_CONTRADICTION, _BOTH = "contradiction", "both"
_MOST_RESEMBLANCES = 5
_SHARED_WORDS = 1 / 3


class Dispute(NamedTuple):
    page: TargetPage
    addition: Addition
    existing: Statement
    new: Statement
    values: OtherValue | None = None
    """The source's and then the wiki's. None where a model or an agent saw the dispute."""
    is_sure: bool = True

    @property
    def title(self) -> str:
        if not self.values:
            return f"The wiki and the new source disagree about {self.page.title}"
        return f"{self.page.title}: {self.values.b.written} or {self.values.a.written}"

    @property
    def summary(self) -> str:
        """With the heading that each side stands under, which may show that both are true."""
        old, new = (f' under "{" › ".join(s.headings)}"' * bool(s.headings) for s in self.sides)
        if not self.values:
            return f"{self.title}."
        wiki, source = self.values.b.written + old, self.values.a.written + new
        return f"{self.page.title}: the wiki says {wiki}, the new source says {source}."

    @property
    def sides(self) -> tuple[Statement, Statement]:
        return self.existing, self.new


def find_disputes(
    source: Note, additions: Sequence[Addition], names: PageNames, answers: Mapping[str, str] | None
) -> tuple[list[Dispute], list[Question]]:
    """The contradictions, and the questions still open. Without `answers` nothing is asked."""
    found = [
        Dispute(each.page, each, Statement(each.contradicts), Statement(plain_text(each.markdown)))
        for each in additions
        if each.contradicts
    ]
    alike: list[tuple[float, Dispute]] = []
    for page, said in _said_of_pages(source, additions, names).items():
        stated = [
            _on_page(statement, page, names)
            for note in names.wiki.readable([page.path])
            for statement in statements_in(note)
            if not statement.is_aside and not any(map(is_denial, statement.headings[1:]))
        ]
        found += _same_sentences(page, said, stated, names)
        alike += _resemblances(page, said, stated) if answers is not None else ()
    alike.sort(key=lambda pair: -pair[0])
    found += [dispute for _, dispute in alike[:_MOST_RESEMBLANCES]]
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


def _same_sentences(
    page: TargetPage, said: Mapping[Statement, Addition], stated: list[Statement], names: PageNames
) -> Iterator[Dispute]:
    """Under one heading first, since another heading may rightly give the other value."""
    ours, theirs = _unnamed(list(said), page, names), _unnamed(stated, page, names)
    groups = [
        [[each for each in side if each.headings == headings] for side in (ours, theirs)]
        for headings in dict.fromkeys(each.headings for each in ours)
    ]
    for group in (*groups, [list(ours), list(theirs)]):
        for conflict in disagreements(*group):
            new, old = ours[conflict.a], theirs[conflict.b]
            yield Dispute(page, said[new], old, new, conflict.values, not _are_apart(new, old))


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


class _Figures(NamedTuple):
    statement: Statement
    terms: set[str]
    by_kind: dict[tuple[str, str], list[Figure]]
    """By dimension and, for a count, the word that follows it."""


def _figures(statement: Statement, page: TargetPage) -> _Figures:
    words, figures = masked(statement.text)
    following = [b for a, b in zip(words, [*words[1:], ""], strict=False) if a == VALUE_MARK]
    by_kind = defaultdict(list)
    for figure, word in zip(figures, following, strict=True):
        if (dimension := figure.value.dimension) not in (LABEL, RANK):
            by_kind[dimension, word if dimension == COUNT else ""].append(figure)
    return _Figures(statement, content_terms(" ".join(words)) - content_terms(page.title), by_kind)


def _resemblances(
    page: TargetPage, said: Mapping[Statement, Addition], stated: list[Statement]
) -> Iterator[tuple[float, Dispute]]:
    """Each statement's likest on the page, if that gives another figure of the same kind."""
    olds = [old for old in (_figures(each, page) for each in stated) if old.by_kind]
    for new in (_figures(each, page) for each in said) if olds else ():
        rivals = [
            (len(new.terms & old.terms) / (len(new.terms | old.terms) or 1), kind, old)
            for old in olds
            for kind in sorted(new.by_kind.keys() & old.by_kind.keys())
            if not _are_apart(new.statement, old.statement)
        ]
        # Of two equally like, one that has this very figure settles it.
        scored = [
            (share, _agree(new.by_kind[k], old.by_kind[k]), k, old) for share, k, old in rivals
        ]
        if not scored:
            continue
        share, agrees, kind, old = max(scored, key=lambda each: each[:2])
        is_within = bool(share) and old.terms <= new.terms
        if (share >= _SHARED_WORDS or is_within) and not agrees:
            values = OtherValue(new.by_kind[kind][0], old.by_kind[kind][0])
            sides = old.statement, new.statement
            yield share, Dispute(page, said[new.statement], *sides, values, is_sure=False)


def _agree(ours: list[Figure], theirs: list[Figure]) -> bool:
    return any(compatible(a.value, b.value) for a in ours for b in theirs)
