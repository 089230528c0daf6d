"""A source as the sentences that could be claims, and as parts of a readable length."""

import re
from bisect import bisect_right
from typing import NamedTuple

from wikiwright.claims.statements import Statement, read_statements
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.prose import Passage, read_passages
from wikiwright.text.words import WORD

PART_CHARACTERS = 6000
"""About 1,000 words, which leaves room for the reply in a local model's 4,096 tokens."""
_BACK_MATTER = re.compile(
    r"[\d. ]*(?:references|bibliography|see also|external links|further reading|footnotes"
    r"|acknowledge?ments|(?:table of )?contents)",
    re.IGNORECASE,
)
_CITATION_MARK = re.compile(r"(?<=[^\s\[])(?<![\w\]])(?:\[\d{1,3}\])+| \[\d{1,3}\](?=[.,])")
_ONLY_LINK = re.compile(r"(?:!?\[\[[^\]]*\]\]|!?\[[^\]]*\]\([^)]*\)|https?://\S+|#[\w/-]+|\s)++")
_TLDR = re.compile(r"^TL;?DR:\s*", re.IGNORECASE)


class Sentence(NamedTuple):
    text: str
    """Plain: what a reader sees."""
    passage: Passage
    statement: Statement


def source_sentences(path: str, text: str) -> list[Sentence]:
    """Without questions, quotations, tasks, bare links, back matter and repeats."""
    passages = read_passages(text)
    starts = [passage.start for passage in passages]
    found: dict[tuple[str, tuple[str, ...]], Sentence] = {}
    for statement in read_statements(path, text):
        at = bisect_right(starts, statement.start) - 1
        is_link = _ONLY_LINK.fullmatch(text, statement.start, statement.end)
        if at < 0 or is_link or any(map(_BACK_MATTER.fullmatch, statement.headings)):
            continue
        plain = without_tldr(_CITATION_MARK.sub("", statement.text)).strip()
        if WORD.search(plain) and not plain.endswith(("?", "？")):
            found.setdefault((plain, statement.headings), Sentence(plain, passages[at], statement))
    whole = [s for s in found.values() if _says_something(s.text) and not s.statement.is_aside]
    return whole or list(found.values())


def without_tldr(text: str) -> str:
    return _TLDR.sub("", text)


def _says_something(text: str) -> bool:
    words = len(WORD.findall(text))
    return not text.endswith(":") and (words > 2 or (words == 2 and ": " in text))


def source_parts(text: str, size: int = PART_CHARACTERS) -> list[str]:
    """The body, cut at blank lines where it can be, else at line ends, sentences or blanks."""
    parts, start = [], body_start(text)
    while start < len(text):
        end = start + size
        if end < len(text):
            breaks = ("\n\n", "\n\r\n", "\n", ". ", "。", " ")
            cuts = (text.rfind(mark, start + size // 2, end) + 1 for mark in breaks)
            end = next(filter(None, cuts), end)
        parts.append(text[start:end].strip())
        start = end
    return list(filter(None, parts))
