"""From a question to an answer: the index, the pages, the gate, the sources, the wording."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from wikiwright.errors import WikiwrightError
from wikiwright.kb.ask.answer import Gate, Quote, WikiAnswer
from wikiwright.kb.ask.intent import Intent, read_intent
from wikiwright.kb.ask.library import Library
from wikiwright.kb.ask.quoting import consulted, search_pages
from wikiwright.kb.ask.render import render
from wikiwright.kb.ask.synthesis import checked_again, word_answer
from wikiwright.models.chat import ModelError, chat_model
from wikiwright.progress import Progress
from wikiwright.vault.vault import Vault
from wikiwright.wiki.pages import LINT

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

_MOST_PROBLEMS = 5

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
) -> WikiAnswer:
    """`worded` stands in for the model: sentences shown earlier, which are checked again."""
    vault.require_sure_layout()
    progress, settings = progress or Progress(), settings or {}
    answer, library = WikiAnswer(_cleaned(question)), Library(vault)
    intent = Intent(answer.question)
    if vault.layout is None:
        answer.notices.append(PLAIN_VAULT)
    else:
        intent = read_intent(answer.question, date.today())
    passages: Callable[[], list[Quote]] = list
    if not _is_empty(library, answer):
        passages = search_pages(library, intent, answer, progress, settings)
    if vault.layout is not None:
        _pass_gate(library, intent, answer, permit, progress)
    if answer.quotes and worded is None:
        _reword(library, answer, passages, progress, settings)
    elif worded and worded[0].wording:
        _use_wording(library, answer, checked_again(worded, answer.question, passages()))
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


def _is_empty(library: Library, answer: WikiAnswer) -> bool:
    if library.vault.layout is None:
        return False
    has_index = bool(library.index_text.strip("\ufeff \t\r\n") or library.problems)
    if not library.pages or (not has_index and library.is_standard):
        answer.status, answer.message = "empty", EMPTY_INDEX
        if library.pages:
            answer.gaps.append(f"{len(library.pages)} pages are not in the index — run {LINT}.")
        return True
    if not library.entries and not library.problems and library.is_standard:
        answer.gaps.append(f"The knowledge base index is empty, but pages exist — run {LINT}.")
    return False


def _pass_gate(
    library: Library, intent: Intent, answer: WikiAnswer, permit: Permit, progress: Progress
) -> None:
    reason = intent.reason or (_why_sources_help(answer) if library.summaries else "")
    answer.gate = Gate(bool(reason), reason, permit(reason))
    if not answer.gate.granted:
        return
    from wikiwright.kb.ask.sources import consult_sources

    consult_sources(library, intent, answer, progress)
    if answer.findings and not answer.pages and answer.status != "too-broad":
        answer.status, answer.topics, answer.sure = "answered", [], intent.lists_sources
        answer.message = "No wiki page covers this, but these source summaries bear on it."
        if intent.lists_sources:
            answer.message = "These source summaries match, the newest first."


def _why_sources_help(answer: WikiAnswer) -> str:
    if answer.status == "no-match":
        return "no wiki page covers it, and a source may"
    if any(dispute.kind == "open" for dispute in answer.disputes):
        return "it touches an open contradiction, and they show what each side rests on"
    if answer.pages and all(page.confidence == "low" for page in answer.pages):
        return "the pages that answer it have low confidence"
    return ""


def _reword(
    library: Library,
    answer: WikiAnswer,
    passages: Callable[[], list[Quote]],
    progress: Progress,
    settings: Mapping[str, object],
) -> None:
    try:
        model = chat_model(settings)
        if model is None:
            return
        quotes, dropped = word_answer(model, answer.question, passages(), progress)
    except ModelError as error:
        answer.notices.append(f"This is the quoted answer, since the model failed. {error.message}")
        return
    answer.model = model.name
    if dropped:
        answer.notices.append(
            f"Left out {dropped} of the model's sentences: they do not keep to a quote."
        )
    _use_wording(library, answer, quotes)


def _use_wording(library: Library, answer: WikiAnswer, quotes: list[Quote]) -> None:
    answer.quotes = quotes
    answer.pages = consulted(library, answer)
