"""Reads a source with no model: its own sentences, each sent to the page that it is about."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from wikiwright.kb.ingest.attribution import reported_claim
from wikiwright.kb.ingest.catalogue import Catalogue, Page
from wikiwright.kb.ingest.facts import Fact, Findings, content_terms
from wikiwright.kb.ingest.request import ClaimKind
from wikiwright.kb.ingest.sentences import PART_CHARACTERS, Sentence
from wikiwright.kb.ingest.subject import find_subject, opening_name, subject_start
from wikiwright.markdown.prose import plain_text
from wikiwright.progress import Progress

KEPT_PER_PART = 25
KEPT_PER_SOURCE = 400
_TAKEAWAYS = 8
_REFERS_BACK = re.compile(r"(?:It|Its|He|His|She|Her|They|Their|This|These|That|Those|Such)\b")
_OBJECTION = re.compile(
    r"\b(?:critics?|criticis[me]\w*|drawbacks?|downsides?|limitations?|disadvantages?|caveats?"
    r"|sceptics|skeptics|counterarguments?)\b",
    re.IGNORECASE,
)
_GAP = re.compile(
    r"\b(?:(?:is|are|remains?) (?:still )?(?:unknown|unclear|untested|not (?:yet )?known)"
    r"|open questions?|further research|future work|nobody knows)\b",
    re.IGNORECASE,
)


def read_extractively(
    title: str, sentences: Sequence[Sentence], catalogue: Catalogue, progress: Progress
) -> Findings:
    subject = find_subject(title, sentences, catalogue)
    catalogue.add(subject.title, subject)
    facts: list[Fact] = []
    for at, sentence in enumerate(sentences):
        if at % 200 == 0:
            progress.report("Reading the source", at, len(sentences))
        goes_on = at > 0 and sentences[at - 1].passage == sentence.passage
        page = _page_of(sentence, catalogue, facts[-1].page if goes_on else None) or subject
        paragraph = None if _is_listed(sentence) else sentence.passage.start
        facts.append(
            Fact(sentence.text, page, _kind(sentence), True, paragraph, sentence.statement)
        )
    weights = _weights(facts, subject)
    kept = _kept(sentences, weights)
    facts = [fact._replace(is_kept=at in kept) for at, fact in enumerate(facts)]
    naming = [at for at in sorted(kept) if _names(facts[at], subject, catalogue)]
    lead = next(iter(naming), min(kept))
    if facts[lead].page == subject and facts[lead].kind == "fact":
        facts[lead] = facts[lead]._replace(kind="definition")
    best = sorted(kept - {lead}, key=lambda at: -weights[at])[:_TAKEAWAYS]
    return Findings("extractive", facts, [facts[at].text for at in (lead, *sorted(best))], [], [])


def _page_of(sentence: Sentence, catalogue: Catalogue, previous: Page | None) -> Page | None:
    """The page named as its subject; else that of the sentence it continues; else its heading's."""
    text = reported_claim(sentence.text)
    first = next(catalogue.mentions(text), None)
    if first and first.start <= subject_start(text):
        # In "Memory usage grew", the subject is more than the page called Memory.
        phrase = opening_name(text)
        if not phrase.startswith(text[first.start : first.end] + " ") or first.page.is_entity:
            return first.page
    if previous and _REFERS_BACK.match(text, subject_start(text)):
        return previous
    headed = (catalogue.find(plain_text(heading)) for heading in sentence.passage.headings[::-1])
    return next(filter(None, headed), None)


def _names(fact: Fact, subject: Page, catalogue: Catalogue) -> bool:
    return fact.page == subject and any(m.page == subject for m in catalogue.mentions(fact.text))


def _kind(sentence: Sentence) -> ClaimKind:
    heading = "".join(sentence.passage.headings[1:][-1:])
    if _GAP.search(sentence.text) or _GAP.search(heading):
        return "gap"
    if _OBJECTION.search(" ".join(sentence.text.split()[:4])) or _OBJECTION.search(heading):
        return "counterargument"
    return "property" if _is_listed(sentence) else "fact"


def _is_listed(sentence: Sentence) -> bool:
    is_field = bool(sentence.statement.label) and not sentence.text.endswith(".")
    return is_field or sentence.passage.kind in ("item", "row")


def _weights(facts: Sequence[Fact], subject: Page) -> list[float]:
    """A sentence weighs more for the source's recurring words, for a figure, and for a name."""
    terms = [content_terms(fact.text) for fact in facts]
    spread, name = Counter(term for each in terms for term in each), content_terms(subject.title)
    weights = []
    for at, (fact, own) in enumerate(zip(facts, terms, strict=True)):
        recurring = sum(min(math.log(spread[term]), 2) for term in own) / (len(own) + 4)
        bonus = any(map(str.isdigit, fact.text)) + (name <= own or fact.page != subject)
        opens = at == 0 or facts[at - 1].paragraph != fact.paragraph
        leans = _REFERS_BACK.match(fact.text) is not None
        weights.append(recurring + bonus + opens / 2 - leans / 2 + 2 * (at == 0))
    return weights


def _kept(sentences: Sequence[Sentence], weights: Sequence[float]) -> set[int]:
    """The weightiest of each part, so that the end of a long source counts like its start."""
    taken: Counter[int] = Counter()
    kept: set[int] = set()
    read, parts = 0, []
    for sentence in sentences:
        parts.append(read // PART_CHARACTERS)
        read += len(sentence.text)
    # What fits in one part is kept whole.
    allowance = KEPT_PER_PART if parts[-1] else len(sentences)
    for at in sorted(range(len(sentences)), key=lambda at: -weights[at]):
        if taken[parts[at]] < allowance and len(kept) < KEPT_PER_SOURCE:
            taken[parts[at]] += 1
            kept.add(at)
    # "It" needs the sentence before it.
    return kept | {at - 1 for at in kept if at and _REFERS_BACK.match(sentences[at].text)}
