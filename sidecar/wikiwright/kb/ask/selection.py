"""Picks the few sentences that answer best."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wikiwright.kb.ask.expectation import count_pattern, expectation
from wikiwright.kb.ask.library import key_of
from wikiwright.search.chunks import Sentence
from wikiwright.search.query import Query
from wikiwright.search.ranking import Hit, Page
from wikiwright.text.words import terms_of

MOST_QUOTES = 5

_MOST_PAGES = 12
_POINTS_BACK = re.compile(r"(?:It|Its|They|Their|This|These|That|Those|He|She|His|Her)\b")


class Choice(NamedTuple):
    page: Page
    sentence: Sentence
    score: float
    is_whole: bool = False
    """It has nearly all that the question says, so its neighbours would add nothing."""


def candidates(
    question: str,
    query: Query,
    pages: list[Page],
    is_quotable: Callable[[Page, Sentence], bool],
    is_page_name: Callable[[str], bool],
) -> list[Choice]:
    """Every sentence that may answer, the best first."""
    pages = pages[:_MOST_PAGES]
    subjects, fit = _subjects(query, pages), expectation(question)
    has_subject = any(page.is_subject for page in pages)
    titled = {n for page in pages if page.is_subject for n, has in enumerate(page.in_names) if has}
    asked = [n for n, t in enumerate(query.terms) if not (t.is_light or n in {*titled, *subjects})]
    found: list[Choice] = []
    for page in pages:
        worth = (page.score / pages[0].score) ** (0.5 if page.is_subject else 1.2)
        for hit in sorted(page.hits[:40], key=lambda h: -h.score * fit(h.sentence.text))[:10]:
            sentence = _answering(page, hit.sentence)
            if sentence is None or not is_quotable(page, sentence):
                continue
            if sentence.kind == "links" and not any(hit.own):
                continue
            if (
                has_subject
                and not (page.is_subject and len(titled) < len(query.terms))
                and _is_field(sentence)
            ):
                continue  # `Creator: …` speaks of its own page only, and defines nothing.
            score = _score(hit, asked) * worth
            if subjects and not any(hit.own[n] or hit.context[n] for n in subjects):
                score *= 0.8 if page is pages[0] else 0
            is_unnamed = subjects and not any(hit.own[n] for n in subjects)
            if is_unnamed and _opens_with_other_name(query, page, hit, is_page_name):
                score *= 0.2
            found.append(Choice(page, sentence, score, hit.score >= 0.8))
    best = max((choice.score for choice in found), default=0)
    for page in [page for page in pages if page.is_subject] or pages[:1]:
        if not (best and _asks_more(query, page, pages)):
            worth = (best or 1) * (page.score / pages[0].score) ** 0.5
            found += _introduction(page, worth, fit, is_quotable)
    found = [c._replace(score=c.score * fit(c.sentence.text)) for c in found if c.score > 0]
    return sorted(found, key=lambda choice: -choice.score)


def _is_field(sentence: Sentence) -> bool:
    return sentence.kind == "property" or (sentence.kind == "row" and "; " not in sentence.text)


def choose(
    question: str, ranked: list[Choice], budget: int, cost: Callable[[Choice], int]
) -> list[Choice]:
    """Fill `budget` characters. The sentences of one paragraph stay in their order."""
    chosen: list[Choice] = []
    said: list[set[str]] = []
    for choice in _each_count_first(question, list(_with_neighbours(ranked))):
        words = set(terms_of(choice.sentence.text))
        if any(_repeats(words, other) for other in said) or (chosen and cost(choice) > budget):
            continue
        budget -= cost(choice)
        chosen.append(choice)
        said.append(words)
        if len(chosen) == MOST_QUOTES:
            break
    if len(chosen) > 1 and chosen[-1].sentence.text.endswith(":"):
        chosen.pop()  # There was no room for what it leads up to.
    paragraphs = list(dict.fromkeys((c.page.path, c.sentence.passage) for c in chosen))
    return sorted(
        chosen,
        key=lambda c: (paragraphs.index((c.page.path, c.sentence.passage)), c.sentence.start),
    )


def _each_count_first(question: str, choices: list[Choice]) -> list[Choice]:
    """Where pages give different counts, each is heard before any is repeated."""
    pattern, first = count_pattern(question), dict[str, Choice]()
    for choice in choices:
        if pattern and (found := pattern.search(choice.sentence.text)):
            first.setdefault(found[1].lower(), choice)
    return [*choices[:1], *first.values(), *choices[1:]]


def _subjects(query: Query, pages: list[Page]) -> list[int]:
    """The terms that say whom the question is about: a page's whole name, else a proper name."""
    numbered = list(enumerate(query.terms))
    named = [page for page in pages if page.is_subject]
    titles = [n for n, _ in numbered if any(page.in_names[n] for page in named)]
    names = [n for n, term in numbered if term.is_name and term.chunks]
    found = [n for n in titles if n in names] or titles or names
    heaviest = max((query.terms[n].weight for n in found), default=0)
    return [n for n in found if query.terms[n].weight >= 0.6 * heaviest]


