"""The inline level of a note: links and block ids, outside code spans, math and comments."""

import re

from wikiwright.markdown import link_syntax
from wikiwright.markdown.facts import Block, Link
from wikiwright.markdown.outline import Outline, Region

_LINK_TEXT = r"(?:[^\[\]\n\\]++|\\.|\n(?![ \t>]*\n)|\[(?:[^\[\]\n]++|\[[^\[\]\n]*+\])*+\])*+"
# Every branch starts with a literal, which lets the regex engine skip ahead to the next one.
_TOKEN = re.compile(
    rf"""\[(?: \[(?P<wiki>(?:[^\[\]\n]++|\[(?!\[)|\](?!\]))++)\]\]
             | (?=(?P<text>{_LINK_TEXT})\]\((?!https?:)) )
       | `(?:[^`\n]++`(?!`)|(?P<ticks>`*+))
       | \\[\\`$<\[^]
       | <(?:(?P<comment>!--)|(?P<template>%)|(?P<tag>[A-Za-z][\w-]*+)(?:\s[^<>]*+)?>)
       | \$(?P<math>\$|(?=\S))
       | \^(?:(?P<block>[A-Za-z0-9-]++)[\ \t]*+(?![^\n])|(?=\[(?P<footnote>{_LINK_TEXT})\]))""",
    re.VERBOSE,
)
_PARAGRAPH_END = re.compile(
    r"\n[ \t>]*+(?:\n|\Z|(?:[-+*]|\d{1,9}[.)]|#{1,6})[ \t\n]|```|~~~|\||<!--|%%|---|===)"
)
_MARKER = re.compile(r"::[ \t]?([\w-]*)")
_STARTS_ITEM_HEADING_OR_ROW = re.compile(r"[> \t]*+(?:[#|]|(?:[-+*]|\d+[.)])[ \t])")
_TICKS = re.compile("`+")
_MATH_REST = re.compile(r"(?:[^$\\\n]++|\\.)++(?<=\S)\$(?!\d)")
_VOID_TAGS = frozenset(("br", "hr", "img", "input", "wbr"))
_ELEMENT_REACH = 2000


def read_inline(flat: str, start: int, outline: Outline) -> tuple[list[Link], list[Block]]:
    """Read a flattened text (`lines.flatten`) from the start of its body."""
    reader = _InlineReader(flat, start)
    for hidden in outline.hidden:
        if hidden.start > reader.position + 1:
            reader.read(hidden.start)
        if hidden.end > reader.position:
            reader.position = hidden.end
    reader.read(len(flat))
    links = reader.links
    if outline.doubtful:
        links += _definitions(flat, outline.doubtful)
        links.sort(key=lambda link: link.start)
        for link in _inside(links, outline.doubtful):
            link.settled = False
    for link in _inside(links, outline.tables):
        link_syntax.place_in_table(link, flat)
    return links, reader.blocks


def _definitions(flat: str, regions: list[Region]) -> list[Link]:
    found = (
        link_syntax.definition(flat, region.start, region.end)
        for region in regions
        if region.kind == "definition"
    )
    return [link for link in found if link]


def _inside(links: list[Link], regions: list[Region]) -> list[Link]:
    found, index = [], 0
    for region in regions:
        while index < len(links) and links[index].start < region.end:
            if links[index].start >= region.start:
                found.append(links[index])
            index += 1
    return found


class _InlineReader:
    def __init__(self, flat: str, start: int) -> None:
        self.text = flat
        self.position = start
        self.links: list[Link] = []
        self.blocks: list[Block] = []
        self._doubt_end = 0
        self._paragraph_end = -1
        self._last_ticks: dict[int, int] | None = None
        self._never_closed: set[str] = set()

    def read(self, end: int) -> None:
        text, search = self.text, _TOKEN.search
        while found := search(text, self.position, end):
            self.position = found.end()
            kind = found.lastgroup
            if kind == "wiki":
                self._keep(link_syntax.wikilink(text, found.start(), found.end()))
            elif kind == "text":
                self._keep(link_syntax.markdown_link(text, found.start(), found.end("text")))
            elif kind == "tag":
                self._element(found)
            elif kind == "block":
                self._block(found)
            elif kind is not None:
                self._span(kind, found, end)

    def _keep(self, link: Link | None) -> None:
        if link:
            if link.start < self._doubt_end:
                link.settled = False
            if self.text.startswith("::", link.end) and (
                word := _MARKER.match(self.text, link.end)
            ):
                link.marker = word[1]
            self.links.append(link)

    def _span(self, kind: str, found: re.Match[str], end: int) -> None:
        if kind == "ticks":
            self._code_span(found.end() - found.start(), end)
        elif kind == "comment":
            self.position = self._after("-->")
        elif kind == "template":
            self._doubt_end = max(self._doubt_end, self._after("%>"))
        elif kind == "footnote":
            # `x^[[Note]]` is a link after a caret, not a footnote.
            if not self.text.startswith("[[", self.position):
                self._doubt_end = max(self._doubt_end, found.end(kind))
        elif found["math"]:
            close = self.text.find("$$", self.position, self._paragraph(end))
            self.position = self.position if close < 0 else close + 2
        elif rest := _MATH_REST.match(self.text, self.position, end):
            self.position = rest.end()

    def _after(self, closer: str) -> int:
        if closer not in self._never_closed:
            if (close := self.text.find(closer, self.position)) >= 0:
                return close + len(closer)
            self._never_closed.add(closer)
        return self.position

    def _paragraph(self, end: int) -> int:
        if self.position > self._paragraph_end:
            found = _PARAGRAPH_END.search(self.text, self.position, end)
            self._paragraph_end, self._last_ticks = found.start() if found else end, None
        return self._paragraph_end

    def _code_span(self, length: int, end: int) -> None:
        end = self._paragraph(end)
        if self._last_ticks is None:
            # Knowing the last run of each length keeps a paragraph of unmatched runs linear.
            runs = _TICKS.finditer(self.text, self.position, end)
            self._last_ticks = {len(run[0]): run.start() for run in runs}
        if self._last_ticks.get(length, -1) >= self.position:
            runs = _TICKS.finditer(self.text, self.position, end)
            self.position = next((run.end() for run in runs if len(run[0]) == length), end)

    def _element(self, found: re.Match[str]) -> None:
        """Links in a tag's attributes, or between it and its closing tag, are in raw HTML."""
        close = -1
        if found["tag"].lower() not in _VOID_TAGS:
            close = self.text.find(f"</{found['tag']}>", found.end(), found.end() + _ELEMENT_REACH)
        self._doubt_end = max(self._doubt_end, close, found.end())
        self.position = found.end("tag")

    def _block(self, found: re.Match[str]) -> None:
        text, start = self.text, found.start()
        if start and text[start - 1] not in " \t\n]>":
            return
        before = text[text.rfind("\n", 0, start) + 1 : start].lstrip()
        if (
            found.end() >= len(text)
            or _PARAGRAPH_END.match(text, found.end())
            or not before.strip("> \t")
            # Real vaults have ids that the app made on the first line of a longer list item.
            or _STARTS_ITEM_HEADING_OR_ROW.match(before)
            or text.startswith("\n>", found.end()) != before.startswith(">")
            or text.startswith(("\n<", "\n$$"), found.end())
        ):
            self.blocks.append(Block(found["block"], start, found.end("block")))
