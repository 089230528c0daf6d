"""Sets what a source says against the wiki: each part is new, already there, or a contradiction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wikiwright.kb.ingest.additions import Addition
from wikiwright.kb.ingest.disputes import Dispute
from wikiwright.kb.ingest.page_edit import PageContent
from wikiwright.kb.ingest.page_names import PageNames, TargetPage
from wikiwright.kb.ingest.request import PassageFate


@dataclass
class Placement:
    """What one source does to one page."""

    added: list[Addition] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)
    is_corroborated: bool = False
    """The page has all that the source says of it, so nothing there can disagree."""


class Fate(NamedTuple):
    kind: PassageFate
    why_not: str = ""
    """Why it is not written into the page's text. Empty if it is."""


class Placer:
    def __init__(
        self, additions: Sequence[Addition], disputes: Sequence[Dispute], names: PageNames
    ) -> None:
        self.placements: dict[TargetPage, Placement] = defaultdict(Placement)
        paths = dict.fromkeys(each.page.path for each in additions if each.page.path)
        self._contents = {note.path: PageContent(note) for note in names.wiki.readable(paths)}
        self._disputes, self._placed = disputes, set[tuple[TargetPage, str, str]]()
        for dispute in disputes:
            self.placements[dispute.page].disputes.append(dispute)
        self.fates = [self._place(each) for each in additions]
        """What became of each addition."""
        news = [e for e in additions if e.passage and e.passage.text and not self._is_there(e)]
        named = {page for e in news for page in (e.page, *names.most_named(e.markdown))}
        for page, placement in self.placements.items():
            placement.is_corroborated = not (disputes or placement.added or page in named)

    def _is_there(self, addition: Addition) -> bool:
        content = self._contents.get(addition.page.path)
        return content is not None and content.has(addition)

    def _place(self, addition: Addition) -> Fate:
        """A passage goes to its page whole, unless the page or the entries hold all of it."""
        own = [dispute for dispute in self._disputes if dispute.addition is addition]
        if addition.why_not:
            return Fate("disputed" if own else "left-out", addition.why_not)
        if own and self._is_only_disputed(addition, own):
            return Fate("disputed", "only in the contradiction's entry")
        placement = self.placements[addition.page]
        key = addition.page, addition.heading, addition.markdown
        if key in self._placed or self._is_there(addition):
            return Fate("known", "the page has it under the same heading")
        self._placed.add(key)
        placement.added.append(addition)
        return Fate("disputed" if own else "added")

    def _is_only_disputed(self, addition: Addition, own: list[Dispute]) -> bool:
        """Whether it holds nothing else, or is the page's own passage but for the figures."""
        passage, markdown = addition.passage, addition.markdown
        if passage is None:
            return True
        disputed = {dispute.new.text for dispute in own}
        if passage.is_paragraph and all(each.text in disputed for each in passage.sentences):
            return True
        for new, old in filter(None, (dispute.values for dispute in own)):
            if markdown.count(new.written) == 1:
                markdown = markdown.replace(new.written, old.written)
        return self._is_there(addition._replace(markdown=markdown))