def _score(hit: Hit, asked: list[int]) -> float:
    """A sentence that only names the subject says nothing of what is `asked` about it."""
    says_more = not asked or any(hit.own[n] or hit.context[n] for n in asked)
    score = hit.score if says_more else 0.5 * hit.score
    is_wide_row = hit.sentence.kind == "row" and len(hit.sentence.text) > 200
    return 0.75 * score if is_wide_row or hit.sentence.text.endswith(":") else score


def _answering(page: Page, sentence: Sentence) -> Sentence | None:
    """A question answers nothing, but what follows it may."""
    if not sentence.text.endswith(("?", "？")):
        return sentence
    after = (choice.sentence for choice in _following(Choice(page, sentence, 0), 1))
    return next((reply for reply in after if not reply.text.endswith(("?", "？"))), None)


def _asks_more(query: Query, page: Page, pages: list[Page]) -> bool:
    """Whether the question has a word beyond the page's name, which the pages have something on."""
    others = [other for other in pages if other.is_subject and other.in_names != page.in_names]
    return any(
        not (term.is_light or page.in_names[n] or any(other.in_names[n] for other in others))
        and any(other.anywhere[n] for other in pages)
        for n, term in enumerate(query.terms)
    )


def _introduction(
    page: Page,
    worth: float,
    fit: Callable[[str], float],
    is_quotable: Callable[[Page, Sentence], bool],
) -> Iterator[Choice]:
    """A page opens by saying what its subject is, which answers when no more is asked."""
    lead = [s for s in page.lead if is_quotable(page, s) and _answering(page, s) is s]
    prose = [sentence for sentence in lead if sentence.kind not in ("links", "property")]
    whole = [sentence for sentence in prose if sentence.text[-1] in ".!。:"]
    for place, sentence in enumerate((whole or prose)[:3]):
        yield Choice(page, sentence, worth * (1.5 - 0.22 * place))
    if fit(page.title) > 2:
        yield Choice(page, Sentence(page.title, "property", 0, 0, 1, 0, ()), worth)


def _opens_with_other_name(
    query: Query, page: Page, hit: Hit, is_page_name: Callable[[str], bool]
) -> bool:
    words = hit.sentence.text.removeprefix("The ").split(maxsplit=4)[:4]
    for count in range(len(words), 0, -1):
        name = " ".join(words[:count]).removesuffix("'s")
        if is_page_name(name) and key_of(name) not in (key_of(page.path), key_of(page.title)):
            terms = f" {' '.join(terms_of(name, query.language))} "
            return not all(any(t.credit(f" {w} ") for t in query.terms) for w in terms.split())
    return False


def _with_neighbours(ranked: list[Choice]) -> Iterator[Choice]:
    """The good sentences, each with what it leads up to; then what stands around the best."""
    if not ranked:
        return
    best = ranked[0]
    for choice in ranked:
        if choice.sentence.kind == "links" and best.sentence.kind != "links":
            continue
        is_near = choice.page is best.page and choice.sentence.passage == best.sentence.passage
        if choice.score >= best.score * (
            0.4 if is_near else 0.6 if choice.page is best.page else 0.7
        ):
            yield choice
            if choice.sentence.text.endswith(":"):
                yield from (c for c in _following(choice, 4) if c.sentence.kind == "item")
    stands_alone = best.is_whole and not _POINTS_BACK.match(best.sentence.text)
    if stands_alone or best.sentence not in best.page.sentences:
        return
    around = [c for c in _following(best, 1) if c.sentence.passage == best.sentence.passage]
    order = best.page.sentences
    place = order.index(best.sentence)
    if place and order[place - 1].passage == best.sentence.passage:
        earlier = best._replace(sentence=order[place - 1])
        around.insert(0 if _POINTS_BACK.match(best.sentence.text) else 1, earlier)
    yield from around


def _following(choice: Choice, count: int) -> list[Choice]:
    order = choice.page.sentences
    after = order[order.index(choice.sentence) + 1 :][:count] if choice.sentence in order else []
    return [choice._replace(sentence=s) for s in after if s.headings == choice.sentence.headings]


def _repeats(words: set[str], other: set[str]) -> bool:
    """Nearly the same words, and no other figure."""
    new = words - other
    return len(new) <= 0.2 * len(words) and not any(word[0].isdigit() for word in new)
