"""A wiki's statements with their terms and values, page by page."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from itertools import pairwise

from msgspec import Raw, Struct, msgpack

from wikiwright import device
from wikiwright.claims.conflicts import fact_keys
from wikiwright.claims.statements import Statement, only_prose, statements_in
from wikiwright.claims.tokens import may_have_value, read_tokens
from wikiwright.errors import UnreadableError
from wikiwright.markdown.note import Note
from wikiwright.progress import Progress
from wikiwright.text.values import COUNT, RANK, Value
from wikiwright.text.words import STEMMER_VERSION, content_terms, detect_language
from wikiwright.vault.cache import code_version, read_stored, write_stored
from wikiwright.vault.layout import is_ledger
from wikiwright.vault.paths import is_conflict_copy
from wikiwright.vault.scanning import UNTRUSTED, trusted_stamp
from wikiwright.wiki.wiki import Wiki

ROOT = 5
"""By so many letters two forms are one that stemming leaves apart: *accuracy*, *accurately*."""
_REPORT_EVERY = 200
_SAMPLE = 1500


class StatementTerms(Struct, array_like=True, gc=False, eq=False):
    """A statement with what it is searched and ranked by."""

    statement: Statement
    terms: frozenset[str]
    heading: frozenset[str]
    """The terms of the nearest heading."""
    values: tuple[Value, ...]
    """The `label` of a count is the root of the word after it."""


class PageTerms(Struct, array_like=True, eq=False, dict=True):
    """A page's statements. They are unpacked only once they are needed."""

    path: str
    stamp: str
    names: tuple[str, ...]
    name_terms: tuple[frozenset[str], ...]
    vocabulary: str
    """Every term of its names, statements and headings, with spaces between."""
    facts: list[tuple[int, str]]
    packed: Raw

    @cached_property
    def statements(self) -> list[StatementTerms]:
        return _STATEMENTS.decode(self.packed)

    @cached_property
    def name_union(self) -> frozenset[str]:
        return frozenset().union(*self.name_terms)

    @cached_property
    def values(self) -> set[Value]:
        return {value for said in self.statements for value in said.values}


_STATEMENTS = msgpack.Decoder(list[StatementTerms])


def is_scanned(wiki: Wiki, path: str) -> bool:
    """Sources and their summaries say what others said; indexes and logs only repeat."""
    layout = wiki.layout
    if layout.is_gated(path) or path in (layout.index, layout.index_of(path), layout.log):
        return False
    return not (is_ledger(path) or wiki.vault.is_ignored(path) or is_conflict_copy(path))


def read_pages(
    wiki: Wiki, texts: Mapping[str, str], progress: Progress | None = None
) -> tuple[list[PageTerms], list[str]]:
    """The pages, with `texts` in place of their files, and why any could not be read."""
    vault = wiki.vault
    file = device.cache_folder(vault.root) / "statements.cache"
    current = f"{STEMMER_VERSION} {code_version('claims', 'markdown', 'text')}"
    version, stored = read_stored(file, tuple[str, list[PageTerms]]) or ("", [])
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
        if stamp != UNTRUSTED and page.packed:
            kept.append(page)
    if kept != stored:
        write_stored(file, (current, kept))
    return [pages[path] for path in sorted(pages)], faults


def read_page(note: Note, stamp: str = "") -> PageTerms:
    language = detect_language(note.text[note.body_start :][:_SAMPLE])
    terms_of = cache(lambda text: frozenset(content_terms(text, language)))
    found = [
        StatementTerms(x, terms_of(x.text), terms_of("".join(x.headings[-1:])), (*_values(x),))
        for x in statements_in(note)
    ]
    named = dict.fromkeys(map(terms_of, note.names))
    vocabulary = set[str]().union(*named, *(each for x in found for each in (x.terms, x.heading)))
    facts = sorted({key for said in found for key in fact_keys(said.statement)})
    names = note.names, tuple(filter(None, named))
    page = PageTerms(note.path, stamp, *names, " ".join(sorted(vocabulary)), facts, Raw())
    page.statements = found
    with suppress(UnicodeEncodeError):  # A file name that is not Unicode cannot be stored.
        page.packed = Raw(msgpack.encode(found))
    return page


def _values(statement: Statement) -> Iterator[Value]:
    if statement.is_pointer or not may_have_value(statement.text):
        return
    tokens = read_tokens(only_prose(statement.text))
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        if token.value and token.value.dimension != RANK and token.low != "one":
            is_count = token.value.dimension == COUNT
            yield token.value._replace(label=following.term[:ROOT]) if is_count else token.value
