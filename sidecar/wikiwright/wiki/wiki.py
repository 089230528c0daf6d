"""One vault as a wiki: its layout and conventions, its pages, and the sources that they cite."""

import os
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.references import bare_name
from wikiwright.text.names import fold
from wikiwright.vault.layout import DEFAULT_ROOT, PLAIN
from wikiwright.vault.lookup import name_key
from wikiwright.vault.paths import is_note, name_of, stem_of, without_md
from wikiwright.vault.vault import Vault
from wikiwright.wiki.citations import Citation, SourceFinder, citations_in
from wikiwright.wiki.page import MIRROR, Page, folder_type
from wikiwright.wiki.pages import CONTRADICTION_FLAG, content_pages

_SAMPLE_SIZE = 24


class Wiki:
    """It remembers what it has read, so make one for each operation. A plain vault is one too."""

    def __init__(self, vault: Vault) -> None:
        self.vault, self.layout = vault, vault.layout or PLAIN
        self._read: dict[str, Page] = {}

    @cached_property
    def pages(self) -> list[str]:
        """The content pages that the settings do not ignore."""
        pages = filter(self.layout.is_content, self.vault.index.notes())
        return [path for path in pages if not self.vault.is_ignored(path)]

    @cached_property
    def summaries(self) -> list[str]:
        return list(filter(self.layout.is_summary, self.vault.index.notes()))

    @cached_property
    def raws(self) -> list[str]:
        """Of any kind of file."""
        return sorted(filter(self.layout.is_raw, self.vault.index.files))

    @cached_property
    def own_notes(self) -> list[str]:
        """The content pages, then the other notes that may record a contradiction.

        Other wikis note contradictions on their summaries too, so there these count.
        """
        layout = self.layout
        is_closed = layout.is_gated if self.is_standard else layout.is_raw
        others = (
            path
            for path in filter(PLAIN.is_content, self.vault.index.notes())
            if not (is_closed(path) or path in (layout.index_of(path), layout.log))
            and not self.vault.is_ignored(path)
        )
        return list(dict.fromkeys([*content_pages(self.vault), *others]))

    def find(self, slug: str) -> str:
        """A page by its file name, or by its path in the vault or in the knowledge base."""
        name = bare_name(slug)
        if ".." in name.split("/") or os.path.isabs(name):
            name = self.vault.path_of(name)
        pages, path = self.own_notes, without_md(name.removeprefix("./")) + ".md"
        keys = () if "/" in name else (name_key(name), name_key("-".join(name.split())))
        whole = (page for page in pages if page == (path if "/" in name else name))
        ending = (page for page in pages if f"/{page}".endswith(f"/{path}"))
        alike = (
            p for p in pages if name_key(p) in keys or fold(f"/{p}").endswith(fold(f"/{path}"))
        )
        if (page := next(chain(whole, ending, alike), None)) is None:
            raise RefusedError("no-page", f"No page found for slug '{slug}'.")
        return page

    def find_one(self, slug: str) -> str:
        """Like `find`, but a name that several pages have is refused."""
        path = self.find(slug)
        namesakes = [other for other in self.own_notes if name_key(other) == name_key(path)]
        if len(namesakes) > 1 and "/" not in slug and slug != path:
            message = f"{slug} could be {', '.join(namesakes)}. Give its whole path."
            raise RefusedError("ambiguous-name", message)
        return path

    def page(self, path: str) -> Page:
        """Any note, a gated one too: the caller answers for the gate. Raises UnreadableError."""
        if path not in self._read:
            self._read[path] = Page(path, self.vault.read_listed(path))
        return self._read[path]

    def readable(self, paths: Iterable[str]) -> Iterable[Page]:
        """Passes over the notes that cannot be read, which `check` reports."""
        for path in filter(is_note, paths):
            try:
                yield self.page(path)
            except UnreadableError:
                continue

    @cached_property
    def mirrors_sources(self) -> bool:
        """Whether it keeps `source_index.md` and `source_summaries`, or is new and will."""
        if self.vault.layout is None or self.layout.source_index in self.vault.index.files:
            return self.vault.layout is not None
        usual = spread([path for path in self.pages if folder_type(self.layout, path)])
        mirroring = sum(MIRROR in self.vault.index.facts(path).keys for path in usual)
        return 2 * mirroring > len(usual) or not self.pages

    @property
    def is_standard(self) -> bool:
        """Whether it has Wikiwright's own format, with both indexes, flags and entries."""
        return self.layout.root == DEFAULT_ROOT or (self.mirrors_sources and self.has_begun)

    @property
    def has_begun(self) -> bool:
        return self.layout.source_index in self.vault.index.files or bool(self.pages)

    def keeps_flags(self, page: Page) -> bool:
        """Whether contradictions on this page are entries with a flag, and not callouts."""
        if self.vault.layout is None or not self.layout.is_content(page.path):
            return False
        head = page.text[: page.body_start]
        return CONTRADICTION_FLAG in head or MIRROR in head or self.is_standard

    @cached_property
    def _finder(self) -> SourceFinder:
        return SourceFinder(self.vault, lambda: self.readable([*self.raws, *self.summaries]))

    def locate(self, written: str, origin: str) -> str | None:
        """The file that a path, a name or a link in the note `origin` means. Opens no file."""
        return self._finder.by_name(written, origin)

    def source_path(self, written: str, origin: str) -> str:
        """Like `locate`, but a source that is missing has the path at which it should be."""
        name = bare_name(written)
        if (found := self.locate(written, origin)) or "/" not in name:
            return found or name
        path = self.layout.outer(self.layout.inner(name))
        return path if "." in name_of(path) else path + ".md"

    def citations(self, page: Page) -> list[Citation]:
        """Each with the file that it names, or None. A URL is looked for in the gated layer."""
        return citations_in(page, self.layout, self._finder)

    def raw_sources(self, page: Page) -> list[str]:
        """The raw sources that it cites, itself or through summaries."""
        cited = [citation.path for citation in self.citations(page) if citation.path]
        behind = (self.raws_of(path) if self.layout.is_summary(path) else [path] for path in cited)
        return list(dict.fromkeys(p for paths in behind for p in paths if self.layout.is_raw(p)))

    def raws_of(self, summary: str) -> list[str]:
        """What a summary summarises: by its name, else by what it cites. Opens the summary."""
        if named := self._raws_by_name.get(stem_of(summary).removesuffix("-summary")):
            return [named]
        cited = (c.path for page in self.readable([summary]) for c in self.citations(page))
        return list(dict.fromkeys(path for path in cited if path and self.layout.is_raw(path)))

    def summary_of(self, raw: str) -> str | None:
        """Its summary, if it has one, by whatever name."""
        usual = self.layout.summary_of(raw)
        return usual if usual in self.vault.index.files else self._summaries_by_raw.get(raw)

    @cached_property
    def _raws_by_name(self) -> dict[str, str]:
        return {stem_of(raw): raw for raw in self.raws}

    @cached_property
    def _summaries_by_raw(self) -> dict[str, str]:
        cited = ((path, self.raws_of(path)) for path in reversed(self.summaries))
        return {raws[0]: path for path, raws in cited if len(raws) == 1}


def spread(paths: list[str]) -> list[str]:
    """A few, spread evenly over all, to read a wiki's conventions from."""
    return paths[:: -(-len(paths) // _SAMPLE_SIZE) or 1]
