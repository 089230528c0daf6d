"""The page's prose: where it states the losing claim, and where a replacement applies."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import newline_at, with_newline
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.sections import read_sections
from wikiwright.markdown.splice import Splice
from wikiwright.text.negation import is_negated
from wikiwright.text.words import content_terms
from wikiwright.vault.plan import digest
from wikiwright.wiki.callouts import read_callouts
from wikiwright.wiki.entries import contradiction_sections

_HOLDS_CLAIM = 0.5


class RankedSentence(NamedTuple):
    id: str
    """From its text, so that an answer never lands on a sentence that has changed."""
    start: int
    end: int
    text: str
    holds_claim: bool


def rank_sentences(
    text: str, losing: Sequence[str], winning: Sequence[str]
) -> list[RankedSentence]:
    """The sentences of the prose, the likeliest to state a losing claim first."""
    claims = [_words(claim) for claim in losing]
    shared = set().union(*map(_words, winning))
    spans, scored = _prose_spans(text), []
    starts = [start for start, _ in spans]
    seen: dict[str, int] = {}
    for start, end, markdown, _ in Note("", text).sentences:
        if start >= spans[max(bisect_right(starts, start) - 1, 0)][1]:
            continue
        written = with_newline(markdown, "\n")
        seen[written] = seen.get(written, 0) + 1
        words = _words(written)
        score, holds = max((_score(words, claim, shared) for claim in claims), default=(0, False))
        name = digest(f"{seen[written]} {written}")[:8]
        scored.append((-score, start, RankedSentence(name, start, end, written, holds)))
    return [sentence for _, _, sentence in sorted(scored)]


def _words(text: str) -> set[str]:
    plain = plain_text(text)
    return content_terms(plain) | ({"not"} if is_negated(plain) else set())


def _score(words: set[str], claim: set[str], winning: set[str]) -> tuple[float, bool]:
    """The words that only the losing claim has, and its numbers above all, say the most."""
    own = claim - winning
    weights = {word: 1 if word not in own else 5 if word[0].isdigit() else 2 for word in claim}
    score = sum(weights[word] for word in claim & words) / (sum(weights.values()) or 1)
    numbers = {word for word in own if word[0].isdigit()}
    states_it = bool(words & (numbers or own)) if own else bool(words & claim)
    if numbers and claim - numbers:
        states_it = states_it and bool(words & (claim - numbers))  # "40 seats" is no "40 minutes".
    return score, states_it and score >= (_HOLDS_CLAIM * 0.8 if numbers else _HOLDS_CLAIM)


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
