"""Which links of a note are at fault. Where the evidence is unsettled, none is."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wikiwright.markdown.facts import Link
from wikiwright.vault.lookup import Destination
from wikiwright.vault.resolution import Resolution, resolve_link
from wikiwright.vault.vault import Vault

_PLACEHOLDER = re.compile(r"\{\{|<%|%>|\$\{|%7B%7B", re.IGNORECASE)


class BrokenLink(NamedTuple):
    code: str
    link: Link
    destination: Destination | None


def find_broken(vault: Vault, source: str, links: Iterable[Link]) -> list[BrokenLink]:
    index, broken_links = vault.index, []
    find = index.lookup.find
    for link in links:
        # Nearly every link is a plain name that reaches one file.
        found = None if link.subpath or link.fault else find(link.path, source)
        if found and not found.rivals:
            continue
        if not link.settled or _PLACEHOLDER.search(link.target):
            continue
        resolution = resolve_link(index, link, source)
        code = _code(link, resolution)
        if code and vault.config.severity.get(code) != "off" and not _is_ignored(vault, link):
            broken_links.append(BrokenLink(code, link, resolution.destination))
    return broken_links


def _code(link: Link, resolution: Resolution) -> str | None:
    if link.fault == "raw-space":
        # `[sic](as written)` is ordinary prose unless it names something that exists.
        is_meant = resolution.destination and (link.path or resolution.anchor)
        return "not-a-link" if is_meant else None
    if link.fault:
        return "not-a-link"
    if resolution.miss:
        return resolution.miss
    return "ambiguous-link" if resolution.destination and resolution.destination.rivals else None


def _is_ignored(vault: Vault, link: Link) -> bool:
    ignored = vault.ignored_targets.match
    return bool(ignored(link.path) or ignored(link.target))
