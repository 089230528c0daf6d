"""Which sources a page cites, however it does so."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from wikiwright.markdown.references import bare_name, references_in
from wikiwright.markdown.sections import heading_key
from wikiwright.text.names import slug_key
from wikiwright.vault.layout import PLAIN, Layout
from wikiwright.vault.paths import folder_of, stem_of, without_md
from wikiwright.vault.vault import Vault
from wikiwright.wiki.page import Page
from wikiwright.wiki.raw import DATE_PREFIX

_CITING_KEY = re.compile(r"sources?|source[_ -](?:summaries|files?|path|url)|raw|references")
_ADDRESS_KEYS = ("url", "source", "source_url", "link", "permalink")
_SOURCES_HEADING = re.compile(
    r"(?:\w+ )?(?:sources?|references|quellen|fuentes|источники|来源|出典)"
)
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|mc_[ce]id)=")


class Citation(NamedTuple):
    written: str
    start: int
    end: int
    where: Literal["property", "section", "footnote", "inline"]
    """A footnote's span is its definition's. Inline is a link to a source, in the prose."""
    path: str | None
    """The file that it names: a raw source, a summary or another note."""


def address_key(url: str) -> tuple[str, ...]:
    """Equal for two spellings of one web address."""
    try:
        parts = urlsplit(url.lstrip("\ufeff"))
    except ValueError:
        return (url,)
    query = sorted(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    return parts.netloc.lower().removeprefix("www."), parts.path.rstrip("/"), *query


def citations_in(page: Page, layout: Layout, finder: "SourceFinder") -> list[Citation]:
    found = [
        Citation(value.text, value.start, value.end, "property", finder.find(value.text, page.path))
        for value in page.property_values
        if _CITING_KEY.fullmatch(value.key.lower()) and value.text.strip()
    ]
    listing = [s for s in page.sections if _SOURCES_HEADING.fullmatch(heading_key(s.heading.text))]
    for reference in references_in(page):
        path, span = finder.find(reference.written, page.path), (reference.start, reference.end)
        # A title may have a pipe in it.
        is_piped = reference.alias and not finder.by_name(reference.written, page.path)
        whole = is_piped and finder.find(f"{reference.written}|{reference.alias}", page.path)
        path = whole if whole and layout.is_gated(whole) else path
        is_source, is_address = bool(path and layout.is_gated(path)), "://" in reference.written
        is_listed = any(section.body_start <= reference.start < section.end for section in listing)
        if is_source or ((is_address or path is None) and (is_listed or reference.in_footnote)):
            where: Literal["section", "inline"] = "section" if is_listed else "inline"
            found.append(
                Citation(
                    reference.written, *span, "footnote" if reference.in_footnote else where, path
                )
            )
    return [citation for citation in found if citation.path != page.path]


class SourceFinder:
    def __init__(self, vault: Vault, sources: Callable[[], Iterable[Page]]) -> None:
        """`sources` opens the raw sources and the summaries, and is called only when needed."""
        self._vault, self._layout, self._sources = vault, vault.layout or PLAIN, sources

    def find(self, written: str, origin: str) -> str | None:
        if "://" in written:
            return self._by_address(written.strip())
        if found := self.by_name(written, origin):
            return found
        named = self._vault.index.names.matching(bare_name(written))
        named.sort(key=lambda name: not self._layout.is_gated(name.path))
        return named[0].path if named else self._titled.get(slug_key(bare_name(written)))

    def by_name(self, written: str, origin: str) -> str | None:
        name, index, layout = bare_name(written), self._vault.index, self._layout
        if not name or "://" in name:
            return None
        beside = posixpath.normpath(posixpath.join(folder_of(origin), name))
        for path in (layout.outer(layout.inner(name)), beside) if "/" in name else ():
            if found := next((p for p in (path, path + ".md") if p in index.files), None):
                return found
        reached = index.lookup.find(name, origin)
        # A page often has the name of the source that it cites.
        if "/" not in name and (reached is None or reached.path == origin):
            found = self._undated.get(slug_key(without_md(name)))
            if found and not written.startswith("[["):
                return found
        return reached.path if reached else None

    def _by_address(self, url: str) -> str | None:
        key = address_key(url)
        # The sources of a site's own wiki record only their path on it, or lie at that path.
        return self._addressed.get(key) or self._addressed.get(("", "".join(key[1:2]).lower()))

    @cached_property
    def _undated(self) -> dict[str, str]:
        gated = sorted(filter(self._layout.is_gated, self._vault.index.files), reverse=True)
        return {slug_key(DATE_PREFIX.sub("", stem_of(path))): path for path in gated}

    @cached_property
    def _titled(self) -> dict[str, str]:
        return {slug_key(page.title): page.path for page in self._sources()}

    @cached_property
    def _addressed(self) -> dict[tuple[str, ...], str]:
        found: dict[tuple[str, ...], str] = {}
        unaddressed: dict[tuple[str, ...], list[str]] = {}
        for page in self._sources():
            if not any(page.strings(key) for key in _ADDRESS_KEYS):
                names = re.sub(r"/_?index$", "", without_md(page.path).lower()).split("/")
                for start in range(1, len(names)):
                    tail = "", "/" + "/".join(names[start:])
                    unaddressed.setdefault(tail, []).append(page.path)
            for key, url in ((k, url) for k in _ADDRESS_KEYS for url in page.strings(k)):
                if "://" in url:
                    found.setdefault(address_key(url), page.path)
                elif key != "source" and url.strip("/ "):
                    found.setdefault(("", "/" + url.strip("/ ").lower()), page.path)
        return {tail: paths[0] for tail, paths in unaddressed.items() if len(paths) == 1} | found
