"""Removes from new text what a note already has, word for word and in the same setting."""

from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.markdown.excerpts import Excerpt, read_excerpts
from wikiwright.markdown.lines import line_start, next_line, with_newline
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import sentence_spans
from wikiwright.markdown.repeats import bullets_of
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices


class _Fact(NamedTuple):
    """`Linux` under `Works` and under `Fails` are two facts, and so are `5 mW` and `5 MW`."""

    heading: str
    lead_in: str
    """The sentence that announces it with a colon, and a table's header."""
    words: str


def without_repeats(new: str, *known: str) -> str:
    """`new` has LF line ends. What stands under no heading there may stand under any in `known`."""
    notes = [Note("", "\n" + with_newline(text, "\n") + "\n") for text in known]
    said = {fact for note in notes for block in _blocks(note) for fact, _, _ in _facts(note, block)}
    said |= {fact._replace(heading="") for fact in said}
    note = Note("", text := f"\n{new}\n")
    for block in reversed(list(_blocks(note))):
        facts = list(_facts(note, block))
        repeats = [(start, end) for fact, start, end in facts if fact in said]
        if len(repeats) == len(facts):
            repeats = [(block.start, len(text) - len(text[block.end :].lstrip("\n")))]
        for start, end in reversed(repeats):
            text = text[:start] + text[end:]
    while emptied := [
        Splice(heading.start, end, "")
        for heading, start, end in read_sections(text)
        if not text[start:end].strip() and any(heading.text in old for old in known)
    ]:
        text = apply_splices(text, emptied)
    text = text.strip("\n").rstrip()
    is_news = any(map(str.isalnum, text)) and all(f"\n{text}\n" not in old.text for old in notes)
    return text if is_news else ""


def _blocks(note: Note) -> Iterator[Excerpt]:
    """The excerpts, with no more of a lead-in than its last sentence, if that ends in a colon."""
    for block in read_excerpts(note):
        if lead_in := list(sentence_spans(note.text, block.start, block.body_start)):
            announces = note.text[: lead_in[-1][1]].rstrip("*_").endswith((":", "："))
            start = lead_in.pop()[0] if announces else block.body_start
            if lead_in:
                yield Excerpt("paragraph", block.start, block.start, lead_in[-1][1], block.headings)
            block = block._replace(start=start)
        yield block


def _facts(note: Note, block: Excerpt) -> Iterator[tuple[_Fact, int, int]]:
    """Each sentence, bullet or row, with the span to cut. Any other block is one fact."""
    text = note.text
    if block.kind == "paragraph":
        starts = [start for start, _ in sentence_spans(text, block.body_start, block.end)]
    elif block.kind == "table":
        starts = [line_start(text, row.start) for row in block.passages if row.kind == "row"]
    else:
        starts = [bullet.start for bullet in bullets_of(note, block)]
    starts = starts or [block.body_start]
    heading = heading_key(block.headings[-1]) if block.headings else ""
    lead_in = " ".join(text[block.start : starts[0]].split())
    last = block.end if block.kind == "paragraph" else next_line(text, block.end)
    for start, end in zip(starts, [*starts[1:], last], strict=True):
        written = text[start:end].rstrip()
        words = " ".join(written.split()) if block.kind == "paragraph" else written
        yield _Fact(heading, lead_in, words.removesuffix(".")), start, end
