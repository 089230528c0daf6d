"""Whether a source supports what a model or an agent says it does."""

import re

from wikiwright.claims.judge import judge
from wikiwright.kb.ingest.facts import content_terms
from wikiwright.markdown.prose import plain_text, read_passages, sentence_spans
from wikiwright.models.quotes import find_quote
from wikiwright.text.words import written_words

_LONGEST = 1000
_CONTEXT = 400
_SHARED_TERMS = 0.6
_NEGATION = re.compile(r"\b(?:not|no|never|none|neither|nor|cannot|without)\b|n['’]t\b", re.I)


class Support:
    def __init__(self, title: str, text: str) -> None:
        passages = read_passages(text)
        self._text = "\n".join(plain_text(text[p.start : p.end]) for p in passages)
        headings = dict.fromkeys(name for p in passages for name in (*p.headings, *p.header))
        self._terms = content_terms(" ".join([title, self._text, *headings]))

    def mentions(self, name: str) -> bool:
        terms = content_terms(name)
        # A claim may use its page's title freely, so the title must bring no word of its own.
        return bool(terms) and terms <= self._terms

    def sentences(self, quote: str) -> str | None:
        """The whole sentences around a quote, so that a "not" just outside it is not lost."""
        span = find_quote(plain_text(quote), self._text) if len(quote) <= _LONGEST else None
        if span is None:
            return None
        first, last = max(span[0] - _CONTEXT, 0), min(span[1] + _CONTEXT, len(self._text))
        first = self._text.rfind("\n", first, span[0]) + 1 or first
        last = end if (end := self._text.find("\n", span[1], last)) >= 0 else last
        spans = sentence_spans(self._text, first, last)
        return " ".join(self._text[a:b] for a, b in spans if a < span[1] and b > span[0])

    def fault(self, text: str, quoted: str, subject: str) -> str:
        """Why the sentences `quoted` do not bear the claim out; empty if they do."""
        name, found = content_terms(subject), content_terms(quoted)
        terms = content_terms(text) - name or content_terms(text)
        if not terms or len(text) > _LONGEST:
            return "it is empty or too long"
        if figures := sorted(t for t in terms - found if any(map(str.isdigit, t))):
            return f"its quote does not have the figure {figures[0]}"
        for word in written_words(text)[1:]:
            if word[0].isupper() and not content_terms(word) <= self._terms | name:
                return f"the source never names {word}"
        if len(terms & found) < len(terms) * _SHARED_TERMS:
            return "it says more than its quote does"
        is_verbatim = text.strip(" .") == quoted.strip(" .")
        if not is_verbatim and self._disagree(text, quoted, subject):
            return "it disagrees with its quote"
        return ""

    def _disagree(self, text: str, quoted: str, subject: str) -> bool:
        if bool(_NEGATION.search(text)) != bool(_NEGATION.search(quoted)):
            return True
        return judge(text, quoted, subjects=(subject, subject)).relation == "conflict"
