"""A chat model words the answer. Code keeps only the sentences whose quote is on the cited page."""

from collections.abc import Sequence

from msgspec import Struct, structs

from wikiwright.claims.support import Quotable, addition_in
from wikiwright.errors import RefusedError
from wikiwright.kb.ask.answer import Quote
from wikiwright.markdown.literal import one_line, quoted
from wikiwright.markdown.note import Note
from wikiwright.models.chat import ChatModel, ModelError
from wikiwright.models.structured import as_material, ask_for
from wikiwright.progress import Progress

_MOST_SENTENCES = 6
_SYSTEM = (
    "Answer the question from the passages alone, in at most four short sentences, in the "
    "question's language. For each sentence give `page`, the name after BEGIN and its mark, and "
    "`quote`, words copied exactly from that page which prove the sentence. Use no Markdown. "
    "If the passages do not answer the question, give no sentences."
)


class WordedSentence(Struct, frozen=True):
    text: str
    page: str
    quote: str


class _Reply(Struct, frozen=True):
    sentences: list[WordedSentence]


def word_answer(
    model: ChatModel, question: str, passages: list[Quote], progress: Progress
) -> tuple[list[Quote], int]:
    """The sentences that passed, and how many did not. Raises ModelError if none did."""
    pages: dict[str, list[Quote]] = {}
    for passage in passages:
        pages.setdefault(passage.name, []).append(passage)
    material = "\n\n".join(
        as_material(name, "\n".join(quote.text for quote in quotes))
        for name, quotes in pages.items()
    )
    prompt = f"{material}\n\nQuestion: {question}"
    reply = ask_for(model, _Reply, _SYSTEM, prompt, progress=progress, max_tokens=900, most_items=4)
    checked = [with_quote(sentence, question, passages) for sentence in reply.sentences]
    kept = list(dict.fromkeys(quote for quote in checked if quote))[:_MOST_SENTENCES]
    if not kept:
        message = f"The model {model.name} gave no sentence that keeps to a quote from the pages."
        raise ModelError("model-unsupported", message)
    return kept, checked.count(None)


def checked_again(worded: Sequence[Quote], question: str, passages: list[Quote]) -> list[Quote]:
    checked = [
        with_quote(WordedSentence(q.wording, q.name, q.text), question, passages) for q in worded
    ]
    if None in checked:
        message = "The pages no longer have that answer's quotes. Ask again, then file the new one."
        raise RefusedError("stale-answer", message)
    return [quote for quote in checked if quote]


def with_quote(sentence: WordedSentence, question: str, passages: list[Quote]) -> Quote | None:
    page = sentence.page.strip("[] ").casefold()
    wording = one_line(sentence.text)
    for passage in passages:
        if page in (passage.name.casefold(), passage.path.casefold()):
            wording = one_line(wording.replace(f"[[{passage.name}]]", ""))
            evidence = _evidence(sentence.quote, passage)
            about = " ".join([question, passage.name, *passage.headings])
            if evidence and not addition_in(wording, evidence, about):
                return structs.replace(passage, text=evidence, wording=wording)
    return None


def _evidence(quote: str, passage: Quote) -> str:
    """The whole sentences that a quote touches, after the line that leads into their list."""
    lines = passage.text.split("\n")
    found = Quotable(Note("", "\n\n".join(map(quoted, lines)))).widen(quoted(quote))
    is_led = found and lines[0].endswith((":", "：")) and found.split()[:3] != lines[0].split()[:3]
    return f"{lines[0]} {found}" if is_led and found not in lines[0] else found
