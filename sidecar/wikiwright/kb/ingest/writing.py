"""Writes one source's placements into a draft: pages, the summary and the index entries."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence

from wikiwright.claims.flagging import sources_stating, with_contradiction
from wikiwright.errors import RefusedError
from wikiwright.kb.ingest.additions import Addition
from wikiwright.kb.ingest.bookkeeping import SummaryLink, summary_text, unlinked
from wikiwright.kb.ingest.disputes import Dispute
from wikiwright.kb.ingest.page_edit import with_additions, with_links, with_source
from wikiwright.kb.ingest.page_names import PageNames, TargetPage
from wikiwright.kb.ingest.placing import Placement
from wikiwright.kb.ingest.tldr import index_line, take_tldr
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_property
from wikiwright.markdown.link_edit import wikilink
from wikiwright.markdown.lists import bullets
from wikiwright.markdown.literal import quoted
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.scan import scan_note
from wikiwright.text.names import numbered
from wikiwright.vault.link_paths import free_path
from wikiwright.vault.lookup import name_key
from wikiwright.vault.paths import name_of, stem_of, without_md
from wikiwright.vault.plan import Draft
from wikiwright.wiki.entries import Side, open_entries
from wikiwright.wiki.index import Listing, list_pages
from wikiwright.wiki.page import Page
from wikiwright.wiki.pages import properties_of, today
from wikiwright.wiki.raw import RawSource, clean_tags
from wikiwright.wiki.templates import NewPage, PageType, page_path, page_text

_LINKS_PER_PAGE = 8


class Writer:
    def __init__(
        self,
        draft: Draft,
        names: PageNames,
        source: RawSource,
        placements: Mapping[TargetPage, Placement],
    ) -> None:
        self._draft, self._names = draft, names
        self._wiki, self._layout = names.wiki, names.wiki.layout
        self._source, self._placements = source, placements
        self.paths: dict[TargetPage, str] = {}
        for page in placements:
            self.paths[page] = page.path or self._new_path(page)

    def topics(self) -> list[str]:
        """For a source with no tags of its own: those of the first existing page it touches."""
        for page in filter(lambda page: page.path, self._placements):
            with properties_of(page.path):
                tags = as_strings(read_properties(self._draft.read(page.path)).get("tags"))
            if tags := clean_tags(tags):
                return tags[:2]
        return ["general"]

    def write_pages(self, tags: Sequence[str]) -> None:
        for page, placement in self._placements.items():
            path = self.paths[page]
            try:
                with properties_of(path):
                    if page.path:
                        self._update(page, placement)
                    else:
                        self._create(page, placement.added, tags)
            except RefusedError as error:
                message = error.message if path in error.message else f"{path}: {error.message}"
                raise RefusedError(error.code, message) from None

    def write_summary(self, takeaways: Sequence[str], tags: Sequence[str]) -> None:
        path = self._layout.summary_of(self._source.path)
        if self._draft.exists(path):
            return
        pages = [
            SummaryLink(self._link(page), page.is_entity, f" -- {_effect(page, placement)}")
            for page, placement in self._placements.items()
        ]
        rest = bullets(takeaways[1:] or list(filter(None, takeaways)))
        text = summary_text(self._layout, self._source, takeaways[0], rest, pages, tags)
        self._draft.create(path, text)

    def _create(self, page: TargetPage, additions: list[Addition], tags: Sequence[str]) -> None:
        tldr, rest = take_tldr(additions)
        kind, path, others = _type_of(page), self.paths[page], self._named_in(page, additions)
        sources, related = [self._layout.inner(self._source.path)], list(map(self._link, others))
        new = NewPage(
            kind,
            unlinked(page.title),
            tldr,
            {},
            tags,
            "medium",
            sources,
            related,
            is_tldr_safe=True,
        )
        text = page_text(self._layout, new, mirrored=self._wiki.mirrors_sources, blanks=False)
        text = with_additions(text, rest)
        self._draft.create(path, with_links(text, self._see_also(others)))
        line = index_line(tldr, page.title)
        list_pages(
            self._draft, self._layout, [Listing(path, page.title, kind, "medium", line, tags)]
        )

    def _update(self, page: TargetPage, placement: Placement) -> None:
        text, raw = self._draft.read(page.path), self._layout.inner(self._source.path)
        properties = read_properties(text)
        sources = as_strings(properties.get("sources"))
        summary = self._layout.summary_of(self._source.path)
        text = with_additions(text, placement.added, f"({wikilink(self._name(summary), 'source')})")
        linked = {name_key(link.path) for link in scan_note(text).links}
        others = self._named_in(page, placement.added)
        others = [other for other in others if name_key(self._link(other)) not in linked]
        text = with_links(text, self._see_also(others))
        for dispute in placement.disputes:
            text = self._with_dispute(text, page, dispute)
        if not placement.disputes:
            text = with_source(
                text, self._layout, self._source.path, mirrored=self._wiki.mirrors_sources
            )
        is_second = placement.is_corroborated and bool(sources) and raw not in sources
        if is_second and properties.get("confidence") == "medium" and not open_entries(text):
            text = set_property(text, "confidence", "high")
            listing = Listing(page.path, page.title, _type_of(page), "high", "")
            list_pages(self._draft, self._layout, [listing])
        if "updated" in properties and text != self._draft.read(page.path):
            text = set_property(text, "updated", today())
        self._draft.write(page.path, text)

    def _with_dispute(self, text: str, page: TargetPage, dispute: Dispute) -> str:
        note, old, new = self._wiki.page(page.path), dispute.existing.text, dispute.new.text
        raws = [raw for raw in self._wiki.raw_sources(note) if raw != self._source.path]
        cited = tuple(map(self._layout.inner, sources_stating(self._wiki, raws, old, new) or raws))
        sides = (
            Side(quoted(old), cited or tuple(note.strings("sources"))),
            Side(quoted(new), (self._layout.inner(self._source.path),)),
        )
        return with_contradiction(
            self._wiki, Page(page.path, text), quoted(dispute.summary), *sides
        )

    def _named_in(self, page: TargetPage, additions: Sequence[Addition]) -> list[TargetPage]:
        texts = (plain_text(addition.markdown) for addition in additions)
        named = Counter(mention.page for text in texts for mention in self._names.mentions(text))
        named.update(other for other in self._placements if not page.path)
        pages = (o for o, _ in named.most_common() if o != page and (o.path or o in self.paths))
        return list(itertools.islice(pages, _LINKS_PER_PAGE))

    def _see_also(self, pages: Sequence[TargetPage]) -> list[str]:
        return [f"{wikilink(self._link(page))} -- named in the same source" for page in pages]

    def _link(self, page: TargetPage) -> str:
        return self._name(page.path or self.paths[page])

    def _name(self, path: str) -> str:
        is_shared = len(self._draft.vault.index.lookup.named(name_of(path))) > 1
        return without_md(path) if is_shared else stem_of(path)

    def _new_path(self, page: TargetPage) -> str:
        base = without_md(page_path(self._layout, _type_of(page), page.title))
        bases = itertools.chain((base, f"{base}-{_type_of(page)}"), numbered(base, len(base) + 9))
        return free_path(self._draft.vault.index.lookup, bases, self.paths.values())


def _type_of(page: TargetPage) -> PageType:
    return "entity" if page.is_entity else "concept"


def _effect(page: TargetPage, placement: Placement) -> str:
    if placement.disputes:
        return "disputed by this source when it was ingested"
    if not page.path:
        return "started from this source"
    return "extended by this source" if placement.added else "repeated by this source"
