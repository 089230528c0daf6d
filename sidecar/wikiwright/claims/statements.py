"""What a note states: its sentences, the cells of its tables, and its properties."""

import posixpath
import re
from collections.abc import Iterator

from msgspec import Struct

from wikiwright.claims.english.grammar import listed
from wikiwright.claims.topics import topic_of
from wikiwright.markdown.callout_blocks import CalloutBlock, callout_blocks, is_open_task
from wikiwright.markdown.not_prose import addresses, asides
from wikiwright.markdown.note import Note, PropertyValue
from wikiwright.markdown.prose import Passage, plain_text, table_cells
from wikiwright.markdown.splice import Splice, apply_splices

MAX_CHARACTERS = 1000
"""Anything longer is no sentence, and is left out."""

_DISPUTE = re.compile(r"contradict|conflict|disput|debunk|demoted|outdated", re.IGNORECASE)
_DISPUTE_HEADING = re.compile(r"\W*(?:\w+ )?(?:contradictions|amendments?|disputes)\W*", re.I)
_ASIDE_CALLOUTS = listed("quote cite example question todo")
_LABELLED = re.compile(r"([^\s:.,;\"][^:.,;\"]{0,40})::? +(?=\S)")
_LEAD_IN = re.compile(r"^(?:TL;?DR|Note|Summary|In short|Important|Fact|NB): +", re.IGNORECASE)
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


class Statement(Struct, frozen=True, gc=False, array_like=True):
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
    is_property: bool = False


def read_statements(path: str, text: str) -> list[Statement]:
    return statements_in(Note(path, text))


def statements_in(note: Note) -> list[Statement]:
    """In order, without what is already inside a contradiction entry or callout."""
    page, path, scalars = _page_names(note), note.path, _scalar_properties(note)
    record = _record(note, scalars)
    found = [
        Statement(
            shown,
            page,
            path,
            start,
            end,
            note.line_at(start),
            (),
            label,
            record=record,
            is_property=True,
        )
        for shown, start, end, label in _stated(note, scalars)
    ]
    for passage, callout in undisputed_passages(note):
        is_quote = callout.type in _ASIDE_CALLOUTS if callout else passage.kind == "quote"
        is_aside = is_quote or is_open_task(note, passage)
        pieces = _cells(note.text, passage) if passage.kind == "row" else _sentences(note, passage)
        previous, headings = "", tuple(title[:_MAX_NAME] for title in passage.headings)
        for shown, start, end, label, owner in pieces:
            if 0 < len(shown) <= MAX_CHARACTERS:
                place = path, start, end, note.line_at(start), headings
                context = label, owner, previous, is_aside, record
                found.append(Statement(shown, page, *place, *context))
                previous = "" if label else shown
    return found


def undisputed_passages(note: Note) -> Iterator[tuple[Passage, CalloutBlock | None]]:
    """Each passage outside the records of contradictions, with the callout that it is in."""
    callouts = callout_blocks(note)
    for passage in note.passages:
        callout = next((c for c in callouts if c.start <= passage.start < c.end), None)
        if callout and (passage.start < callout.body_start or _is_dispute(callout)):
            continue
        if not any(map(_DISPUTE_HEADING.fullmatch, passage.headings[-3:])):
            yield passage, callout


def _is_dispute(callout: CalloutBlock) -> bool:
    return bool(_DISPUTE.search(callout.type) or _DISPUTE.match(callout.title.lstrip(" *_⚠️")))


def _page_names(note: Note) -> tuple[str, ...]:
    names = tuple(name[:_MAX_NAME] for name in note.names)
    parent = posixpath.basename(posixpath.dirname(note.path))
    # A README is about its folder, and 2024/Budget.md is about one year.
    is_nameless = note.file_name.isalpha() and not topic_of(names).names
    return (*names, parent) if parent and (is_nameless or topic_of((parent,)).date) else names


def asserted_text(markdown: str) -> str:
    """What the reader sees, without what is struck out."""
    if len(markdown) > 4 * MAX_CHARACTERS:
        return ""
    if "~~" in markdown:
        struck = (Splice(a.start, a.end, "") for a in asides(markdown) if a.kind == "struck")
        markdown = apply_splices(markdown, struck)
    return plain_text(markdown)


def only_prose(text: str) -> str:
    """At the same offsets, without math and paths, whose digits are no figures about anything."""
    spans = [span for span in addresses(text) if "/" in text[slice(*span)]] if "/" in text else []
    spans += [aside[:2] for aside in asides(text) if aside.kind == "math"] if "$" in text else []
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _sentences(note: Note, passage: Passage) -> Iterator[tuple[str, int, int, str, str]]:
    for sentence in note.sentences_of(passage):
        shown = _LEAD_IN.sub("", asserted_text(sentence.markdown))
        labelled = _LABELLED.match(shown)
        label = labelled[1] if labelled and labelled[1].count(" ") < _MAX_LABEL_WORDS else ""
        yield shown, sentence.start, sentence.end, label, ""


def _cells(text: str, passage: Passage) -> Iterator[tuple[str, int, int, str, str]]:
    row = text[passage.start : passage.end]
    key, *cells = table_cells(row) or [""]
    name, position = asserted_text(key).rstrip(":"), row.find(key) + len(key)
    for cell, header in zip(cells, passage.header[1:], strict=False):
        position = row.find(cell, position) + len(cell)
        span = passage.start + position - len(cell), passage.start + position
        column, value = asserted_text(header), asserted_text(cell)
        if not value or not name:
            continue
        if len(cells) == 1 and (not column or column.lower() in _VALUE_HEADERS):
            yield f"{name}: {value}", *span, name, ""
        elif asserted_text(passage.header[0]).lower() in _LABEL_HEADERS:
            yield f"{column} — {name}: {value}", *span, name, column
        else:
            yield f"{name} — {column}: {value}", *span, column, name


def _scalar_properties(note: Note) -> dict[str, PropertyValue]:
    """Those that are not about the note itself, by their keys as words."""
    labels = {
        key: label
        for key, value in note.properties.items()
        if not isinstance(value, list | dict)
        if (label := " ".join(re.split(r"[-_\s]+", key)).strip())
        if label.lower().split()[0] not in _ABOUT_THE_NOTE
    }
    return {
        labels[value.key]: value
        for value in (note.property_values if labels else ())
        if value.key in labels and 0 < len(value.text) <= MAX_CHARACTERS
    }


def _stated(note: Note, scalars: dict[str, PropertyValue]) -> Iterator[tuple[str, int, int, str]]:
    for label, value in scalars.items():
        if label.lower().split()[-1] not in _NO_CLAIMS:
            start = max(note.text.rfind(value.key, 0, value.start), 0)
            yield f"{label}: {asserted_text(value.text)}", start, value.end, label


def _record(note: Note, scalars: dict[str, PropertyValue]) -> tuple[str, ...]:
    """A `product-id` counts where the file is named by it. A bare `id` is only the note's own."""
    for label, (_, value, _, _) in scalars.items():
        key = label.lower()
        if key in _IDENTIFIERS:
            return key, re.sub(r"[-\s]", "", value.lower())
        kind, _, last = key.rpartition(" ")
        if last == "id" and kind not in _OF_A_NOTE and value == note.file_name:
            return key, value
    return ()
