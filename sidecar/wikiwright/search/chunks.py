"""A note as the index holds it: sentences, in chunks of a few paragraphs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from wikiwright.markdown.frontmatter import body_start, find_frontmatter
from wikiwright.markdown.lines import LineTable, flatten
from wikiwright.markdown.properties import read_names
from wikiwright.markdown.prose import (
    Passage,
    plain_text,
    read_passages,
    sentence_spans,
    table_cells,
)
from wikiwright.text.names import slug_key
from wikiwright.text.words import detect_language, terms_of
from wikiwright.vault.paths import stem_of

SentenceKind = Literal["paragraph", "item", "quote", "row", "links", "property"]

_FULL_CHUNK = 700
_LONGEST_CHUNK = 2500
_LONGEST_SENTENCE = 520
_LONGEST_NAME = 300
_LINK = re.compile(
    r"!?\[\[[^\[\]]*+\]\]|!?\[[^\[\]]*+\]\([^()]*+\)|https?://\S++|(?<!\S)#\S++|<[^<>]*+>"
)
_FIELD_LINE = re.compile(r"\n[ \t>]*+(?=[*_]*+[A-Z][\w ]{0,30}[*_]*+:[*_:]*+ )")
_LEADS_WITH_LINK = re.compile(rf"[*_]*(?:{_LINK.pattern})[*_]*\s*(?:--|[-–—:]|$)")
_LETTER = re.compile(r"[^\W_]")
_LABEL = re.compile(r"(?:TL;?DR:|\[![\w-]+\][+-]?)\s*", re.IGNORECASE)
_PROPERTY = re.compile(
    r"^([^\W\d][\w -]{0,40}):[ \t]*+([^\n]*+(?:\n[ \t]*+- [^\n]*+)*+)", re.MULTILINE
)
_BOOKKEEPING = re.compile(
    r"title|alias(es)?|type|created|updated|modified|confidence|sources?|related|concepts|tier"
    r"|publish|permalink|cssclass(es)?|mobile|id|uid|(source|has|last|quality|dropped)[_ -].*",
    re.IGNORECASE,
)
_YAML_MARKS = re.compile(r"""^[\s"'\[>|-]+|[\s"'\]]+$""")
_EXPLAINED = re.compile(r"([^()]+) \(([^()]+)\)")
_THAI = re.compile("[\u0e01-\u0e4e]")


class Sentence(Struct, array_like=True, frozen=True, gc=False):
    text: str
    """As the reader sees it. A table row carries its header: `Port: 8080; Host: …`."""
    kind: SentenceKind
    """`links` is mostly links, or a list item that only annotates one."""
    start: int
    end: int
    line: int
    """From 1."""
    passage: int
    """Equal for the sentences of one paragraph."""
    headings: tuple[str, ...]


class Chunk(NamedTuple):
    sentences: list[Sentence]
    terms: list[str]
    """For each sentence, its terms with blanks between."""
    headings: str


class ChunkedNote(NamedTuple):
    title: str
    language: str
    names: list[str]
    """The terms of its title, its file name and each alias."""
    labels: str
    chunks: list[Chunk]
    keys: tuple[str, ...] = ()
    """The slug keys of those names."""


def chunk_note(path: str, text: str, labels: str = "") -> ChunkedNote:
    flat, bounds, lines = flatten(text), find_frontmatter(text), LineTable(text)
    title, aliases = read_names(flat, bounds) if bounds else ("", ())
    sentences = list(_prose(text, lines))
    language = detect_language(" ".join(sentence.text for sentence in sentences[:60]))
    for found in _PROPERTY.finditer(flat, bounds.start, bounds.end) if bounds else ():
        values = (_YAML_MARKS.sub("", plain_text(part[:2000])) for part in found[2].split("\n"))
        value = ", ".join(filter(None, values))[:_LONGEST_SENTENCE]
        if found[1].lower() in ("tags", "tag"):
            labels += " " + value
        elif value and not _BOOKKEEPING.fullmatch(found[1]):
            line = lines.position(found.start())[0] + 1
            said = f"{found[1]}: {value}"
            sentences.append(Sentence(said, "property", *found.span(), line, -line, ()))
    heading = re.compile(r"\s*# +(.+)").match(flat, body_start(text))
    title = (title or plain_text(heading[1] if heading else "") or stem_of(path))[:_LONGEST_NAME]

    def joined(words: str) -> str:
        return " ".join(terms_of(words, language))

    chunks = [
        Chunk(
            group,
            [joined(sentence.text) for sentence in group],
            joined(" ".join(dict.fromkeys(h for s in group for h in s.headings if h != title))),
        )
        for group in _grouped(sentences)
    ]
    names = [name[:_LONGEST_NAME] for name in (title, stem_of(path), *aliases[:30])]
    if explained := _EXPLAINED.fullmatch(title):
        names += [explained[1], explained[2]] if explained[2].isupper() else [explained[1]]
    terms, keys = list(dict.fromkeys(map(joined, names))), tuple(map(slug_key, names))
    return ChunkedNote(title, language, terms, joined(labels[:2000]), chunks, keys)


def _prose(text: str, lines: LineTable) -> Iterator[Sentence]:
    above: tuple[str, ...] = ()
    headings = above
    for number, passage in enumerate(read_passages(text)):
        if passage.headings != above:
            above = passage.headings
            headings = tuple(plain_text(heading[:_LONGEST_NAME]) for heading in above)
        written = text[passage.start : passage.end]
        is_row = passage.kind == "row"
        annotates = passage.kind == "item" and _LEADS_WITH_LINK.match(written) is not None
        for start, end in [(passage.start, passage.end)] if is_row else _spans(text, passage):
            said = _row_text(passage.header, written) if is_row else plain_text(text[start:end])
            is_links = annotates or (not is_row and _is_links(text[start:end], said))
            kind: SentenceKind = "links" if is_links else passage.kind
            if label := _LABEL.match(said):
                said = said[label.end() :]
            if _LETTER.search(said):
                line = lines.position(start)[0] + 1
                for piece in _pieces(said):
                    yield Sentence(piece, kind, start, end, line, number, headings)


def _spans(text: str, passage: Passage) -> Iterator[tuple[int, int]]:
    """`Label: value` lines have no full stop between them."""
    fields = [found.end() for found in _FIELD_LINE.finditer(text, passage.start, passage.end)]
    for start, end in pairwise([passage.start, *fields, passage.end]):
        yield from sentence_spans(text, start, end)


def _is_links(written: str, said: str) -> bool:
    if "[" not in written and "://" not in written and "#" not in written:
        return False
    return 5 * len(_LETTER.findall(_LINK.sub("", written))) < len(said)


def _row_text(header: tuple[str, ...], row: str) -> str:
    names = [plain_text(name[:_LONGEST_NAME]) for name in header[:64]]
    cells = [plain_text(cell) for cell in table_cells(row)]
    if len(cells) == 2 and names[-1:] and names[-1].lower() in ("value", "details", ""):
        return ": ".join(cells)
    names += [""] * len(cells)
    pairs = zip(names, cells, strict=False)
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in pairs if cell)


def _pieces(said: str) -> Iterator[str]:
    """Cut what is too long to quote. Thai ends a sentence with nothing but a blank."""
    longest = _LONGEST_SENTENCE // 2 if _THAI.search(said) else _LONGEST_SENTENCE
    start = 0
    while len(said) - start > longest:
        window = start + longest // 3, start + longest * 3 // 4
        marks = (said.rfind(mark, *window) for mark in (". ", "; ", "；", ", ", "，", " "))
        end = next((place + 1 for place in marks if place > 0), window[1])
        yield said[start:end].strip()
        start = end
    yield said[start:].strip()


def _grouped(sentences: list[Sentence]) -> list[list[Sentence]]:
    groups: list[list[Sentence]] = [[]]
    size = 0
    for sentence in sentences:
        is_full = size >= _FULL_CHUNK and sentence.passage != groups[-1][-1].passage
        if is_full or size >= _LONGEST_CHUNK:
            groups.append([])
            size = 0
        groups[-1].append(sentence)
        size += len(sentence.text)
    return groups
