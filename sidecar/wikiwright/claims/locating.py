"""The page's prose: where it states the losing claim, and where a replacement applies."""

import re
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import newline_at, with_newline
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.sections import read_sections
from wikiwright.markdown.splice import Splice
from wikiwright.text.negation import is_negated
from wikiwright.text.words import TOKEN, content_terms
from wikiwright.vault.plan import digest
from wikiwright.wiki.callouts import read_callouts
from wikiwright.wiki.entries import contradiction_sections

# Fewer, as in "40 minutes", are a value that a sentence may give for anything.
_FEWEST_WORDS = 3
_PUNCTUATION = frozenset('.,;:!"“”()|。，')


class RankedSentence(NamedTuple):
    id: str
    """From its text, so that an answer never lands on a sentence that has changed."""
    start: int
    end: int
    text: str
    holds_claim: bool
    """It has the claim's very words, in their order."""
    score: float
    """The share of the claim's words that it has. This only ranks."""


def rank_sentences(text: str, claim: str, other: str = "") -> list[RankedSentence]:
    """The sentences of the prose, the likeliest to state `claim` rather than `other` first."""
    terms = _terms(claim)
    own = terms - _terms(other)
    weights = {term: 1 if term not in own else 5 if term[0].isdigit() else 2 for term in terms}
    parts = {very_words(part.markdown) for part in Note("", claim).sentences} - {""}
    whole, spans, ranked = very_words(claim), _prose_spans(text), []
    starts = [start for start, _ in spans]
    seen: Counter[str] = Counter()
    for start, end, markdown, _ in Note("", text).sentences:
        if start >= spans[max(bisect_right(starts, start) - 1, 0)][1]:
            continue
        written = with_newline(markdown, "\n")
        seen[written] += 1
        words = very_words(written)
        holds = words in parts or (len(whole.split()) >= _FEWEST_WORDS and whole in words)
        score = sum(weights[term] for term in terms & _terms(written)) / (
            sum(weights.values()) or 1
        )
        name = digest(f"{seen[written]} {written}")[:8]
        ranked.append(RankedSentence(name, start, end, written, holds, score))
    return sorted(ranked, key=lambda sentence: (not sentence.holds_claim, -sentence.score))


def very_words(markdown: str) -> str:
    """Equal for two texts that differ only in markup, spacing, letter case and punctuation.

    Each word stands between spaces, so `in` tells whether one text has the words of another.
    """
    tokens = TOKEN.findall(plain_text(markdown).casefold().replace("’", "'"))
    words = " ".join(token for token in tokens if token not in _PUNCTUATION)
    return words and f" {words} "


def _terms(text: str) -> set[str]:
    plain = plain_text(text)
    return content_terms(plain) | ({"not"} if is_negated(plain) else set())


def _prose_spans(text: str) -> list[tuple[int, int]]:
    records = [(s.heading.start, s.end) for s in contradiction_sections(read_sections(text))]
    records += [(callout.start, callout.end) for callout in read_callouts(text)]
    spans, start = [], body_start(text)
    for record_start, record_end in sorted(records):
        spans.append((start, max(start, record_start)))
        start = max(start, record_end)
    return [*spans, (start, len(text))]


def replacement(page: str, text: str, old: str, new: str) -> Splice:
    """`old` must occur exactly once outside the properties and `## Contradictions`."""
    # A lookahead also counts occurrences that overlap.
    lines = map(re.escape, with_newline(old, "\n").split("\n"))
    pattern = re.compile("(?=(" + r"(?:\r\n?|\n)".join(lines) + "))")
    found = [m.span(1) for span in _prose_spans(text) for m in pattern.finditer(text, *span)]
    if not old or len(found) != 1:
        how_often = f"occurs {len(found)} times" if old and found else "does not occur"
        raise RefusedError(
            "bad-replacement",
            f"{old!r} {how_often} in the prose of {page}. Quote words that occur exactly once "
            "outside its properties and its Contradictions section.",
        )
    return reworded(text, *found[0], new)


def reworded(text: str, start: int, end: int, new: str) -> Splice:
    return Splice(start, end, with_newline(new, newline_at(text, start)))
