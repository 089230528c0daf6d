"""Turns the links that an agent writes into links that Obsidian can follow."""

from wikiwright.markdown.body import scan_body
from wikiwright.markdown.facts import Link
from wikiwright.markdown.link_edit import fits_wikilink
from wikiwright.markdown.literal import code_span
from wikiwright.markdown.references import bare_name
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.memory.catalogue import KnownNodes
from wikiwright.memory.registry import Subgraph
from wikiwright.vault.index import Index
from wikiwright.vault.lookup import Destination
from wikiwright.vault.paths import without_md
from wikiwright.vault.resolution import find_anchor


def bare_target(written: str) -> str:
    """`[[Name#Heading|text]]` is `Name`."""
    return bare_name("[[" + written.strip().removeprefix("[["))


class Linker:
    """For the node at `path`. What leads nowhere is collected in `missing`."""

    def __init__(self, catalogue: KnownNodes, index: Index, home: Subgraph, path: str) -> None:
        self._catalogue, self._index, self._home, self._path = catalogue, index, home, path
        self.missing: list[str] = []

    def targets(self, names: list[str]) -> list[str]:
        found = (self._find(bare_target(name)) for name in names)
        return [path for path in found if path and path != self._path]

    def linked_from(self, text: str) -> set[str]:
        links = (link for link in scan_body("\n" + text)[0] if link.settled and not link.fault)
        found = (self._catalogue.lookup.find(link.path, self._path) for link in links)
        return {destination.path for destination in found if destination}

    def with_working_links(self, body: str) -> str:
        """A link by title gets its file's path; one to nothing becomes its words."""
        text, done, splices = "\n" + body, 0, []
        for link in scan_body(text)[0]:
            is_ours = link.start >= done and link.settled and link.path and not link.fault
            if is_ours and (rewritten := self._rewritten(link)) is not None:
                splices.append(Splice(link.start, done := link.end, rewritten))
        return apply_splices(text, splices)[1:]

    def _rewritten(self, link: Link) -> str | None:
        target = self._find(link.path)
        if target is None:
            if link.syntax == "wiki":
                return link.alias or link.target
            return f"{link.alias or ''} ({code_span(link.target)})".lstrip()
        has_anchor = find_anchor(self._index.facts(target), link.subpath)[0] is None
        if has_anchor and self._catalogue.lookup.find(link.path, self._path) == Destination(target):
            return None
        subpath = f"#{link.subpath}" if link.subpath and has_anchor else ""
        bar = "\\|" if link.place == "table" else "|"
        return (
            f"{'!' * link.embed}[[{without_md(target)}{subpath}{bar}{link.alias or link.target}]]"
        )

    def _find(self, name: str) -> str | None:
        found = self._catalogue.find(name, self._home) if name else None
        if found and fits_wikilink(found):
            return found
        self.missing.append(name)
        return None
