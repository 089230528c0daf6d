"""Reads a source with no model: its own sentences, each sent to the page that it is about."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from wikiwright.kb.ingest.attribution import reported_claim
from wikiwright.kb.ingest.catalogue import Catalogue, Page
from wikiwright.kb.ingest.facts import Fact, Findings, content_terms
from wikiwright.kb.ingest.request import ClaimKind
from wikiwright.kb.ingest.sentences import PART_CHARACTERS, Sentence
from wikiwright.kb.ingest.subject import find_subject, is_generic, opening_name, subject_start
from wikiwright.markdown.prose import plain_text
from wikiwright.progress import Progress
from wikiwright.text.words import name_words

KEPT_WHOLE_CHARACTERS = 2 * PART_CHARACTERS
KEPT_CHARACTERS = 10 * PART_CHARACTERS
_LEADS_TRIED = 12
_LONGEST_TOPIC = 100
_DEFINES = re.compile(r" (?:(?:is|are|was|were) (?:an?|the)|refers to|means) ")
_QUALIFIED = re.compile(r" (?:in|of|for|on|to|with|from|by|at|as) ")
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
        topic = _topic(sentence, page, title, catalogue)
        facts.append(
            Fact(sentence.text, page, _kind(sentence), True, paragraph, sentence.statement, topic)
        )
    weights = _weights(facts, subject)
    kept = _kept(sentences, weights)
    facts = [fact._replace(is_kept=at in kept) for at, fact in enumerate(facts)]
    lead = max(sorted(kept)[:_LEADS_TRIED], key=lambda at: _leads(facts[at], subject, catalogue))
    if facts[lead].page == subject and facts[lead].kind == "fact":
        facts[lead] = facts[lead]._replace(kind="definition")
    best = sorted(kept - {lead}, key=lambda at: -weights[at])[:_TAKEAWAYS]
    return Findings("extractive", facts, [facts[at].text for at in (lead, *sorted(best))], [], [])


def _page_of(sentence: Sentence, catalogue: Catalogue, previous: Page | None) -> Page | None:
    """The page named as its subject; else that of the sentence it continues; else its heading's."""
    text = reported_claim(sentence.text)
    first = next(catalogue.mentions(text), None)
    if first and first.start <= subject_start(text):
        # "Memory usage grew" and "List views in a file" are not about Memory or List view.
        is_longer = opening_name(text).startswith(text[first.start : first.end] + " ")
        if first.page.is_entity or not (is_longer or _QUALIFIED.match(text, first.end)):
            return first.page
    if previous and _REFERS_BACK.match(text, subject_start(text)):
        return previous
    # A heading such as "History" or "Settings" is a part of its source, whatever pages exist.
    headings = (plain_text(heading) for heading in sentence.passage.headings[::-1])
    headed = ((name, page) for name in headings if (page := catalogue.find(name)))
    return next((p for name, p in headed if " " in name or _is_name(name, p, sentence)), None)


def _is_name(heading: str, page: Page, sentence: Sentence) -> bool:
    return heading in sentence.text or (page.is_entity and not is_generic(heading))


def _topic(sentence: Sentence, page: Page, title: str, catalogue: Catalogue) -> str:
    heading = plain_text("".join(sentence.passage.headings[-1:]))
    is_own = name_words(heading) == name_words(title) or catalogue.find(heading) == page
    return "" if is_own else heading[:_LONGEST_TOPIC]


def _leads(fact: Fact, subject: Page, catalogue: Catalogue) -> tuple[bool, ...]:
    """How well a sentence would open the subject's page."""
    is_named = any(mention.page == subject for mention in catalogue.mentions(fact.text))
    defines = is_named and _DEFINES.search(fact.text) is not None
    is_whole = fact.kind == "fact" and not fact.text[-1].isalnum() and fact.text[-1] != ")"
    return fact.page == subject, is_whole, not fact.topic, defines, is_named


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
    """The weightier half of each part, so that the end of a long source counts like its start."""
    lengths = [len(sentence.text) for sentence in sentences]
    parts = [read // PART_CHARACTERS for read in accumulate(lengths)]
    if sum(lengths) <= KEPT_WHOLE_CHARACTERS:
        return set(range(len(sentences)))
    allowance = min(PART_CHARACTERS // 2, KEPT_CHARACTERS // (parts[-1] + 1))
    taken: Counter[int] = Counter()
    kept, total = set(), 0
    for at in sorted(range(len(sentences)), key=lambda at: -weights[at]):
        if taken[parts[at]] <= allowance and total < KEPT_CHARACTERS:
            taken[parts[at]] += lengths[at]
            total += lengths[at]
            kept.add(at)
    # "It" needs the sentence before it.
    return kept | {at - 1 for at in kept if at and _REFERS_BACK.match(sentences[at].text)}
