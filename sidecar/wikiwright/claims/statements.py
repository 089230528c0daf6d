"""What a note states: its sentences, the cells of its tables, and its properties."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from wikiwright.claims.english.grammar import listed
from wikiwright.claims.pages import read_page
from wikiwright.markdown.frontmatter import FrontmatterError, find_frontmatter, parse_frontmatter
from wikiwright.markdown.lines import LineTable, flatten
from wikiwright.markdown.properties import read_names
from wikiwright.markdown.prose import (
    Passage,
    plain_text,
    read_passages,
    sentence_spans,
    table_cells,
)

MAX_CHARACTERS = 1000
"""Anything longer is no sentence, and is left out."""

_CALLOUT = re.compile(
    r"^[ \t>]*>[ \t]*\[!(?P<type>[^\]\n]*)\][-+]?(?P<title>.*)(?:\n[ \t]*>.*)*", re.MULTILINE
)
_DISPUTE = re.compile(r"contradict|conflict|disput|debunk|demoted|outdated", re.IGNORECASE)
_DISPUTE_HEADING = re.compile(r"\W*(?:\w+ )?(?:contradictions|amendments?|disputes)\W*", re.I)
_ASIDE_CALLOUTS = listed("quote cite example question todo")
_LABELLED = re.compile(r"([^\s:.,;\"][^:.,;\"]{0,40})::? +(?=\S)")
_LEAD_IN = re.compile(r"^(?:TL;?DR|Note|Summary|In short|Important|Fact|NB): +", re.IGNORECASE)
_STRUCK = re.compile(r"~~[^~]+~~")
_MARKUP = re.compile(r"[`\[\\<*_~=%^\r\n\t]|  ")
_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)
_MAX_LABEL_WORDS = 4
_MAX_NAME = 200
_ABOUT_THE_NOTE = listed(
    """title alias aliases tag tags cssclass cssclasses created updated modified date type status
    source sources confidence publish permalink id uid slug related description summary
    url link tier order weight draft template layout image cover banner rating priority
    last quality has dropped ingested reviewed accessed version"""
)
_VALUE_HEADERS = listed("value values detail details info information data figure amount answer")
_LABEL_HEADERS = listed(
    """field key fact property attribute feature dimension aspect metric spec specification
    characteristic criterion criteria statistic"""
)
_IDENTIFIERS = listed("isbn doi sku")
_NO_CLAIMS = _IDENTIFIERS | listed("id hash at url")
_OF_A_NOTE = {"", *listed("note page file doc document entry zettel")}


class _Property(NamedTuple):
    label: str
    value: str
    start: int
    end: int


class Statement(Struct, frozen=True, gc=False):
    text: str
    """As the reader sees it. A cell or a property is written out with its label."""
    page: tuple[str, ...] = ()
    """The names of its page: title, file name and aliases."""
    path: str = ""
    start: int = 0
    end: int = 0
    line: int = 0
    """Counts from 1."""
    headings: tuple[str, ...] = ()
    label: str = ""
    """What a cell, a property or a `Label: value` line gives the value of."""
    owner: str = ""
    """The row of a table that has several subjects."""
    previous: str = ""
    """The sentence before, which may say what *it* is."""
    is_aside: bool = False
    """A quotation, an example or an open task: the page does not vouch for it."""
    record: tuple[str, ...] = ()
    """The key and value by which its page identifies its subject, such as an ISBN."""


def read_statements(path: str, text: str) -> list[Statement]:
    """In order, without what is already inside a contradiction entry or callout."""
    flat, lines = flatten(text), LineTable(text)
    page = page_names(path, flat)
    callouts = _callout_lines(flat, lines)
    scalars = list(_scalar_properties(text))
    record = _record(path, scalars)
    found = [
        Statement(
            shown, page, path, start, end, lines.position(start)[0] + 1, (), label, record=record
        )
        for shown, start, end, label in _stated(scalars)
    ]
    for passage in read_passages(text):
        callout = callouts.get(lines.position(passage.start)[0])
        if callout == "dispute" or any(map(_DISPUTE_HEADING.fullmatch, passage.headings[-3:])):
            continue
        is_quote = passage.kind == "quote" and callout is None
        is_aside = is_quote or callout == "aside" or text.endswith("[ ] ", 0, passage.start)
        pieces = _cells(text, passage) if passage.kind == "row" else _sentences(text, passage)
        previous, headings = "", tuple(title[:_MAX_NAME] for title in passage.headings)
        for shown, start, end, label, owner in pieces:
            if 0 < len(shown) <= MAX_CHARACTERS and not shown.startswith("[!"):
                place = path, start, end, lines.position(start)[0] + 1, headings
                context = label, owner, previous, is_aside, record
                found.append(Statement(shown, page, *place, *context))
                previous = "" if label else shown
    return found


def page_names(path: str, flat: str) -> tuple[str, ...]:
    bounds = find_frontmatter(flat := flat.lstrip("\n"))
    title, aliases = read_names(flat, bounds) if bounds else ("", ())
    heading = _TITLE.match(flat[bounds.body_start if bounds else 0 :].lstrip())
    folder, file = posixpath.split(posixpath.splitext(path)[0])
    names = (title, plain_text(heading[1]) if heading else "", file, *aliases)
    names = tuple(dict.fromkeys(name[:_MAX_NAME] for name in names if name))
    parent = posixpath.basename(folder)
    # A README is about its folder, and 2024/Budget.md is about one year.
    needs_folder = (file.isalpha() and not read_page(names).names) or read_page((parent,)).date
    return (*names, parent) if parent and needs_folder else names


def _callout_lines(flat: str, lines: LineTable) -> dict[int, str]:
    kinds: dict[int, str] = {}
    for callout in _CALLOUT.finditer(flat) if "[!" in flat else ():
        kind = "aside" if callout["type"].lower() in _ASIDE_CALLOUTS else "plain"
        if _DISPUTE.search(callout["type"]) or _DISPUTE.match(callout["title"].lstrip(" *_⚠️")):
            kind = "dispute"
        first, last = lines.position(callout.start())[0], lines.position(callout.end())[0]
        kinds |= dict.fromkeys(range(first, last + 1), kind)
    return kinds


def _shown(markdown: str) -> str:
    if len(markdown) > 4 * MAX_CHARACTERS:
        return ""
    return plain_text(_STRUCK.sub("", markdown)) if _MARKUP.search(markdown) else markdown


def _sentences(text: str, passage: Passage) -> Iterator[tuple[str, int, int, str, str]]:
    for start, end in _spans(text, passage):
        shown = _LEAD_IN.sub("", _shown(text[start:end]))
        labelled = _LABELLED.match(shown)
        is_label = labelled and labelled[1].count(" ") < _MAX_LABEL_WORDS
        yield shown, start, end, labelled[1] if labelled and is_label else "", ""


def _spans(text: str, passage: Passage) -> Iterator[tuple[int, int]]:
    """A paragraph of `Label: value` lines has no full stops to split at."""
    lines = text[passage.start : passage.end].split("\n")
    if len(lines) == 1 or not all(_LABELLED.match(_shown(line.lstrip("> "))) for line in lines):
        yield from sentence_spans(text, passage.start, passage.end)
        return
    start = passage.start
    for line in lines:
        yield from sentence_spans(
            text, start + len(line) - len(line.lstrip("> ")), start + len(line)
        )
        start += len(line) + 1


def _cells(text: str, passage: Passage) -> Iterator[tuple[str, int, int, str, str]]:
    row = text[passage.start : passage.end]
    key, *cells = table_cells(row) or [""]
    name, position = _shown(key).rstrip(":"), row.find(key) + len(key)
    for cell, header in zip(cells, passage.header[1:], strict=False):
        position = row.find(cell, position) + len(cell)
        span = passage.start + position - len(cell), passage.start + position
        column, value = _shown(header), _shown(cell)
        if not value or not name:
            continue
        if len(cells) == 1 and (not column or column.lower() in _VALUE_HEADERS):
            yield f"{name}: {value}", *span, name, ""
        elif _shown(passage.header[0]).lower() in _LABEL_HEADERS:
            yield f"{column} — {name}: {value}", *span, name, column
        else:
            yield f"{name} — {column}: {value}", *span, column, name


def _scalar_properties(text: str) -> Iterator[_Property]:
    try:
        root = parse_frontmatter(text)
    except FrontmatterError:
        return
    for key, node in root.pairs() if root else ():
        label = " ".join(re.split(r"[-_\s]+", key.text)).strip()
        if label and node.kind == "scalar" and 0 < len(node.text) <= MAX_CHARACTERS:
            yield _Property(label, node.text, key.start, node.end)


def _stated(properties: list[_Property]) -> Iterator[tuple[str, int, int, str]]:
    for label, value, start, end in properties:
        words = label.lower().split()
        if words[0] not in _ABOUT_THE_NOTE and words[-1] not in _NO_CLAIMS:
            yield f"{label}: {_shown(value)}", start, end, label


def _record(path: str, properties: list[_Property]) -> tuple[str, ...]:
    """A `product-id` counts where the file is named by it. A bare `id` is only the note's own."""
    file = posixpath.basename(posixpath.splitext(path)[0])
    for label, value, _, _ in properties:
        key = label.lower()
        if key in _IDENTIFIERS:
            return key, re.sub(r"[-\s]", "", value.lower())
        kind, _, last = key.rpartition(" ")
        if last == "id" and kind not in _OF_A_NOTE and value == file:
            return key, value
    return ()
