"""Completes a link as it is typed: files and aliases, then headings and blocks."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from urllib.parse import unquote

from wikiwright.errors import UnreadableError
from wikiwright.markdown.lines import line_start
from wikiwright.markdown.link_edit import fits_wikilink, percent_encode
from wikiwright.markdown.link_syntax import OPEN_LINK
from wikiwright.markdown.sections import heading_for_link
from wikiwright.text.names import fold
from wikiwright.vault.completions import Completion
from wikiwright.vault.link_paths import link_path
from wikiwright.vault.paths import stem_of
from wikiwright.vault.vault import Vault

MAX_ITEMS = 50
_REACH = 500

Entry = tuple[str, str, str]
"""A folded name, the file, and the alias or title if that is what the name is."""


def catalogue(vault: Vault) -> list[Entry]:
    """Every name to offer. Excluded files come last, as in Obsidian."""
    index = vault.index
    entries = [(fold(stem_of(path)), path, "") for path in index.files]
    for path in index.scanned():
        facts = index.facts(path)
        for name in {facts.title, *facts.aliases} - {"", stem_of(path)}:
            entries.append((fold(name), path, name))
    entries.sort()
    if vault.config.ignore or vault.app.user_ignore_filters:
        entries.sort(key=lambda entry: vault.is_ignored(entry[1]))
    return entries


def complete_link(vault: Vault, names: list[Entry], source: str, before: str) -> list[Completion]:
    """`before` is the line up to the cursor."""
    opened = OPEN_LINK.search(before[-_REACH:])
    if opened is None:
        return []
    is_wiki = opened["wiki"] is not None
    typed = opened["wiki"] if is_wiki else opened["markdown"]
    if "#" in typed:
        found = _anchors(vault, source, typed, is_wiki=is_wiki)
    else:
        pipe = "\\|" if before.lstrip("> \t").startswith("|") else "|"
        found = _files(vault, names, source, typed, pipe if is_wiki else None)
    return list(islice(found, MAX_ITEMS))


def _files(
    vault: Vault, names: list[Entry], source: str, typed: str, pipe: str | None
) -> Iterator[Completion]:
    wanted = fold(typed if pipe else unquote(typed)).strip()
    for _, path, alias in _matching(names, wanted):
        style = vault.app.new_link_format
        written = link_path(vault.index.lookup, path, source, style, extension=pipe is None)
        if pipe is None:
            written = percent_encode(written)
        elif not fits_wikilink(written):
            continue
        elif alias and "]]" not in alias:
            written += pipe + alias.replace("|", pipe)
        yield Completion(
            alias or stem_of(path), "alias" if alias else "file", len(typed), written, path
        )


def _matching(names: list[Entry], wanted: str) -> Iterable[Entry]:
    """Names that start with what is typed, then those that hold all its words."""
    if not wanted:
        return names
    if "/" in wanted:
        return (e for e in names if wanted in (e[0] if e[2] else fold(e[1])))
    first, *others = wanted.split()
    holding = [entry for entry in names if first in entry[0]]
    starting = (entry for entry in holding if entry[0].startswith(wanted))
    rest = (e for e in holding if not e[0].startswith(wanted) and all(w in e[0] for w in others))
    return chain(starting, rest)


def _anchors(vault: Vault, source: str, typed: str, *, is_wiki: bool) -> Iterator[Completion]:
    path, last = typed.partition("#")[0], typed.rpartition("#")[2]
    found = vault.index.lookup.find(path.strip() if is_wiki else unquote(path), source)
    if found is None:
        return
    facts, wanted = vault.index.facts(found.path), fold(last if is_wiki else unquote(last))
    for heading in facts.headings:
        name = heading_for_link(heading.text)
        if name and wanted in fold(name):
            written = name if is_wiki else percent_encode(name)
            yield Completion(name, "heading", len(last), written, "#" * heading.level)
    try:
        text = vault.read(found.path) if facts.blocks else ""
    except UnreadableError:
        return
    for block in facts.blocks:
        if wanted in "^" + block.id.lower():
            line = text[line_start(text, block.start) : block.start].strip()
            yield Completion("^" + block.id, "block", len(last), "^" + block.id, line[:120])
