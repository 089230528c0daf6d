"""Finds the line of a place such as `graph.edges[3].relation` in a JSON file."""

import re
from bisect import bisect_right
from functools import cached_property
from json import JSONDecoder

_STEP = re.compile(r"[^.\[\]]+")
_GAP = re.compile(r"[\s,:]*+")


class JsonLines:
    """Nothing is parsed until a line is asked for, and each container only once."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._children: dict[int, dict[str, int]] = {}

    @cached_property
    def _breaks(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self._text)]

    def of(self, place: str) -> int:
        """From 1. For a place that is missing, the line of the nearest one above it."""
        offset = self._skip(0)
        for step in _STEP.findall(place) if len(self._breaks) > 1 else ():
            if offset not in self._children:
                self._children[offset] = self._read_children(offset)
            if step not in self._children[offset]:
                break
            offset = self._children[offset][step]
        return bisect_right(self._breaks, offset) + 1

    def _skip(self, offset: int) -> int:
        gap = _GAP.match(self._text, offset)
        return gap.end() if gap else offset

    def _read_children(self, start: int) -> dict[str, int]:
        text, read = self._text, JSONDecoder().raw_decode
        children: dict[str, int] = {}
        offset = self._skip(start + 1)
        try:
            while text[start] in "[{" and text[offset] not in "]}":
                key = str(len(children))
                if text[start] == "{":
                    key, offset = read(text, offset)
                children[key] = offset = self._skip(offset)
                offset = self._skip(read(text, offset)[1])
        except (ValueError, IndexError, RecursionError):
            return children
        return children
