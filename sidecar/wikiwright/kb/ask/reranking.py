"""Has the reranker read the best passages, for a user who turned it on."""

import math

from wikiwright.kb.ask.selection import RankedPassage
from wikiwright.models.reranker import Reranker
from wikiwright.progress import Progress
from wikiwright.store.chunks import IndexedSentence

_MOST_READ = 16
_WORDS = 4.0
"""What the words' whole score is worth, in logits."""
_SPREAD = 16
"""So that a passage more than five or six logits behind the best is not shown."""
_LONGEST_TEXT = 800


def reranked(
    model: Reranker, question: str, ranked: list[RankedPassage], progress: Progress
) -> list[RankedPassage]:
    """The model's view and the words' add up: it knows paraphrases, and they know rare names."""
    read = ranked[:_MOST_READ]
    progress.report("Reading the best passages")
    relevances = model.relevance(question, [_text(passage) for passage in read])
    for passage, relevance in zip(read, relevances, strict=True):
        passage.relevance = relevance
    top = read[0].score if read else 1
    sums = [(p.relevance or 0) + _WORDS * p.score / top for p in read]
    for passage, total in zip(read, sums, strict=True):
        passage.score = math.exp((total - max(sums)) / _SPREAD)
    return sorted(read, key=lambda passage: -passage.score)


def is_convincing(ranked: list[RankedPassage]) -> bool:
    """Whether the model sees an answer where the words alone found no page."""
    return any((passage.relevance or 0) > 0 for passage in ranked[:1])


def _text(passage: RankedPassage) -> str:
    """Its title and headings, then its lead-in and as many of its best sentences as fit."""
    order, room = passage.in_order, _LONGEST_TEXT
    kept: set[IndexedSentence] = set()
    for sentence in (passage.sentence, order[0], *(hit.sentence for hit in passage.hits)):
        if sentence not in kept and (len(sentence.text) <= room or not kept):
            kept.add(sentence)
            room -= len(sentence.text)
    place = ": ".join(dict.fromkeys((passage.page.title, *passage.sentence.headings)))
    return f"{place}. " + " ".join(sentence.text for sentence in order if sentence in kept)
