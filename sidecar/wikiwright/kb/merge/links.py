"""Makes the links to the page that goes lead to the page that stays."""

from collections.abc import Mapping
from functools import partial

from wikiwright.markdown.facts import Link, NoteFacts
from wikiwright.markdown.link_edit import retarget
from wikiwright.markdown.scan import scan_note
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.vault.paths import holds_links
from wikiwright.vault.plain_paths import rewrite_plain_paths
from wikiwright.vault.relinking import relink
from wikiwright.vault.resolution import find_anchor
from wikiwright.vault.rewrite import Rewrite
from wikiwright.vault.vault import Vault


class MergedLinks:
    def __init__(self, vault: Vault, page: str, into: str) -> None:
        self._vault, self._page, self._into = vault, page, into
        self._after = vault.index.lookup.copy()
        self._after.remove(page)
        self.blocks: dict[str, str] = {}
        """The block ids of the page that goes that have another name now."""
        self.shortened: list[str] = []
        """Links whose heading or block is gone, and which lead to the page instead."""

    def within(self, path: str, text: str) -> str:
        """The text of either page, with its links as the merged page must write them."""
        links = scan_note(text).links
        return apply_splices(text, [s for x in links for s in self._edit(None, path, text, x)])

    def with_own_anchors(self, text: str, moved: Mapping[str, str]) -> str:
        """The merged page, whose links to itself follow the blocks that were repeats."""
        facts, splices = scan_note(text), list[Splice]()
        for link in facts.links:
            found = self._after.find(link.path, self._into)
            if found and found.path == self._into and (new := moved.get(link.subpath[1:].lower())):
                splices += retarget(text, link, subpath="^" + new) if link.subpath[0] == "^" else ()
        self.blocks = {**moved, **{old: moved.get(n, n) for old, n in self.blocks.items()}}
        return apply_splices(text, splices)

    def elsewhere(self, merged: str) -> Rewrite:
        index, rewrite, facts = self._vault.index, Rewrite(self._vault), scan_note(merged)
        both = {self._page, self._into}
        for source in sorted(filter(holds_links, index.linking_to_any(both) - both)):
            if source not in index.refused:
                rewrite.edit_links(source, partial(self._edit, facts, source))
        rewrite_plain_paths(rewrite, {self._page: self._into}, {})
        for path in both:
            rewrite.splices.pop(path, None)
        return rewrite

    def _edit(
        self, merged: NoteFacts | None, source: str, text: str, link: Link
    ) -> tuple[Splice, ...]:
        found = self._vault.index.lookup.find(link.path, source)
        target, subpath = found.path if found else "", None
        if target == self._page and link.subpath[:1] == "^":
            subpath = "^" + new if (new := self.blocks.get(link.subpath[1:].lower())) else None
        if merged and target in (self._page, self._into) and link.subpath:
            was_there = not find_anchor(self._vault.index.facts(target), link.subpath)[0]
            if was_there and find_anchor(merged, subpath or link.subpath)[0]:
                self.shortened.append(f"{source}: [[{link.target}]]")
                subpath = ""
        if not link.path:
            return retarget(text, link, subpath=subpath) if subpath else ()
        return relink(
            *(self._vault, self._after, {self._page: self._into}, source, text, link),
            subpath=subpath,
            keep_shown=link.place != "property",
        )
