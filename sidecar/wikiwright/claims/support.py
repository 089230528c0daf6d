"""Whether a passage supports a claim. The one test, for verify, for ingest and for ask."""

import re
from typing import NamedTuple

from wikiwright.claims.figures import gives
from wikiwright.claims.other_value import masked
from wikiwright.claims.reversal import reversal
from wikiwright.claims.statements import MAX_CHARACTERS
from wikiwright.claims.wording import Wording, root, wording_of
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text, sentence_spans
from wikiwright.models.quotes import find_quote
from wikiwright.text.words import content_terms, detect_language

_ENOUGH = 0.5
_BORROWED, _ANCHORS = 0.4, 3
"""What a word from elsewhere in the source counts, once so many are from the quote itself."""
_AKIN = 4
_ADDRESS = re.compile(r"\w+://[^\s)\"'>]*[\w/]|www\.[\w.]*\w|<[^<>]*>|!\[")


class Support(NamedTuple):
    """True where the passage supports the claim."""

    share: float
    """How much of the claim's wording the passage has, from 0 to 1."""
    why: str = ""
    """Why it does not support it, as a clause about the claim: *it says more than its quote*."""
    is_reversed: bool = False
    """It has the passage's words, and says something else with them."""

    def __bool__(self) -> bool:
        return not self.why


class Quotable:
    """A note as something to quote from."""

    def __init__(self, note: Note, title: str = "") -> None:
        self._sentences = [sentence.text for sentence in note.sentences]
        self._text = "\n".join(self._sentences)
        labels = dict.fromkeys(name for p in note.passages for name in (*p.headings, *p.header))
        self.terms = content_terms(" ".join([title, self._text, *labels]))
        """For the `known` of `supports`."""

    def mentions(self, name: str) -> bool:
        terms = content_terms(name)
        return bool(terms) and terms <= self.terms

    def widen(self, quote: str) -> str:
        """The whole sentences that a quote touches, so that a "not" just outside it is not lost.

        Empty where the note does not have the quote.
        """
        span = find_quote(plain_text(quote), self._text) if len(quote) <= MAX_CHARACTERS else None
        if span is None:
            return ""
        first, last = (self._text.count("\n", 0, offset) for offset in span)
        return " ".join(self._sentences[first : last + 1])


def supports(claim: str, passage: str, about: str = "", known: set[str] | None = None) -> Support:
    """Both are plain text, and the passage is whole sentences.

    `about` is what the claim may mention freely: its page's title, a heading, the question.
    `known` holds the terms of the whole source, from which the claim may take names.
    """
    if not claim.strip() or len(claim) > MAX_CHARACTERS:
        return Support(0, "it is empty or too long")
    language = detect_language(f"{passage} {claim}")
    said, given, free = (wording_of(text, language) for text in (claim, passage, about))
    share = _share(said, given, free, set())
    share = _share(said, given, free, known) if known and share < _ENOUGH else share
    if claim.strip(" .") == passage.strip(" ."):
        return Support(share)
    why = _lacking(said, given, free, known or set())
    if not why and share < _ENOUGH:
        why = "it says more than its quote does"
    if not why and (how := reversal(said, given) or _other_value(claim, passage)):
        return Support(share, f"it disagrees with its quote: {how}", is_reversed=True)
    return Support(share, why)


def _share(said: Wording, given: Wording, free: Wording, known: set[str]) -> float:
    """A rewording spells out what its quote only points to, in the source's own words."""
    plain = (token for token in said.telling if known and token.kind == "word")
    elsewhere = {root(t.term) for t in plain if content_terms(said.written(t)) <= known}
    roots = {root(token.term) for token in said.telling}
    own = roots - free.roots or roots
    kept = {each for each in own if each in given.roots or _has_kin(each, given.roots)}
    if own and not kept:
        return 0  # A figure alone does not say what happened.
    borrowed = len(own & elsewhere - kept) * _BORROWED if len(kept) >= _ANCHORS else 0
    figures = [any(gives(x, y) for x in given.figures) for y in said.figures]
    return (len(kept) + borrowed + sum(figures)) / (len(own) + len(figures) or 1)


def _has_kin(word: str, roots: frozenset[str]) -> bool:
    """The stemmer leaves some forms of one word apart: *decide* and *decision*."""
    start = word[: max(len(word) - 1, _AKIN)]
    return len(word) >= _AKIN and word.isalpha() and any(r.startswith(start) for r in roots)


def figure_lacking(claim: str, passage: str) -> str:
    """The first figure of the claim that the passage does not give, if there is one."""
    language = detect_language(f"{passage} {claim}")
    return _figure_lacking(*(wording_of(text, language) for text in (claim, passage, "")))


def _figure_lacking(said: Wording, given: Wording, free: Wording) -> str:
    # A number in a title, as in Apollo 11, is part of a name. One in a question proves nothing.
    named = [figure for figure in free.figures if figure.value.label]
    for figure in said.figures:
        is_article = figure.written.lower() in ("one", "first")
        if not is_article and not any(gives(other, figure) for other in (*given.figures, *named)):
            return figure.written
    return ""


def _lacking(said: Wording, given: Wording, free: Wording, known: set[str]) -> str:
    """What a rewording may never add: a figure, a name or an address."""
    if figure := _figure_lacking(said, given, free):
        return f"its quote does not have the figure {figure}"
    for name in said.names:
        is_given = root(name.term) in given.roots | free.roots
        if not is_given and not content_terms(said.written(name)) <= known:
            return f"the source never names {said.written(name)}"
    if added := [address for address in _ADDRESS.findall(said.text) if address not in given.text]:
        return f"its quote does not have {added[0]}"
    return ""


def _other_value(claim: str, passage: str) -> str:
    """A figure that the passage does have, but for something else."""
    words, figures = masked(claim)
    for start, end in sentence_spans(passage, 0, len(passage)):
        its_words, given = masked(passage[start:end])
        for ours, theirs in zip(figures, given, strict=True) if its_words == words else ():
            if not gives(theirs, ours):
                return f"it says “{ours.written}” for “{theirs.written}”"
    return ""
