"""From a question to an answer: the index, the pages, the gate, the sources, the wording."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from wikiwright.errors import WikiwrightError
from wikiwright.kb.ask import gaps
from wikiwright.kb.ask.answer import Answer, CitedPage, Gate, Quote
from wikiwright.kb.ask.disputes import flagged_disputes, is_in_dispute, unflagged_disputes
from wikiwright.kb.ask.intent import Intent, read_intent
from wikiwright.kb.ask.library import Library, key_of
from wikiwright.kb.ask.matching import MANY, matched_pages, too_many
from wikiwright.kb.ask.render import cited, render
from wikiwright.kb.ask.selection import Choice, candidates, choose
from wikiwright.kb.ask.synthesis import checked_again, word_answer
from wikiwright.kb.pages import LINT
from wikiwright.models.chat import ModelError, chat_model
from wikiwright.models.embedding import embedding_model
from wikiwright.progress import Progress
from wikiwright.search.index import open_index
from wikiwright.search.ranking import Page, Results
from wikiwright.vault.layout import PAGE_FOLDERS
from wikiwright.vault.names import slug_key
from wikiwright.vault.vault import Vault

ANSWER_CHARACTERS = 900
LONGEST_QUESTION = 2000
EMPTY_INDEX = (
    "The knowledge base index is empty. There are no wiki pages to search. "
    "Use wikiwright kb drop and wikiwright kb ingest to add content first."
)
LOW_CONFIDENCE = (
    "Note: The available information comes from low-confidence sources. "
    "Consider adding more authoritative sources via wikiwright kb drop."
)
PLAIN_VAULT = "This vault has no knowledge base, so all its notes were searched."

_PAGES_RANKED = 24
_MOST_TOPICS = 30
_MOST_PROBLEMS = 5
_KINDS = (*PAGE_FOLDERS.values(), "sources", "synthesis", "pages")

Permit = Callable[[str], bool]
"""Given why sources are wanted, or nothing if they are not, says whether they may be read."""


def answer_question(
    vault: Vault,
    question: str,
    permit: Permit,
    progress: Progress | None = None,
    settings: Mapping[str, object] | None = None,
    *,
    worded: Sequence[Quote] | None = None,
) -> Answer:
    """`worded` stands in for the model: sentences shown earlier, which are checked again."""
    progress, settings = progress or Progress(), settings or {}
    answer, library = Answer(_cleaned(question)), Library(vault)
    intent = Intent(answer.question)
    if vault.layout is None:
        answer.notices.append(PLAIN_VAULT)
    else:
        intent = read_intent(answer.question, date.today())
    passages: list[Quote] = []
    if not _is_empty(library, answer):
        passages = _search_pages(library, intent, answer, progress, settings)
    if vault.layout is not None:
        _pass_gate(library, intent, answer, permit, progress)
    if passages and worded is None:
        _reword(library, answer, passages, progress, settings)
    elif worded and worded[0].wording:
        _use_wording(library, answer, checked_again(worded, answer.question, passages))
    levels = [page.confidence for page in answer.pages]
    if levels and set(levels) == {"low"}:
        answer.notices.append(LOW_CONFIDENCE)
    elif low := [page.name for page in answer.pages if page.confidence == "low"]:
        answer.notices.append(
            f"Note: Part of this rests on low-confidence pages: {', '.join(low)}."
        )
    answer.gaps += list(dict.fromkeys(library.problems))[:_MOST_PROBLEMS]
    answer.can_file = vault.layout is not None and bool(answer.quotes)
    answer.markdown = render(answer)
    return answer


def _cleaned(question: str) -> str:
    question = " ".join(question.encode(errors="replace").decode().split())
    if not question:
        raise WikiwrightError("no-question", "The question is empty. Say what to look for.")
    return question[:LONGEST_QUESTION]


def _is_empty(library: Library, answer: Answer) -> bool:
    if library.vault.layout is None:
        return False
    has_index = bool(library.index_text.strip("\ufeff \t\r\n") or library.problems)
    if not library.pages or (library.is_standard and not has_index):
        answer.status, answer.message = "empty", EMPTY_INDEX
        if library.pages:
            answer.gaps.append(f"{len(library.pages)} pages are not in the index — run {LINT}.")
        return True
    if library.is_standard and not library.entries and not library.problems:
        answer.gaps.append(f"The knowledge base index is empty, but pages exist — run {LINT}.")
    return False


def _search_pages(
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
        results, names = index.search(intent.subject, _PAGES_RANKED, model), index.names()
        library.problems += index.unreadable.values()
    pages = matched_pages(results)
    if pages and not intent.lists_sources and (strong := too_many(results)):
        _ask_to_narrow(library, answer, strong)
        return []

    def is_name(text: str) -> bool:
        return slug_key(text) in names

    ranked = candidates(
        answer.question,
        results.query,
        pages,
        lambda page, sentence: not is_in_dispute(library, page.path, sentence),
        is_name,
    )
    passages = _quote(library, answer, results, pages, ranked)
    used = [page for page in pages if any(page.path == each.path for each in answer.pages)]
    if used:
        answer.gaps += gaps.uncovered_terms(results.query, used)
        answer.gaps += gaps.missing_pages(library, [page.path for page in used], is_name)
    else:
        answer.status, answer.topics = "no-match", _topics(library)
        answer.message = (
            f"No wiki pages matched your query for '{answer.question}'. "
            "The knowledge base may not have information on this topic yet."
        )
        answer.gaps += gaps.uncovered_terms(results.query, [])
    return passages


def _quote(
    library: Library, answer: Answer, results: Results, pages: list[Page], ranked: list[Choice]
) -> list[Quote]:
    def quote(choice: Choice) -> Quote:
        return library.note(choice.page.path).quote(choice.sentence)

    budget = ANSWER_CHARACTERS - min(len(answer.question), 200) - len("## Answer: \n\n\n")
    chosen = choose(
        answer.question, ranked, budget, lambda choice: len(f"- {cited(quote(choice))}\n")
    )
    answer.quotes = [quote(choice) for choice in chosen]
    used = [page for page in pages if page is pages[0] or any(c.page is page for c in chosen)]
    answer.disputes = flagged_disputes(library, results.query, used, answer.quotes)
    said = [(choice.page, choice.sentence) for choice in chosen]
    answer.disputes += unflagged_disputes(library, results, said, answer.disputes)
    answer.pages = _consulted(library, answer, {page.path: page.title for page in results.pages})
    passages = dict.fromkeys([*answer.quotes, *map(quote, ranked[:12])])
    order = [page.path for page in pages]
    return sorted(passages, key=lambda passage: (order.index(passage.path), passage.line))


def _consulted(library: Library, answer: Answer, titles: dict[str, str]) -> list[CitedPage]:
    views = [view.quote for dispute in answer.disputes for view in dispute.views]
    used = {quote.path for quote in (*answer.quotes, *views)}
    consulted = []
    for path in (path for path in titles if path in used):
        note, own = library.note(path), [quote for quote in answer.quotes if quote.path == path]
        headings = [q.heading if key_of(q.heading) != key_of(titles[path]) else "" for q in own]
        places = " and ".join(dict.fromkeys(heading or "its opening" for heading in headings))
        parts = [f"{len(own)} statement{'s' * (len(own) > 1)} from {places}"] if own else []
        parts += ["a disputed claim"] if any(view.path == path for view in views) else []
        said = "; ".join(parts)
        consulted.append(CitedPage(path, note.confidence, note.name, titles[path], note.date, said))
    return consulted


def _topics(library: Library) -> list[str]:
    """Headings that only name a type of page say nothing, so the pages under them stand in."""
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


def _pass_gate(
    library: Library, intent: Intent, answer: Answer, permit: Permit, progress: Progress
) -> None:
    reason = intent.reason or (_why_sources_help(answer) if library.summaries else "")
    answer.gate = Gate(bool(reason), reason, permit(reason))
    if not answer.gate.granted:
        return
    from wikiwright.kb.ask.sources import consult_sources

    consult_sources(library, intent, answer, progress)
    if answer.findings and not answer.pages and answer.status != "too-broad":
        answer.status, answer.topics = "answered", []
        answer.message = "No wiki page covers this, but these source summaries bear on it."
        if intent.lists_sources:
            answer.message = "These source summaries match, the newest first."


def _why_sources_help(answer: Answer) -> str:
    if answer.status == "no-match":
        return "no wiki page covers it, and a source may"
    if any(dispute.kind == "open" for dispute in answer.disputes):
        return "it touches an open contradiction, and they show what each side rests on"
    if answer.pages and all(page.confidence == "low" for page in answer.pages):
        return "the pages that answer it have low confidence"
    return ""


def _reword(
    library: Library,
    answer: Answer,
    passages: list[Quote],
    progress: Progress,
    settings: Mapping[str, object],
) -> None:
    try:
        model = chat_model(settings)
        if model is None:
            return
        quotes, dropped = word_answer(model, answer.question, passages, progress)
    except ModelError as error:
        answer.notices.append(f"This is the quoted answer, since the model failed. {error.message}")
        return
    answer.model = model.name
    if dropped:
        answer.notices.append(
            f"Left out {dropped} of the model's sentences: no quote supports them."
        )
    _use_wording(library, answer, quotes)


def _use_wording(library: Library, answer: Answer, quotes: list[Quote]) -> None:
    answer.quotes = quotes
    titles = {page.path: page.title for page in answer.pages}
    titles |= {quote.path: quote.name for quote in answer.quotes if quote.path not in titles}
    answer.pages = _consulted(library, answer, titles)
