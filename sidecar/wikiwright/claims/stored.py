"""A wiki's statements with their terms, kept between runs so that an edit costs one page."""

import re
from bisect import bisect_left
from collections.abc import Mapping

from msgspec import Struct

from wikiwright import device
from wikiwright.claims.keys import digest_of
from wikiwright.claims.statements import Statement, statements_in
from wikiwright.errors import UnreadableError
from wikiwright.markdown.note import Note
from wikiwright.progress import Progress
from wikiwright.text.names import slug_key
from wikiwright.text.negation import is_negated
from wikiwright.text.values import COUNT, Value
from wikiwright.text.words import STEMMER_VERSION, content_terms, detect_language
from wikiwright.vault.cache import code_version, read_stored, write_stored
from wikiwright.vault.layout import is_ledger
from wikiwright.vault.paths import is_conflict_copy, name_of, without_md
from wikiwright.vault.scanning import UNTRUSTED, trusted_stamp
from wikiwright.wiki.wiki import Wiki

_REPORT_EVERY = 200
_AFTER_POINTER = re.compile(r"\W* [-–—]+ |\W*$", re.MULTILINE)


class StoredStatement(Struct, array_like=True, gc=False, eq=False):
    statement: Statement
    terms: frozenset[str]
    """Its words, and the kind of each value that is more than a count: `=percent`, `=date`."""
    values: tuple[Value, ...]
    links: tuple[str, ...]
    """The `slug_key` of each name that it links to."""
    is_pointer: bool
    """A list item that opens with a link and a dash, as under *See also*."""
    is_negated: bool
    keys: tuple[int, ...]


class StoredPage(Struct, array_like=True, gc=False, eq=False):
    path: str
    stamp: str
    names: tuple[str, ...]
    name_terms: tuple[frozenset[str], ...]
    name_union: frozenset[str]
    statements: list[StoredStatement]


def is_scanned(wiki: Wiki, path: str) -> bool:
    """Sources and their summaries say what others said; indexes and logs only repeat."""
    layout = wiki.layout
    if layout.is_gated(path) or path in (layout.index, layout.index_of(path), layout.log):
        return False
    return not (is_ledger(path) or wiki.vault.is_ignored(path) or is_conflict_copy(path))


def read_pages(
    wiki: Wiki, texts: Mapping[str, str], progress: Progress | None = None
) -> tuple[list[StoredPage], list[str]]:
    """The pages, with `texts` in place of their files, and why any could not be read."""
    vault = wiki.vault
    file = device.cache_folder(vault.root) / "statements.cache"
    current = f"{STEMMER_VERSION} {code_version('claims', 'markdown', 'text')}"
    version, stored = read_stored(file, tuple[str, list[StoredPage]]) or ("", [])
    known = {page.path: page for page in stored} if version == current else {}
    paths = [path for path in vault.index.notes() if is_scanned(wiki, path)]
    pages = {path: read_page(Note(path, text)) for path, text in texts.items()}
    kept, faults = [], []
    for count, path in enumerate(paths):
        if progress and count % _REPORT_EVERY == 0:
            progress.report("Reading statements", count, len(paths))
        stamp = UNTRUSTED if path in vault.buffers else trusted_stamp(f"{vault.root}/{path}")
        page = known.get(path)
        if not page or page.stamp != str(stamp) or path in vault.index.refused:
            try:
                page = read_page(Note(path, vault.read_listed(path)), str(stamp))
            except UnreadableError as error:
                faults.append(error.message)
                continue
        pages.setdefault(path, page)
        if stamp != UNTRUSTED:
            kept.append(page)
    if kept != stored:
        write_stored(file, (current, kept))
    return [pages[path] for path in sorted(pages)], faults


def read_page(note: Note, stamp: str = "") -> StoredPage:
    statements = [statement for statement in statements_in(note) if not statement.is_aside]
    language = detect_language(note.text[note.body_start :])
    links = sorted(
        (link.start, link.end, link.path) for link in note.links if link.path and not link.embed
    )
    items = {passage.start: passage.end for passage in note.passages if passage.kind == "item"}
    found, pointer_end = [], 0
    for statement in statements:
        start = statement.start
        if statement.owner:  # The row's first cell names its subject.
            start = note.flat.rfind("\n", 0, start)
        inside = links[bisect_left(links, (start,)) : bisect_left(links, (statement.end,))]
        if start in items and inside and not note.text[start : inside[0][0]].strip("*_"):
            pointer_end = items[start] if _AFTER_POINTER.match(note.flat, inside[0][1]) else 0
        targets = tuple({slug_key(without_md(name_of(path))): 0 for *_, path in inside})
        keys, values = digest_of(statement)
        kinds = {f"={value.dimension}" for value in values if value.dimension != COUNT}
        terms = frozenset(content_terms(statement.text, language) | kinds)
        marks = statement.start < pointer_end, is_negated(statement.text)
        found.append(StoredStatement(statement, terms, values, targets, *marks, keys))
    named = dict.fromkeys(frozenset(content_terms(name, language)) for name in note.names)
    name_terms = tuple(filter(None, named))
    return StoredPage(note.path, stamp, note.names, name_terms, frozenset().union(*named), found)
