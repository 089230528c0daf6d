"""The shortest run of words in which two wordings differ."""

import re

from wikiwright.text.words import TOKEN

_NAME_PART = re.compile("[A-Za-z]+|-")


def differing_spans(old: str, new: str) -> tuple[tuple[int, int], tuple[int, int]]:
    a, b = list(TOKEN.finditer(old)), list(TOKEN.finditer(new))
    shortest, head, tail = min(len(a), len(b)), 0, 0
    while head < shortest and a[head][0] == b[head][0]:
        head += 1
    while tail < shortest - head and a[-1 - tail][0] == b[-1 - tail][0]:
        tail += 1
    # Words added or dropped, or mere punctuation, need a neighbour to be found by.
    while (head or tail) and (
        head + tail == shortest or not any(t[0][0].isalnum() for t in a[head : len(a) - tail])
    ):
        head, tail = (
            (head, tail - 1)
            if (tail and a[-tail][0][0].isalnum()) or not head
            else (head - 1, tail)
        )
    # The 4 of "GPT-4" and the 1.2 of "v1.2" are no values of their own.
    while head and a[head - 1].end() == a[head].start() and _NAME_PART.fullmatch(a[head - 1][0]):
        head -= 1
    return _span(old, a[head : len(a) - tail]), _span(new, b[head : len(b) - tail])


def _span(text: str, tokens: list[re.Match[str]]) -> tuple[int, int]:
    start, end = tokens[0].start(), tokens[-1].end()
    # Emphasis and code that open or close inside the span are taken whole.
    while (
        text.count("`", start, end) % 2
        or text.count("**", start, end) % 2
        or text.count("*", start, end) % 2
    ):
        if text[start - 1 : start] in ("`", "*"):
            start -= 1
        elif text[end : end + 1] in ("`", "*"):
            end += 1
        else:
            break
    return start, end
