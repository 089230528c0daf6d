"""Cuts a long text into parts that a model or an agent reads one at a time."""

_BREAKS = ("\n\n", "\n\r\n", "\n", ". ", "。", " ")


def in_parts(text: str, most_bytes: int) -> list[str]:
    """Cut at blank lines, else at line ends, sentences or blanks. Joined, they are the text."""
    parts, start = [], 0
    while (end := start + len(start_of(text[start : start + most_bytes], most_bytes))) < len(text):
        cuts = (text.rfind(mark, (start + end) // 2, end) + 1 for mark in _BREAKS)
        end = next(filter(None, cuts), end)
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]


def start_of(text: str, most_bytes: int) -> str:
    """As much of the text as fits into so many bytes of UTF-8."""
    return text.encode(errors="replace")[:most_bytes].decode(errors="ignore")
