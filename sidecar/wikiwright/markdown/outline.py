"""The block level of a note: its headings, its tables, and the regions where a link is no link."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from wikiwright.markdown.containers import QUOTE, Containers
from wikiwright.markdown.facts import Heading

_HTML_BLOCK_TAGS = (
    "address|article|aside|blockquote|body|center|dd|details|dialog|div|dl|dt|fieldset|figcaption"
    "|figure|footer|form|h[1-6]|header|hr|html|iframe|li|main|nav|ol|p|section|summary|table"
    "|tbody|td|tfoot|th|thead|tr|ul"
)
# Only these lines are looked at; the regex engine passes over all others.
_NOTABLE_LINE = re.compile(
    rf"""\n(?=[-\ \t>\#`~$<=|:\[+*0-9])
    (?P<prefix>(?:[\ \t>]++|(?:[-+*]|\d{{1,9}}[.)])(?=[\ \t])(?![-|:\ \t]++\n))*+)
    (?: (?P<heading>\#{{1,6}})(?![^\ \t\n])
      | (?P<comment><!--)
      | (?P<fence>`{{3,}}+(?=[^`\n]*+\n)|~{{3,}}+)
      | (?P<math>\$\$)
      | (?P<underline>=++|-++)[\ \t]*+(?=\n)
      | (?P<delimiter>(?=[^|\n]*+\|)(?=[^-\n]*+-)[-|:\ \t]++)(?=\n)
      | <(?P<verbatim>(?i:pre|script|style|textarea))(?![\w-])
      | (?P<html></?(?i:{_HTML_BLOCK_TAGS})(?![\w-])|</?[A-Za-z][\w-]*+(?:\ [^<>\n]*+)?/?>\ *+\n)
      | (?P<footnote>\[\^[^\]\s]++\]:)
      | (?P<definition>\[[^\[\]\n]++\]:)
    )
    | \n(?P<indented>(?:\ {{0,3}}(?:[-+*>]|\d{{1,9}}[.)]))*+(?:\ {{4}}|\ {{0,3}}\t))
      (?=[\ \t]*+[^\ \t\n])""",
    re.VERBOSE,
)
_BLANK_LINE = re.compile(r"\n[ \t>]*+(?=\n)")
_TABLE_ROWS = re.compile(r"(?:\n(?![ \t>]*+(?:#{1,6} |```|~~~))[^|\n]*+\|[^\n]*+)*+")
_NOT_SETEXT_TEXT = re.compile(
    r"[ \t]*(?:$|[>|<]|%%|(?:[-+*]|\d+[.)]|#{1,6})[ \t]|[-*_= ]+$)| {4}|\t"
)
_STARTS_BLOCK = re.compile(r" *(?:[-+*]|\d+[.)]|#{1,6}) ")

RegionKind = Literal["code", "math", "comment", "html", "footnote", "definition", "table"]


class Region(NamedTuple):
    start: int
    end: int
    kind: RegionKind


class Outline(NamedTuple):
    headings: list[Heading]
    hidden: list[Region]
    """Code, math and HTML comments, in order. Obsidian indexes nothing there."""
    doubtful: list[Region]
    """Raw HTML, footnotes, link definitions and unclosed math: what it indexes is unknown."""
    tables: list[Region]


def read_outline(flat: str, start: int) -> Outline:
    """Read a flattened text (`lines.flatten`) from the start of its body."""
    return _OutlineReader(flat, start).read()


@lru_cache(maxsize=64)
def _fence_closer(fence: str) -> re.Pattern[str]:
    return re.compile(rf"\n {{0,3}}{fence}{fence[0]}*+[ \t]*+(?=\n)")


class _OutlineReader:
    """Works on the text between two added line breaks, so every offset here is one too high."""

    def __init__(self, flat: str, start: int) -> None:
        self.text = f"\n{flat}\n"
        self.last = len(flat) + 1
        self.position = start
        self.containers = Containers(self.text, start + 1)
        self.outline = Outline([], [], [], [])
        self.math_end = self.doubt_end = 0

    def read(self) -> Outline:
        text, search = self.text, _NOTABLE_LINE.search
        block_end = self.position
        while found := search(text, self.position):
            kind, start = found.lastgroup, found.start() + 1
            end = self.position = text.find("\n", start)
            nested = kind == "indented" or bool(found["prefix"])
            is_code = nested and self.containers.is_indented_code(start)
            # Obsidian's lists take a fence at any depth of indentation.
            if is_code and not (kind == "fence" and any(self.containers.stack)):
                self._add(self.outline.hidden, start, end, "code")
                continue
            if kind == "heading":
                self._heading(found, end)
            elif kind == "comment":
                self._comment(found)
            elif kind == "fence":
                self._fence(found, nested=nested)
            elif kind != "underline" or nested or not self._setext(found, block_end):
                self._region(found, end)
                continue
            block_end = self.position
            self.containers.resume(block_end + 1, outside=not nested)
        return self.outline

    def _add(self, regions: list[Region], start: int, end: int, kind: RegionKind) -> None:
        regions.append(Region(start - 1, min(end, self.last) - 1, kind))

    def _heading(self, found: re.Match[str], end: int) -> None:
        rest = self.text[found.end() : end].rstrip(" \t")
        title = rest.lstrip(" \t")
        text_start = found.end() + len(rest) - len(title)
        if title.endswith("#") and (bare := title.rstrip("#"))[-1:] in ("", " ", "\t"):
            title = bare.rstrip(" \t")
        level = len(found["heading"])
        self.outline.headings.append(
            Heading(level, title, found.start(), found.end() + len(rest) - 1, text_start - 1)
        )

    def _setext(self, found: re.Match[str], block_end: int) -> bool:
        start = self.text.rfind("\n", 0, found.start()) + 1
        line = self.text[start : found.start()]
        if start <= block_end or _NOT_SETEXT_TEXT.match(line):
            return False
        if line.startswith(" ") or self.math_end > start:
            return False
        level = 1 if found["underline"].startswith("=") else 2
        end = found.end("underline") - 1
        self.outline.headings.append(Heading(level, line.strip(), start - 1, end, start - 1))
        return True

    def _comment(self, found: re.Match[str]) -> None:
        close = self.text.find("-->", found.end() - 2)
        end = self.last if close < 0 else close + 3
        self._add(self.outline.hidden, found.start("comment"), end, "comment")
        self.position = self.text.find("\n", end)
        if self.position > end + 1:
            self._add(self.outline.doubtful, end, self.position, "html")

    def _fence(self, found: re.Match[str], *, nested: bool) -> None:
        if nested and self.containers.stack:
            self.position = self._nested_fence_end(found["fence"])
        else:
            closer = _fence_closer(found["fence"]).search(self.text, self.position)
            self.position = closer.end() if closer else self.last
        self._add(self.outline.hidden, found.start("fence"), self.position, "code")

    def _nested_fence_end(self, fence: str) -> int:
        """A fence in a list or quote ends at its closer, or with its container."""
        text, end, stack, after_blank = self.text, self.position, self.containers.stack, False
        while end < self.last:
            following = text.find("\n", end + 1)
            line = text[end + 1 : following].expandtabs(4)
            depth, position = self.containers.continued(line)
            # Obsidian keeps an unindented line in a list item unless a blank line came first.
            if depth < len(stack) and (
                QUOTE in stack[depth:] or after_blank or _STARTS_BLOCK.match(line, position)
            ):
                break
            content, end = line[position:].strip(), following
            if content.startswith(fence) and not content.strip(fence[0]):
                break
            after_blank = not content
        return end

    def _region(self, found: re.Match[str], end: int) -> None:
        """Regions that do not stop the search for headings: an extra target is no false alarm."""
        kind, start = found.lastgroup, found.start() + 1
        if kind == "delimiter":
            self._table(start, end)
        elif kind == "math" and start >= self.math_end:
            close = self.text.find("$$", found.end())
            self.math_end = self.last if close < 0 else close + 2
            regions = self.outline.doubtful if close < 0 else self.outline.hidden
            self._add(regions, found.start("math"), self.math_end, "math")
        elif kind == "definition":
            self._add(self.outline.doubtful, found.start(kind), end, "definition")
        elif kind in ("verbatim", "html", "footnote") and start >= self.doubt_end:
            closer = _BLANK_LINE if kind != "verbatim" else re.compile(f"(?i)</{found[kind]}>")
            closed = closer.search(self.text, start)
            self.doubt_end = closed.end() if closed else self.last
            name: RegionKind = "footnote" if kind == "footnote" else "html"
            self._add(self.outline.doubtful, start, self.doubt_end, name)

    def _table(self, delimiter_start: int, delimiter_end: int) -> None:
        header = self.text.rfind("\n", 0, delimiter_start - 1) + 1
        rows = _TABLE_ROWS.match(self.text, delimiter_end)
        if rows and "|" in self.text[header:delimiter_start]:
            self._add(self.outline.tables, header, rows.end(), "table")
            self.position = rows.end()
