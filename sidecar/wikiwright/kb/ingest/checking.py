"""Turns what a model or an agent read into facts, keeping only what the source bears out."""

from collections.abc import Sequence

from wikiwright.kb.ingest.catalogue import Catalogue, Page
from wikiwright.kb.ingest.facts import Fact, Findings
from wikiwright.kb.ingest.request import Reading, Rejected, SourceSubject, Takeaway
from wikiwright.kb.ingest.subject import opening_name
from wikiwright.kb.ingest.support import Support
from wikiwright.markdown.prose import plain_text
from wikiwright.wiki.raw import RawSource, clean_tags

_LONGEST_TITLE = 120
_TAKEAWAYS = 12
_TAGS = 4


def check_readings(
    reader: str, source: RawSource, readings: Sequence[Reading], catalogue: Catalogue
) -> Findings:
    checker = _Checker(source, catalogue)
    facts = [fact for each in readings for page in each.pages for fact in checker.facts(page)]
    takeaways = [text for r in readings for t in r.takeaways if (text := checker.takeaway(t))]
    takeaways = list(dict.fromkeys(takeaways or [fact.text for fact in facts]))
    step = -(-len(takeaways) // _TAKEAWAYS) or 1
    tags = clean_tags([tag.lower()[:40] for each in readings for tag in each.tags])
    return Findings(
        reader, facts, takeaways[::step], tags[:_TAGS], list(dict.fromkeys(checker.rejected))
    )


class _Checker:
    def __init__(self, source: RawSource, catalogue: Catalogue) -> None:
        self._support, self._title = Support(source.title, source.text), source.title
        self._catalogue = catalogue
        self.rejected: list[Rejected] = []

    def takeaway(self, takeaway: Takeaway) -> str:
        text = plain_text(takeaway.text)
        return text if self._quoted(text, takeaway.quote, self._title) else ""

    def facts(self, subject: SourceSubject) -> list[Fact]:
        page = self._page(subject)
        if page is None:
            return []
        facts = []
        for claim in subject.claims:
            text, against = plain_text(claim.text), plain_text(claim.contradicts)
            if not (quoted := self._quoted(text, claim.quote, page.title)):
                continue
            if claim.kind != "contradiction":
                paragraph = 0 if claim.kind in ("fact", "definition") else None
                facts.append(Fact(text, page, claim.kind, paragraph=paragraph, quote=quoted))
            elif stated := self._on_page(against, page):
                facts.append(Fact(text, page, claim.kind, contradicts=stated, quote=quoted))
            else:
                self._reject(text, f"what it contradicts is not on the page {page.title}")
        return facts

    def _page(self, subject: SourceSubject) -> Page | None:
        if known := self._catalogue.find(subject.title):
            return known
        title = plain_text(subject.title)
        if title.endswith(".") and title.count(" ") > 2:
            # Small models give a whole sentence for a title.
            title = opening_name(title) or title
        if ".." in title.replace("\\", "/").split("/") or title.startswith("/"):
            self._reject(title, "a page is named by its title, not by a path out of the wiki")
        elif len(title) > _LONGEST_TITLE or not self._support.mentions(title):
            self._reject(title, "no page has this title, and the source does not speak of it")
        else:
            self._catalogue.add(title, Page("", title, subject.type == "entity"))
            return self._catalogue.find(title)
        return None

    def _quoted(self, text: str, quote: str, subject: str) -> str:
        quoted = self._support.sentences(quote) or ""
        fault = "its quote is not in the source"
        if not quoted or (fault := self._support.fault(text, quoted, subject)):
            self._reject(text, fault)
            return ""
        return quoted

    def _on_page(self, quote: str, page: Page) -> str:
        return Support("", self._catalogue.texts.get(page.path, "")).sentences(quote) or ""

    def _reject(self, text: str, why: str) -> None:
        self.rejected.append(Rejected(text[:200], why))
