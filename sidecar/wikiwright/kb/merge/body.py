"""The merged page's text, and the list of what it leaves out of the two pages."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wikiwright.kb.merge.links import MergedLinks, is_alone
from wikiwright.markdown.combining import combine
from wikiwright.markdown.excerpts import read_excerpts
from wikiwright.markdown.footnotes import definitions_of, free_label, with_own_labels
from wikiwright.markdown.lines import newline_at, split_lines, with_newline
from wikiwright.markdown.note import Note
from wikiwright.markdown.repeats import (
    HeadingPaths,
    LeftOut,
    Piece,
    Repeats,
    bullets_of,
    markdown_key,
)
from wikiwright.markdown.scan import scan_note
from wikiwright.markdown.sections import heading_key
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.wiki.entries import read_entries

REPEAT = "the same stands there"
_CLOSING = ("see also", "related", "sources", "references", "contradictions", "counterarguments")


class Body(NamedTuple):
    text: str
    pages: tuple[Note, Note]
    """The page that stays and the one that goes, with their links and labels as `text` has them."""
    blocks: dict[str, str]
    """The block ids of the page that goes, as the merged page names them."""
    left_out: list[LeftOut]


def put_together(links: MergedLinks, page: Note, into: Note) -> Body:
    staying = Note(into.path, links.within(into))
    going, ids = _with_own_ids(Note(page.path, links.within(page)), staying)
    going = Note(page.path, with_own_labels(going, staying))
    defined = {each[:2] for each in definitions_of(staying)}
    twice = [_lines(going, d.start, d.end) for d in definitions_of(going) if d[:2] in defined]
    # Entries move whole, after the rest.
    entries = {_lines(going, e.start, e.end - 1): e.text for e in read_entries(going.text)}
    recorded = {markdown_key(entry.text) for entry in read_entries(staying.text)}
    twice += [lines for lines, entry in entries.items() if markdown_key(entry) in recorded]
    gone = {line for lines in (*twice, *entries) for line in lines} | _lone_links(links, page)
    rest, origins = _without(going, gone | _emptied_headings(going, gone))
    kept, _ = _without(staying, _lone_links(links, into))
    text, repeats, twins = combine(kept, rest, lambda h: heading_key(h).startswith(_CLOSING))
    for piece in repeats:
        lines = _lines(rest, piece.start, piece.end)
        twice.append(range(origins[lines[0] - 1], origins[lines[-1] - 1] + 1))
    left_out = [
        *_self_links(links, into),
        *_self_links(links, page),
        *_title(page, into),
        *_listed(page, sorted(twice, key=min), REPEAT),
    ]
    blocks = twins | {old: twins.get(new.lower(), new) for old, new in ids.items()}
    return Body(text, (staying, going), blocks, left_out)


def as_given(links: MergedLinks, page: Note, into: Note, given: str) -> Body:
    """The user's own text, with the properties of the page that stays unless it has its own."""
    note = Note(into.path, with_newline(given, newline_at(into.text)))
    text = _without(Note(into.path, links.within(note)), _lone_links(links, note))[0].text
    staying, going = (Note(each.path, links.within(each)) for each in (into, page))
    text = text if note.body_start else staying.text[: staying.body_start] + text
    why, known = "your text lacks it under this heading", (Repeats(note), Repeats(Note("", text)))
    left_out = [x for each in (into, page) for x in _listed(each, _lacking(known, each), why)]
    return Body(text, (staying, going), {}, left_out)


def _lacking(known: tuple[Repeats, ...], note: Note) -> Iterator[range]:
    paths, entries = HeadingPaths(note), read_entries(note.text)
    for excerpt in read_excerpts(note):
        whole, bullets = Piece(excerpt.start, excerpt.end), list(bullets_of(note, excerpt))
        lacking = [
            piece
            for piece in bullets or [whole]
            for said in [note.text[piece.start : piece.end]]
            if not any(each.find(paths.at(piece.start), said, piece.lead_in) for each in known)
        ]
        if not any(entry.start <= excerpt.start < entry.end for entry in entries):
            pieces = [whole] if bullets and lacking == bullets else lacking
            yield from (_lines(note, piece.start, piece.end) for piece in pieces)


def _with_own_ids(note: Note, other: Note) -> tuple[Note, dict[str, str]]:
    """The note with block ids that the other lacks, and those new ids."""
    ours, theirs = (scan_note(each.text).blocks for each in (note, other))
    taken = {block.id.lower() for block in theirs}
    used = taken | {block.id.lower() for block in ours}
    ids = {b.id.lower(): free_label(b.id, used) for b in ours if b.id.lower() in taken}
    splices = [Splice(b.start + 1, b.end, ids[b.id.lower()]) for b in ours if b.id.lower() in ids]
    return Note(note.path, apply_splices(note.text, splices)), ids


def _lines(note: Note, start: int, end: int) -> range:
    return range(note.line_at(start), note.line_at(end) + 1)


def _lone_links(links: MergedLinks, note: Note) -> set[int]:
    selves = (link for link in links.to_itself(note) if link.place == "body")
    return {note.line_at(link.start) for link in selves if is_alone(note, link)}


def _emptied_headings(note: Note, gone: set[int]) -> set[int]:
    lines, emptied = split_lines(note.text), set[int]()
    for heading, start, end in note.sections if gone else ():
        said = {n for n in _lines(note, start, end - 1) if n <= len(lines) and lines[n - 1].strip()}
        if said and said <= gone and heading.level > 1:
            emptied.update(_lines(note, heading.start, heading.end))
    return emptied


def _without(note: Note, gone: set[int]) -> tuple[Note, list[int]]:
    """The note without some lines, and the number that each remaining line had."""
    kept: dict[int, str] = {}
    last = ""
    for number, line in enumerate(split_lines(note.text), 1):
        is_spare = number - 1 in gone and not line.strip() and not last.strip()
        if number not in gone and not is_spare:
            kept[number] = last = line
    return Note(note.path, "".join(kept.values())), list(kept)


def _listed(note: Note, spans: Iterable[range], why: str) -> Iterator[LeftOut]:
    paths = HeadingPaths(note)
    for lines in spans:
        text = "\n".join(note.lines.line(number - 1) for number in lines).rstrip()
        yield LeftOut(note.path, lines[0], text, paths.at(note.lines.starts[lines[0] - 1]), why)


def _self_links(links: MergedLinks, note: Note) -> Iterator[LeftOut]:
    paths, lone = HeadingPaths(note), _lone_links(links, note)
    for link in links.to_itself(note):
        line, written = note.line_at(link.start), note.text[link.start : link.end]
        why = "a link to the page itself" + ("" if line in lone else "; its words stay")
        if link.place != "property":
            written = note.lines.line(line - 1) if line in lone else written
            yield LeftOut(note.path, line, written, paths.at(link.start), why)


def _title(page: Note, into: Note) -> Iterator[LeftOut]:
    if page.heading and page.heading != into.heading:
        heading = page.outline.headings[0]
        yield from _listed(page, [_lines(page, heading.start, heading.end)], "the old title")
