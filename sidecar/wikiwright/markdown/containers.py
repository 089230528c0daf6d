"""Which quotes and list items a line is inside, which decides what its indentation means."""

import re

QUOTE = 0
_MAX_DEPTH = 64
_INDENT = re.compile(" *")
_OPENER = re.compile(r" {0,3}(?:(>) ?|(?:[-+*]|\d{1,9}[.)])(?: {1,4}(?=\S)| |$))")
_RULE = re.compile(r" {0,3}([-*_])(?: *+\1){2,}+ *$")
_NOT_PARAGRAPH = re.compile(r" {0,3}(?:#{1,6}(?: |$)|```|~~~|=+ *$|\[![^\]]*\])")


class Containers:
    """Follows CommonMark's container rules line by line, on text with only LF line ends.

    It is asked only about lines whose meaning depends on it, and catches up on the lines between.
    """

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._next = start
        self._in_paragraph = False
        self.stack: list[int] = []
        """Outermost first: QUOTE, or the width of a list item's marker."""

    def resume(self, offset: int, *, outside: bool) -> None:
        """Go on after a block that the caller has read itself."""
        self._next, self._in_paragraph = offset, False
        if outside:
            self.stack = []

    def is_indented_code(self, line_start: int) -> bool:
        """Read up to and including the line that starts here."""
        text, is_code = self._text, False
        while self._next <= line_start:
            end = text.find("\n", self._next)
            end = len(text) if end < 0 else end
            is_code = self._feed(text[self._next : end].expandtabs(4))
            self._next = end + 1
        return is_code

    def continued(self, line: str) -> tuple[int, int]:
        """How many open containers a tab-free line stays inside, and where their markers end."""
        position = 0
        for depth, width in enumerate(self.stack):
            content = _skip_spaces(line, position)
            if width == QUOTE:
                if content - position > 3 or not line.startswith(">", content):
                    return depth, position
                position = content + (2 if line.startswith("> ", content) else 1)
            elif content - position >= width:
                position += width
            elif content < len(line):
                return depth, position
        return len(self.stack), position

    def _feed(self, line: str) -> bool:
        depth, position = self.continued(line)
        opened: list[int] = []
        while depth + len(opened) < _MAX_DEPTH and (opener := _OPENER.match(line, position)):
            if _RULE.match(line, position):
                break
            opened.append(QUOTE if opener[1] else max(opener.end() - position, 2))
            position = opener.end()
        content = _skip_spaces(line, position)
        is_blank = content == len(line)
        is_text = not (
            is_blank or _NOT_PARAGRAPH.match(line, position) or _RULE.match(line, position)
        )
        if is_text and self._in_paragraph and not opened:
            return False  # A paragraph goes on however its next line is indented.
        self.stack[depth:] = opened
        is_code = not is_blank and content - position >= 4
        self._in_paragraph = is_text and not is_code
        return is_code


def _skip_spaces(line: str, position: int) -> int:
    found = _INDENT.match(line, position)
    return found.end() if found else position
