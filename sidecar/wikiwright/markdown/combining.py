"""Adds one note's body to another's, section by section, without what that one has already.

Text moves as it is written, comments and block ids included. The receiving note only gains text.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wikiwright.markdown.excerpts import Excerpt, read_excerpts
from wikiwright.markdown.facts import Block, Heading
from wikiwright.markdown.footnotes import definitions_of
from wikiwright.markdown.lines import line_end, line_start, newline_at, next_line, with_newline
from wikiwright.markdown.note import Note
from wikiwright.markdown.repeats import (
    HeadingPath,
    HeadingPaths,
    Piece,
    Repeats,
    bullets_of,
    markdown_key,
)
from wikiwright.markdown.scan import scan_note
from wikiwright.markdown.splice import Splice, apply_splices, insert_block, insert_lines

_GOES_ON_A_LIST = re.compile(r"[ \t]|(?:[-+*]|\d{1,9}[.)])[ \t]")
_CLOSING_RULE = re.compile(r"(?:\A|\n[ \t]*\n)\s*([-*_])\1{2,}\s*\Z")
_LOWEST_LEVEL = 6


class Combined(NamedTuple):
    text: str
    repeats: list[Piece]
    """What was left out of the other note."""
    blocks: dict[str, str]
    """The ids of repeated passages, each with the id that the passage has here."""


class _Part(NamedTuple):
    """A heading and its own text, without its subsections. The title's path is empty."""

    path: HeadingPath
    heading: Heading | None
    start: int
    end: int
    excerpts: list[Excerpt]


def combine(note: Note, other: Note, is_closing: Callable[[str], bool]) -> Combined:
    """`note` with `other`'s body. New sections go before last ones whose heading `is_closing`."""
    twins = dict(_twins(note, other))
    text, blocks = _with_ids_of(note, other, twins)
    combination = _Combination(Note(note.path, text), other, list(twins), is_closing)
    return Combined(combination.text(), sorted(combination.repeats), blocks)


def with_sections(text: str, added: str, is_closing: Callable[[str], bool]) -> str:
    """The text with all of `added` under the same headings. Each list stays a list of its own."""
    return _Combination(Note("", text), Note("", "\n" + added), [], is_closing).text(joins=False)


def is_left_open(note: Note) -> bool:
    """Whether it ends inside a code block, which would swallow whatever is added."""
    sections = Note("", note.text + "\n\n## End\n").sections
    return not sections or sections[-1].heading.start < len(note.text)


def _parts(note: Note) -> list[_Part]:
    paths = HeadingPaths(note)
    ends = [*(section.heading.start for section in paths.sections), len(note.text)]
    parts = [_Part((), None, note.body_start, ends[0], [])]
    for (heading, start, _), end in zip(paths.sections, ends[1:], strict=True):
        parts.append(_Part(paths.at(heading.start), heading, start, end, []))
    remaining = iter(parts)
    part = next(remaining)
    for excerpt in read_excerpts(note):
        while excerpt.start >= part.end:
            part = next(remaining)
        part.excerpts.append(excerpt)
    return parts


def _twins(note: Note, other: Note) -> Iterator[tuple[Piece, Piece]]:
    """Each piece of `other` that `note` has, with its place there."""
    known, homes = Repeats(note), {part.path: part for part in _parts(note)}
    # An HTML tag or a footnote's paragraph belongs to the passages around it.
    bound = [(r.start, r.end) for r in other.outline.doubtful if r.kind == "html"]
    bound += [(each.start, each.end) for each in definitions_of(other)]
    for part in _parts(other):
        whole, home = _trimmed(other, part), homes.get(part.path)
        said = markdown_key(other.text[whole.start : whole.end])
        if said and home and said == markdown_key(note.text[home.start : home.end]):
            yield whole, _trimmed(note, home)
            continue
        for excerpt in part.excerpts:
            if not any(start < excerpt.end and excerpt.start < end for start, end in bound):
                for pieces in ([Piece(excerpt.start, excerpt.end)], bullets_of(other, excerpt)):
                    found = [
                        (piece, twin)
                        for piece in pieces
                        if (twin := known.find(part.path, _text(other, piece), piece.lead_in))
                    ]
                    if found:
                        yield from found
                        break


def _text(note: Note, piece: Piece) -> str:
    return note.text[piece.start : piece.end]


def _trimmed(note: Note, part: _Part) -> Piece:
    flat = note.flat[part.start : part.end]
    end = part.start + len(flat.rstrip())
    return Piece(min(line_start(note.text, part.end - len(flat.lstrip())), end), end)


def _with_ids_of(note: Note, other: Note, twins: dict[Piece, Piece]) -> tuple[str, dict[str, str]]:
    """The note with the block ids of the repeats, and the id that stands for each."""
    ours, theirs = (scan_note(each.text).blocks for each in (note, other))
    gains, ids = dict[int, Splice](), dict[str, str]()
    for piece, twin in twins.items():
        own, ends = dict(_marks(note, twin, ours)), _line_ends(note, twin, ours)
        for (line, is_below), block in _marks(other, piece, theirs):
            if there := own.get((line, is_below)):
                ids[block.id.lower()] = there.id
            else:
                end = ends[line]
                gap = newline_at(note.text, end) * 2 if is_below else " "
                gain = gains.setdefault(end, Splice(end, end, f"{gap}^{block.id}"))
                ids[block.id.lower()] = gain.text.partition("^")[2]
    return apply_splices(note.text, gains.values()), ids


def _line_ends(note: Note, piece: Piece, blocks: tuple[Block, ...]) -> list[int]:
    """The end of each line that holds more than a block id."""
    starts = {block.start for block in blocks}
    lines = re.compile(r"\S(?:.*\S)?").finditer(note.flat, piece.start, piece.end)
    return [line.end() for line in lines if line.start() not in starts]


