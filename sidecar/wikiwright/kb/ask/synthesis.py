"""A chat model words the answer. Code keeps only the sentences whose quote is on the cited page."""

import re
from collections.abc import Sequence

from msgspec import Struct, structs

from wikiwright.errors import RefusedError
from wikiwright.kb.ask.answer import Quote
from wikiwright.models.chat import ChatModel, ModelError
from wikiwright.models.quotes import find_quote
from wikiwright.models.structured import as_material, ask_for
from wikiwright.progress import Progress
from wikiwright.text.languages import FUNCTION_WORDS, OTHER_FUNCTION_WORDS
from wikiwright.text.words import detect_language, terms_of, written_words

_MOST_SENTENCES = 6
_LONGEST_SENTENCE = 600
_SYSTEM = (
    "Answer the question from the passages alone, in at most four short sentences, in the "
    "question's language. For each sentence give `page`, the name after BEGIN and its mark, and "
    "`quote`, words copied exactly from that page which prove the sentence. Use no Markdown. "
    "If the passages do not answer the question, give no sentences."
)
_ADDRESS = re.compile(r"\w+://[^\s)\"'>]*[\w/]|www\.[\w.]*\w|<[^<>]*>|!\[")
_NEGATION = re.compile(r"\b(?:not|no|never|cannot|without)\b|n['’]t\b", re.IGNORECASE)


class Supported(Struct, frozen=True):
    text: str
    page: str
    quote: str


class _Reply(Struct, frozen=True):
    sentences: list[Supported]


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
    checked = [supported_by(sentence, question, passages) for sentence in reply.sentences]
    kept = list(dict.fromkeys(quote for quote in checked if quote))[:_MOST_SENTENCES]
    if not kept:
        message = f"The model {model.name} gave no sentence that a quote from the pages supports."
        raise ModelError("model-unsupported", message)
    return kept, checked.count(None)


def checked_again(worded: Sequence[Quote], question: str, passages: list[Quote]) -> list[Quote]:
    checked = [
        supported_by(Supported(q.wording, q.name, q.text), question, passages) for q in worded
    ]
    if None in checked:
        message = "The pages no longer support that answer. Ask again, then file the new one."
        raise RefusedError("stale-answer", message)
    return [quote for quote in checked if quote]


def supported_by(sentence: Supported, question: str, passages: list[Quote]) -> Quote | None:
    page = sentence.page.strip("[] ").casefold()
    own = [p for p in passages if page in (p.name.casefold(), p.path.casefold())]
    # A quote may run on over the sentences of a page, which the model saw on adjoining lines.
    text = "\n".join(passage.text for passage in own)
    span = find_quote(sentence.quote, text)
    if span is None:
        return None
    touched = own[text.count("\n", 0, span[0]) : text.count("\n", 0, span[1]) + 1]
    evidence = " ".join(passage.text for passage in touched)
    wording = " ".join(re.sub(r"\[\[[^\[\]]*\]\]", "", sentence.text).split())
    last = touched[-1]
    context = f"{question} {touched[0].name} {touched[0].heading}"
    if not _stays_with(wording, evidence, context):
        return None
    return structs.replace(
        touched[0],
        text=evidence,
        end_line=last.end_line,
        end_column=last.end_column,
        wording=wording,
    )


def _stays_with(wording: str, evidence: str, context: str) -> bool:
    """A true quote must not carry a sentence that says something else."""
    language = detect_language(evidence)
    idle = FUNCTION_WORDS[language] | OTHER_FUNCTION_WORDS
    words = [word for word in written_words(wording) if word.casefold() not in idle]
    said, proven = set(terms_of(" ".join(words), language)), set(terms_of(evidence, language))
    given = proven.union(terms_of(context, language))
    names = terms_of(" ".join(word for word in words[1:] if word[0].isupper()), language)
    return (
        0 < len(wording) <= _LONGEST_SENTENCE
        and bool(said & proven)
        and 2 * len(said & given) >= len(said)
        and all(term in proven for term in said if term[0].isdigit())
        and (language == "german" or given.issuperset(names))
        and all(address in evidence for address in _ADDRESS.findall(wording))
        and (not _NEGATION.search(wording) or bool(_NEGATION.search(evidence)))
    )
