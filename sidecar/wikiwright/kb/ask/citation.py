"""Finds a quoted passage again, after its page was edited."""

from collections import Counter

from wikiwright.kb.ask.answer import Quote, QuotePlace
from wikiwright.kb.ask.library import QuotedPage
from wikiwright.markdown.excerpts import markdown_of
from wikiwright.markdown.showing import inert, text_of
from wikiwright.text.words import terms_of
from wikiwright.vault.vault import Vault

_SAME_PASSAGE = 0.6


def place_of(vault: Vault, quote: Quote) -> QuotePlace:
    """A summary is not opened for this, since the gate was open for one question only."""
    if not vault.is_behind_gate(quote.path):
        page = QuotedPage(quote.path, vault.read(quote.path))
        if page.digest != quote.digest:
            span = _span_of(page, quote)
            if span is None:
                return QuotePlace(quote.path)
            quote = page.quote_at(*span, "")
    return QuotePlace(quote.path, quote.line, quote.column, quote.end_line, quote.end_column)


def _span_of(page: QuotedPage, quote: Quote) -> tuple[int, int] | None:
    """The run of passages that is most like it; of equals, the one under its heading."""
    parts = [
        (e.start, e.end, e.headings[-1:] or ("",), text_of(inert(markdown_of(page, e))))
        for e in page.excerpts
    ]
    parts += [(v.start, v.end, ("",), f"{v.key} {v.text}") for v in page.property_values]
    wanted, terms = Counter(terms_of(quote.text)), [Counter(terms_of(part[3])) for part in parts]
    found = []
    for first, (start, _, heading, _) in enumerate(parts):
        run: Counter[str] = Counter()
        for last in range(first, len(parts)):
            run += terms[last]
            shared = (run & wanted).total()
            if shared > _SAME_PASSAGE * wanted.total():
                likeness = shared / (run.total() + wanted.total())
                distance = abs(page.line_at(start) - quote.line)
                rank = likeness, heading == (quote.heading,), -distance
                found.append((rank, (start, parts[last][1])))
            if run.total() >= wanted.total() or parts[last][2] != heading:
                break
    return max(found)[1] if found else None