def _marks(
    note: Note, piece: Piece, blocks: tuple[Block, ...]
) -> Iterator[tuple[tuple[int, bool], Block]]:
    """Each block id by the number of the line that it marks, and whether it stands below that."""
    for block in blocks:
        if piece.start <= block.start < piece.end and (ends := _line_ends(note, piece, blocks)):
            line = max(sum(end <= line_end(note.text, block.end) for end in ends) - 1, 0)
            yield (line, ends[line] <= block.start), block


class _Combination:
    def __init__(
        self, note: Note, other: Note, repeats: list[Piece], is_closing: Callable[[str], bool]
    ) -> None:
        self.repeats = repeats
        self._note, self._other, self._is_closing = note, other, is_closing
        self._parts = _parts(note)
        self._bullets = defaultdict[int, list[str]](list)
        self._blocks = defaultdict[int, list[tuple[int, str]]](list)
        """By where they go, with the depth of their section: the deepest come first there."""

    def text(self, *, joins: bool = True) -> str:
        # Text above the title is no home for what stood below another title.
        homes = {p.path: p for p in reversed(self._parts)} | {
            (): [p for p in self._parts if not p.path][-1]
        }
        new: dict[HeadingPath, tuple[int, int, int]] = {}
        for part in _parts(self._other):
            if home := homes.get(part.path):
                self._add_to(home, part, joins=joins)
            elif part.heading:
                if parent := homes.get(part.path[:-1]):
                    place, level = self._place_below(parent, part.heading)
                    depth = len(parent.path)
                else:
                    place, depth, above = new[part.path[:-1]]
                    level = min(max(part.heading.level, above + 1), _LOWEST_LEVEL)
                new[part.path] = place, depth, level
                head = self._other.text[part.heading.start : part.start]
                if level != part.heading.level:
                    head = f"{'#' * level} {part.heading.text}\n"
                section = head + self._other.text[part.start : part.end]
                self._blocks[place].append((depth, with_newline(section, "\n").rstrip()))
        text = self._note.text
        for offset in sorted({*self._blocks, *self._bullets}, reverse=True):
            blocks = sorted(self._blocks[offset], key=lambda block: -block[0])
            from_end = len(text) - offset
            if bullets := "".join(self._bullets[offset]):
                text = insert_lines(text, offset, bullets)
            if joined := "\n\n".join(block for _, block in blocks):
                text = insert_block(text, len(text) - from_end, joined + "\n", spaced=True)
        return text

    def _after_text(self, end: int) -> int:
        before = self._note.text[:end].rstrip()
        return next_line(self._note.text, len(before)) if before.strip("\ufeff") else end

    def _place_below(self, parent: _Part, heading: Heading) -> tuple[int, int]:
        """Where a new subsection goes, and a level that makes it a sibling of its neighbours."""
        depth, end = len(parent.path), parent.end
        children: list[Heading] = []
        for part in (part for part in self._parts if part.start > parent.start):
            if len(part.path) <= depth:
                break
            end = part.end
            children += [part.heading] if part.heading and len(part.path) == depth + 1 else []
        level = max(heading.level, parent.heading.level + 1 if parent.heading else 2)
        is_early = not depth and not self._is_closing(heading.text)
        while is_early and children and self._is_closing(children[-1].text):
            following = children.pop()
            end, level = following.start, max(level, following.level)
        level = min(level, children[-1].level) if children else level
        return self._after_text(end), min(level, _LOWEST_LEVEL)

    def _add_to(self, home: _Part, part: _Part, *, joins: bool) -> None:
        """A bullet joins the list with its lead-in. All else follows the section's own text."""
        note, other = self._note, self._other
        lists = {
            markdown_key(bullet.lead_in): excerpt
            for excerpt in reversed(home.excerpts)
            for bullet in bullets_of(note, excerpt)
        }
        gone = [piece for piece in self.repeats if part.start <= piece.start < part.end]
        for excerpt in part.excerpts if joins else ():
            bullets = list(bullets_of(other, excerpt))
            is_gone = any(p.start <= excerpt.start < p.end and not p.lead_in for p in gone)
            is_gone = is_gone and not set(bullets).intersection(gone)
            if bullets and not is_gone and (twin := lists.get(markdown_key(bullets[0].lead_in))):
                self._bullets[next_line(note.text, twin.end)] += [
                    with_newline(_text(other, each), "\n") + "\n"
                    for each in bullets
                    if each not in gone
                ]
                gone = [*(p for p in gone if p not in bullets), Piece(excerpt.start, excerpt.end)]
                if lead_in := bullets[0].lead_in.rstrip():
                    self.repeats.append(Piece(excerpt.start, excerpt.start + len(lead_in)))
        starts = [part.start, *(next_line(other.text, piece.end) for piece in sorted(gone))]
        ends = [*(piece.start for piece in sorted(gone)), part.end]
        kept = (with_newline(other.text[s:e], "\n") for s, e in zip(starts, ends, strict=True))
        body = "\n\n".join(
            re.sub(r"\A\s*\n", "", each.lstrip("\ufeff")).rstrip() for each in kept if each.strip()
        )
        if body := _CLOSING_RULE.sub("", body):
            rule = _CLOSING_RULE.search(note.flat[home.start : home.end])
            end = home.start + rule.start() if rule else home.end
            if home.excerpts and home.excerpts[-1].kind == "list" and _GOES_ON_A_LIST.match(body):
                body = "---\n\n" + body  # A blank line alone would make one list of the two.
            self._blocks[self._after_text(end)].append((_LOWEST_LEVEL + 1, body))
