"""Cuts a note into the sentences and chunks that the search index holds."""

import re
from collections.abc import Iterator
from itertools import groupby

from wikiwright.markdown.excerpts import Excerpt, read_excerpts
from wikiwright.markdown.frontmatter import as_strings
from wikiwright.markdown.note import Note
from wikiwright.markdown.outline import Region
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.showing import code_blocks, read_sentence
from wikiwright.store.chunks import Chunk, ChunkedNote, IndexedSentence, SentenceKind
from wikiwright.text.names import slug_key
from wikiwright.text.words import detect_language, search_terms, terms_of, with_words_apart
from wikiwright.wiki.filed import FILED_KEY

_FULL_CHUNK = 700
_LONGEST_CHUNK = 2500
_LONGEST_SENTENCE = 520
_SAMPLE = 1500
_LONGEST_CODE = 4000
_LONGEST_NAME = 300
_LETTER = re.compile(r"[^\W_]")
_LABEL = re.compile(r"^TL;?DR:\s*", re.IGNORECASE)
_BOOKKEEPING = re.compile(
    r"title|alias(es)?|type|created|updated|modified|confidence|sources?|related|concepts|tier|id"
    r"|publish|permalink|cssclass(es)?|mobile|uid|(source|has|last|quality|dropped|filed)[_ -].*",
    re.IGNORECASE,
)
_EXPLAINED = re.compile(r"([^()]+) \(([^()]+)\)")
_THAI = re.compile("[\u0e01-\u0e4e]")


def chunk_note(note: Note) -> ChunkedNote:
    sentences, title = _sentences(note), note.title[:_LONGEST_NAME]
    language = detect_language(" ".join(sentence.text for sentence in sentences[:60])[:_SAMPLE])
    chunks = [
        Chunk(
            group,
            [term_line(sentence.text, language) for sentence in group],
            " ".join(
                term_line(heading, language)
                for heading in dict.fromkeys(h for s in group for h in s.headings if h != title)
            ),
        )
        for group in _grouped([*sentences, *_properties(note)])
    ]
    names = [name[:_LONGEST_NAME] for name in (title, note.file_name, *note.aliases[:30])]
    if explained := _EXPLAINED.fullmatch(title):
        names += [explained[1], explained[2]] if explained[2].isupper() else [explained[1]]
    forms = dict.fromkeys(form for name in names for form in (name, with_words_apart(name)))
    terms = list(dict.fromkeys(" ".join(terms_of(form, language)) for form in forms))
    tags = term_line(" ".join(note.strings("tags") + note.strings("tag"))[:2000], language)
    keys, is_filed = tuple(map(slug_key, names)), FILED_KEY in note.properties
    return ChunkedNote(note.path, title, language, terms, tags, chunks, keys, is_filed)


def term_line(text: str, language: str) -> str:
    return " ".join(search_terms(text, language))


def _sentences(note: Note) -> list[IndexedSentence]:
    found, code = [], list(code_blocks(note))
    for number, excerpt in enumerate(read_excerpts(note)):
        headings = tuple(heading[:_LONGEST_NAME] for heading in excerpt.headings)
        for said, kind, start, end in _texts(note, excerpt, code):
            for piece in _pieces(said) if _LETTER.search(said) else ():
                found.append(IndexedSentence(piece, kind, start, end, number, headings))
    return sorted(found, key=lambda sentence: sentence.start)


def _texts(
    note: Note, excerpt: Excerpt, code: list[tuple[Region, str]]
) -> Iterator[tuple[str, SentenceKind, int, int]]:
    """Each sentence and code block of an excerpt, with its span."""
    for passage in excerpt.passages:
        for sentence in note.sentences_of(passage):
            said, is_links = read_sentence(note, sentence)
            kind: SentenceKind = "links" if is_links else passage.kind
            yield _LABEL.sub("", said), kind, sentence.start, sentence.end
    for region, text in code:
        if excerpt.start <= region.start < excerpt.end:
            yield " ".join(text[:_LONGEST_CODE].split()), "code", region.start, region.end


def _properties(note: Note) -> Iterator[IndexedSentence]:
    for number, (key, value) in enumerate(note.properties.items(), 1):
        if key.lower() not in ("tags", "tag") and not _BOOKKEEPING.fullmatch(key):
            said = ", ".join(plain_text(part[:2000]) for part in as_strings(value)[:50])
            start = note.flat.find(f"\n{key}", 0, note.body_start) + 1
            if said.strip(", "):
                text, end = f"{key}: {said}"[:_LONGEST_SENTENCE], note.flat.find("\n", start)
                yield IndexedSentence(text, "property", start, end, -number, ())


def _pieces(said: str) -> Iterator[str]:
    """Cut what is too long to score as one. Thai ends a sentence with nothing but a blank."""
    longest = _LONGEST_SENTENCE // 2 if _THAI.search(said) else _LONGEST_SENTENCE
    start = 0
    while len(said) - start > longest:
        window = start + longest // 3, start + longest * 3 // 4
        marks = (said.rfind(mark, *window) for mark in (". ", "; ", "；", ", ", "，", " "))
        end = next((place + 1 for place in marks if place > 0), window[1])
        yield said[start:end].strip()
        start = end
    yield said[start:].strip()


def _grouped(sentences: list[IndexedSentence]) -> list[list[IndexedSentence]]:
    groups: list[list[IndexedSentence]] = [[]]
    size = 0
    for _, passage in groupby(sentences, lambda sentence: sentence.passage):
        for place, sentence in enumerate(passage):
            if size >= (_LONGEST_CHUNK if place else _FULL_CHUNK):
                groups.append([])
                size = 0
            groups[-1].append(sentence)
            size += len(sentence.text)
    return groups
