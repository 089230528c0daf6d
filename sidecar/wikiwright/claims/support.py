"""When a model's sentence is refused: its quote is not verbatim, or it departs from that quote.

Passing proves nothing. Whether the sentence means what its quote does is left to the reader.
"""

import re

from wikiwright.claims.figures import figures_in, gives
from wikiwright.claims.other_value import masked
from wikiwright.claims.statements import MAX_CHARACTERS
from wikiwright.claims.words import names_in
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text, sentence_spans
from wikiwright.models.quotes import find_quote
from wikiwright.text.negation import is_negated
from wikiwright.text.words import content_terms, detect_language

_ADDRESS = re.compile(r"\w+://[^\s)\"'>]*[\w/]|www\.[\w.]*\w|<[^<>]*>|!\[")


class Quotable:
    """A note as something to quote from."""

    def __init__(self, note: Note, title: str = "") -> None:
        self._sentences = [sentence.text for sentence in note.sentences]
        self._text = "\n".join(self._sentences)
        labels = dict.fromkeys(name for p in note.passages for name in (*p.headings, *p.header))
        self.terms = content_terms(" ".join([title, self._text, *labels]))
        """For the `known` of `addition_in`."""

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


def addition_in(claim: str, quote: str, about: str = "", known: set[str] | None = None) -> str:
    """A clause that names what a claim adds to its quote or turns around in it, or "".

    `about` is what the claim may mention freely: its page's title, a heading, the question.
    `known` holds the terms of the whole source, from which the claim may take names.
    """
    if not claim.strip() or len(claim) > MAX_CHARACTERS:
        return "it is empty or too long"
    if figure := figure_lacking(claim, quote, about):
        return f"its quote does not have the figure {figure}"
    given = content_terms(f"{quote} {about}")
    for name in names_in(claim, detect_language(f"{quote} {claim}")):
        if not content_terms(name) - given <= (known or set()):
            return f"the source never names {name}"
    if added := [address for address in _ADDRESS.findall(claim) if address not in quote]:
        return f"its quote does not have {added[0]}"
    words, figures = masked(claim)  # Its figures are the quote's, however they are written.
    terms = content_terms(" ".join(words))
    own = terms - content_terms(about) or terms
    # A rewording spells out what its quote only points to, in the source's own words.
    kept, borrowed = len(own & given), len(own & (known or set()) - given)
    if terms.isdisjoint(given) or 2 * kept + len(figures) + borrowed < len(own):
        return "it says more than its quote does"
    return _departure(claim, quote)


def _departure(claim: str, quote: str) -> str:
    """How a claim plainly departs from the quote's nearest sentence."""
    terms, sentences = content_terms(claim), sentence_spans(quote, 0, len(quote))
    nearest = max(
        (quote[start:end] for start, end in sentences),
        key=lambda sentence: len(terms & content_terms(sentence)),
        default="",
    )
    if is_negated(claim) != is_negated(nearest):
        return (
            f"it disagrees with its quote: it {'adds' if is_negated(claim) else 'drops'} a denial"
        )
    (words, figures), (its_words, given) = masked(claim), masked(nearest)
    is_shuffled = words == its_words and not all(map(gives, given, figures))
    return "it puts its quote's figures in other places" * is_shuffled


def figure_lacking(claim: str, quote: str, about: str = "") -> str:
    """The first figure of the claim that the quote does not give, if there is one."""
    # A number in a title, as in Apollo 11, is part of a name. One in a question proves nothing.
    given = figures_in(quote) + [figure for figure in figures_in(about) if figure.value.label]
    for figure in figures_in(claim):
        is_article = figure.written.lower() in ("one", "first")
        if not is_article and not any(gives(other, figure) for other in given):
            return figure.written
    return ""
