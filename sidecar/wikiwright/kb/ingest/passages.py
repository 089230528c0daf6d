"""A source as the whole passages that can each stand on a page."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import groupby

from wikiwright.markdown.excerpts import Excerpt, markdown_of, read_excerpts
from wikiwright.markdown.moving import footnotes_of, is_only_links, moved
from wikiwright.markdown.note import Note, Sentence
from wikiwright.markdown.prose import plain_text
from wikiwright.text.words import WORD
from wikiwright.wiki.callouts import read_callouts

_BACK_MATTER = re.compile(
    r"[\d. ]*(?:references|bibliography|see also|external links|further reading"
    r"|acknowledge?ments?|(?:table of )?contents)",
    re.IGNORECASE,
)
SAME_SUBJECT = re.compile(r"(?:It|Its|He|His|She|Her|They|Their)\b")
_POINTS_BACK = re.compile(
    r"(?:This|These|That|Those|Such|But|However|Yet|Instead|Otherwise|Not|No|None|Neither|Wrong"
    r"|False|So|Then|Thus|Therefore|Hence|Both|Actually|In (?:fact|reality|truth)"
    r"|(?:It|They) (?:is|are|was|were|does|do|did)(?:n['’]t| not| false| wrong))\b"
)
_DENIAL = re.compile(r"\b(?:myths?|misconceptions?|rumou?rs?|false|wrong|mistakes?|never)\b", re.I)
_ENDS_SENTENCE = re.compile(r"[.!…。！][^\w?？]*$")
_LONGEST_PARAGRAPH = 3000


class SourcePassage:
    """Excerpts that belong together, under their headings."""

    def __init__(self, note: Note, excerpts: list[Excerpt], footnotes: dict[str, str]) -> None:
        self.note, self.excerpts, self._footnotes = note, excerpts, footnotes
        self.start, self.end = excerpts[0].start, excerpts[-1].end
        self.headings = excerpts[0].headings

    @cached_property
    def markdown(self) -> str:
        return self._written([markdown_of(self.note, excerpt) for excerpt in self.excerpts])

    @cached_property
    def text(self) -> str:
        return plain_text(self.markdown)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for each in self.excerpts for sentence in _sentences(self.note, each)]

    @cached_property
    def opening(self) -> str:
        """Its first sentence, if it opens with a paragraph."""
        first = self.sentences[:1]
        return first[0].text if first and first[0].passage.kind == "paragraph" else ""

    @property
    def is_paragraph(self) -> bool:
        return len(self.excerpts) == 1 and _is_plain(self.excerpts[0])

    def without(self, offsets: Collection[int], stands_alone: Callable[[str], bool]) -> str:
        """Without the sentences, items and rows at these offsets, and all that leans on them."""
        blocks: list[str] = []
        for excerpt in self.excerpts:
            hit = [p for p in excerpt.passages if any(p.start <= at < p.end for at in offsets)]
            if not any(excerpt.start <= at < excerpt.end for at in offsets):
                blocks.append(markdown_of(self.note, excerpt))
                continue
            if _is_plain(excerpt):
                blocks += self._runs_without(excerpt, offsets, stands_alone)
            elif excerpt.kind in ("list", "table") and hit and hit[0].start >= excerpt.body_start:
                body = (p for p in excerpt.passages if p.start >= excerpt.body_start)
                only = [p for p in body if p not in hit]
                blocks += [markdown_of(self.note, excerpt, only)] if only else []
            break  # The excerpts that follow are here because they lean on this one.
        return self._written(blocks)

    def _runs_without(
        self, excerpt: Excerpt, offsets: Collection[int], stands_alone: Callable[[str], bool]
    ) -> Iterator[str]:
        marked, is_out = [], False
        for sentence in _sentences(self.note, excerpt):
            is_out = is_out and (points_back(sentence.text) or not stands_alone(sentence.text))
            is_out = is_out or any(sentence.start <= at < sentence.end for at in offsets)
            marked.append((is_out, sentence))
        for is_out, group in groupby(marked, lambda pair: pair[0]):
            if not is_out:
                run = [sentence for _, sentence in group]
                yield markdown_of(self.note, _part(excerpt, run[0].start, run[-1].end))

    def _written(self, blocks: list[str]) -> str:
        text = "\n\n".join(filter(None, (moved(block, self._footnotes) for block in blocks)))
        # A source's own note of a contradiction is none of this wiki's.
        return text.replace("[!", "\\[!") if "[!" in text and read_callouts(text) else text


def points_back(text: str) -> bool:
    """Whether it opens like "This is false", which turns the sense of what went before."""
    return _POINTS_BACK.match(text) is not None


def is_denial(heading: str) -> bool:
    """Whether a heading or a lead-in says that what follows is not so."""
    return _DENIAL.search(heading) is not None


def read_source(note: Note, name_opening: Callable[[str], object]) -> list[SourcePassage]:
    """In order, without bare links, back matter and repeats.

    `name_opening` gives the subject that a sentence opens with, if it names one.
    """
    groups: list[list[Excerpt]] = []
    for excerpt in read_excerpts(note):
        is_back_matter = any(map(_BACK_MATTER.fullmatch, excerpt.headings))
        if is_back_matter or is_only_links(note.flat[excerpt.start : excerpt.end]):
            continue
        first, *rest = _by_subject(note, excerpt, name_opening)
        if groups and _belong_together(note, groups[-1], first):
            groups[-1].append(first)
        else:
            groups.append([first])
        groups += ([part] for part in rest)
    footnotes, found = footnotes_of(note), dict[tuple[object, ...], SourcePassage]()
    for passage in (SourcePassage(note, group, footnotes) for group in groups):
        if WORD.search(passage.text):
            found.setdefault((passage.headings, passage.markdown), passage)
    return list(found.values())


def _belong_together(note: Note, group: list[Excerpt], following: Excerpt) -> bool:
    last = group[-1]
    if last.headings != following.headings or following.end - group[0].start > _LONGEST_PARAGRAPH:
        return False
    before, after = (plain_text(note.flat[e.start : e.end]) for e in (last, following))
    # A question, a line such as "Myth" and an unfinished sentence all wait for the next block.
    announces = last.kind == "paragraph" and not _ENDS_SENTENCE.search(before)
    is_bare = following.start == following.body_start and following.kind in ("code", "math")
    goes_on = last.kind == "quote" or after[:1].islower() or points_back(after)
    is_cut = (last.end <= section.heading.start < following.start for section in note.sections)
    return (announces or is_bare or goes_on) and not any(is_cut)


def _by_subject(
    note: Note, excerpt: Excerpt, name_opening: Callable[[str], object]
) -> list[Excerpt]:
    """A paragraph that goes from one named subject to the next is cut there.

    So is, at any sentence that does not point back, one that is a whole transcript.
    """
    sentences = list(_sentences(note, excerpt)) if _is_plain(excerpt) else []
    if len(sentences) < 2:
        return [excerpt]
    starts, subject = [excerpt.start], name_opening(sentences[0].text)
    for sentence in sentences[1:]:
        text = sentence.text
        named = subject and name_opening(text)
        is_long = excerpt.end - excerpt.start > _LONGEST_PARAGRAPH
        is_due = is_long and sentence.start - starts[-1] > _LONGEST_PARAGRAPH / 3
        if not SAME_SUBJECT.match(text) and not points_back(text):
            if is_due or (named and named != subject):
                starts.append(sentence.start)
            subject = named
    return [_part(excerpt, *span) for span in zip(starts, [*starts[1:], excerpt.end], strict=True)]


def _is_plain(excerpt: Excerpt) -> bool:
    return excerpt.kind == "paragraph" and excerpt.start == excerpt.body_start


def _part(excerpt: Excerpt, start: int, end: int) -> Excerpt:
    return excerpt._replace(start=start, body_start=start, end=end)


def _sentences(note: Note, excerpt: Excerpt) -> Iterator[Sentence]:
    for passage in excerpt.passages:
        span = max(passage.start, excerpt.start), min(passage.end, excerpt.end)
        if span[0] < span[1]:
            yield from note.sentences_of(passage._replace(start=span[0], end=span[1]))
