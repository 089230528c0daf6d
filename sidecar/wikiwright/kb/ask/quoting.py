"""The content layer of an answer: quotes, disputes, pages and gaps, or why there are none."""

import re
from collections.abc import Callable, Mapping

from wikiwright.errors import WikiwrightError
from wikiwright.kb.ask import gaps
from wikiwright.kb.ask.answer import Answer, CitedPage, Quote
from wikiwright.kb.ask.disputes import flagged_disputes, is_in_dispute, unflagged_disputes
from wikiwright.kb.ask.intent import Intent
from wikiwright.kb.ask.library import Library, key_of
from wikiwright.kb.ask.matching import MANY, matched_pages, too_many
from wikiwright.kb.ask.render import cited
from wikiwright.kb.ask.selection import Choice, candidates, choose
from wikiwright.models.embedding import embedding_model
from wikiwright.progress import Progress
from wikiwright.search.index import open_index
from wikiwright.search.ranking import Page, Results
from wikiwright.text.names import slug_key
from wikiwright.vault.layout import PAGE_FOLDERS
from wikiwright.wording import plural

ANSWER_CHARACTERS = 900

_PAGES_RANKED = 24
_PASSAGES_FOR_MODEL = 12
_MOST_TOPICS = 30
_KINDS = (*PAGE_FOLDERS.values(), "sources", "synthesis", "pages")
_NEXT_QUESTION = re.compile(r"(?:\?|,? and) (?=(?:how|what|when|where|which|who|why) )", re.I)
_PRONOUN = re.compile(r"\b(?:it|its|they|their|them|he|his|she|her|this|that)\b", re.IGNORECASE)


def search_pages(
    library: Library,
    intent: Intent,
    answer: Answer,
    progress: Progress,
    settings: Mapping[str, object],
) -> list[Quote]:
    """Fills in the answer, and returns the passages that a model may see."""
    try:
        model = embedding_model(settings)
    except WikiwrightError as error:
        model = None
        answer.notices.append(f"Only the question's words were searched for. {error.message}")
    with open_index(
        library.vault, "pages", library.pages, labels=library.labels(), progress=progress
    ) as index:
        parts = {part: index.search(part, _PAGES_RANKED, model) for part in _parts(intent.subject)}
        names = index.names()
        library.problems += index.unreadable.values()

    def is_name(text: str) -> bool:
        return slug_key(text) in names

    passages: list[Quote] = []
    budget = ANSWER_CHARACTERS - min(len(answer.question), 200) - len("## Answer: \n\n\n")
    for part, results in parts.items():
        may_be_broad = len(parts) == 1 and not intent.lists_sources and matched_pages(results)
        if may_be_broad and (strong := too_many(results)):
            _ask_to_narrow(library, answer, strong)
            return []
        passages += _quote(library, answer, part, results, budget // len(parts), is_name)
    titles = {page.path: page.title for results in parts.values() for page in results.pages}
    answer.pages = consulted(library, answer, titles)
    answer.gaps += gaps.missing_pages(library, [page.path for page in answer.pages], is_name)
    if not answer.pages:
        answer.status, answer.topics = "no-match", _topics(library)
        answer.message = (
            f"No wiki pages matched your query for '{answer.question}'. "
            "The knowledge base may not have information on this topic yet."
        )
    order = list(titles)
    return sorted(set(passages), key=lambda p: (order.index(p.path), p.line, p.column, p.text))


def _parts(question: str) -> list[str]:
    """Two or three questions in one are answered in turn, if each has a subject of its own."""
    parts = _NEXT_QUESTION.split(question)
    stand_alone = all(part.count(" ") >= 2 and not _PRONOUN.search(part) for part in parts)
    return parts if stand_alone and len(parts) <= 3 else [question]


def _quote(
    library: Library,
    answer: Answer,
    question: str,
    results: Results,
    budget: int,
    is_name: Callable[[str], bool],
) -> list[Quote]:
    def quote(choice: Choice) -> Quote:
        return library.note(choice.page.path).quote(choice.sentence)

    query, pages = results.query, matched_pages(results)
    ranked = candidates(
        question, query, pages, lambda page, s: not is_in_dispute(library, page.path, s), is_name
    )
    chosen = choose(question, ranked, budget, lambda choice: len(f"- {cited(quote(choice))}\n"))
    quotes = [quote(choice) for choice in chosen]
    answer.quotes = list(dict.fromkeys(answer.quotes + quotes))
    used = [page for page in pages if page is pages[0] or any(c.page is page for c in chosen)]
    flagged = flagged_disputes(library, query, used, quotes)
    answer.disputes += [dispute for dispute in flagged if dispute not in answer.disputes]
    if chosen:
        said = [(choice.page, choice.sentence) for choice in chosen]
        answer.disputes += unflagged_disputes(library, results, said, answer.disputes)
    answer.gaps += gaps.uncovered_terms(query, used)
    return [*quotes, *map(quote, ranked[:_PASSAGES_FOR_MODEL])]


def consulted(library: Library, answer: Answer, titles: dict[str, str]) -> list[CitedPage]:
    """The pages that the answer cites, in the order of `titles`."""
    views = [view.quote for dispute in answer.disputes for view in dispute.views]
    used = {quote.path for quote in (*answer.quotes, *views)}
    pages = []
    for path in (path for path in titles if path in used):
        note, own = library.note(path), [quote for quote in answer.quotes if quote.path == path]
        headings = [q.heading if key_of(q.heading) != key_of(titles[path]) else "" for q in own]
        places = " and ".join(dict.fromkeys(heading or "its opening" for heading in headings))
        parts = [f"{plural(len(own), 'statement')} from {places}"] if own else []
        parts += ["a disputed claim"] if any(view.path == path for view in views) else []
        said = "; ".join(parts)
        pages.append(CitedPage(path, note.confidence, note.name, titles[path], note.date, said))
    return pages


def _topics(library: Library) -> list[str]:
    """Headings that only name a type of page say little, so some pages under them are added."""
    topics = library.topics()
    if any(topic.lower() in _KINDS for topic in topics) or len(topics) == 1:
        labels = [entries[0].label for entries in library.listed.values()]
        topics += labels[:: len(labels) // MANY + 1]
    return list(dict.fromkeys(topics))[:_MOST_TOPICS]


def _ask_to_narrow(library: Library, answer: Answer, strong: list[Page]) -> None:
    answer.status = "too-broad"
    answer.message = (
        f"Your query is too broad: more than {MANY} pages match '{answer.question}' and none "
        "stands out. Please narrow it."
    )
    topics = library.topics([page.path for page in strong])
    topics = [topic for topic in topics if topic.lower() not in _KINDS]
    answer.topics = list(dict.fromkeys([*topics[:MANY], *(page.title for page in strong[:MANY])]))
