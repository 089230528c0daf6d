"""Removes from new text the sentences, rows and code blocks that a note already has."""

import textwrap
from collections.abc import Iterator

from wikiwright.markdown.lines import line_start, next_line, with_newline
from wikiwright.markdown.outline import read_outline
from wikiwright.markdown.prose import Passage, read_passages, sentence_spans
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices

# "Linux" under "Works" and under "Fails" are two facts; a whole sentence stands by itself.
_FEWEST_WORDS_ALONE = 3
_LOOK_AHEAD = 1000


def without_repeats(new: str, known: str) -> str:
    """`new` has LF line ends. Only the same words in the same case count: `mW` is not `MW`."""
    known = "\n" + with_newline(known, "\n")
    said = {key for passage in read_passages(known) for key, _, _ in _sentences(known, passage)}
    said |= {("", words) for _, words in said}
    text = "\n" + new + "\n"
    cuts = [cut for passage in read_passages(text) for cut in _repeats(text, passage, said)]
    unquoted = "\n".join(line.removeprefix(">").strip() for line in known.split("\n"))
    for region in read_outline(text, 0).hidden:
        block = "\n".join(line.strip() for line in text[region.start : region.end].split("\n"))
        if f"\n{block.strip()}\n" in unquoted + "\n":
            cuts.append(_whole_lines(text, region.start, region.end))
    if not cuts:
        return "" if f"\n{new.strip()}\n" in known + "\n" else new
    text = _cut(text, cuts)
    tables = read_outline(text, 0).tables
    bare = (t for t in tables if text[t.start : t.end].strip().count("\n") < 2)
    text = _cut(text, [_whole_lines(text, table.start, table.end) for table in bare])
    return _without_empty_sections(text, known)


def _sentences(text: str, passage: Passage) -> Iterator[tuple[tuple[str, str], int, int]]:
    whole = [(passage.start, passage.end)]
    spans = whole if passage.kind == "row" else sentence_spans(text, passage.start, passage.end)
    for start, end in spans:
        lines = (line.lstrip("> \t") for line in text[start:end].split("\n"))
        words = " ".join(lines).replace("**", "").replace("’", "'").split()
        is_fragment = len(words) < _FEWEST_WORDS_ALONE and passage.headings
        context = heading_key(passage.headings[-1]) if is_fragment else ""
        yield (context, " ".join(words).rstrip(".!;。")), start, end


def _repeats(text: str, passage: Passage, said: set[tuple[str, str]]) -> list[tuple[int, int]]:
    sentences = list(_sentences(text, passage))
    is_repeat = [key in said for key, _, _ in sentences]
    if all(is_repeat):
        following = text[next_line(text, passage.end) :][:2]
        introduces = text[: passage.end].endswith(":") or following.startswith((" ", "\t"))
        has_news = introduces and _next_is_new(text, passage, said)
        return [] if has_news else [_whole_lines(text, passage.start, passage.end)]
    starts = [*(start for _, start, _ in sentences), passage.end]
    return [(starts[n], starts[n + 1]) for n, repeats in enumerate(is_repeat) if repeats]


def _next_is_new(text: str, lead: Passage, said: set[tuple[str, str]]) -> bool:
    """A line that introduces a list stays while the list has something new."""
    below = text[lead.end : lead.end + _LOOK_AHEAD].lstrip("\n").partition("\n\n")[0]
    below = "\n" + textwrap.dedent(below)
    keys = (key for passage in read_passages(below) for key, _, _ in _sentences(below, passage))
    return any(key not in said for key in keys)


def _whole_lines(text: str, start: int, end: int) -> tuple[int, int]:
    """With the blank line below, where there is one above as well."""
    start, end = line_start(text, start), next_line(text, len(text[:end].rstrip()))
    is_between_blanks = text[max(start - 2, 0) : start] == "\n\n" and text[end : end + 1] == "\n"
    return start, end + is_between_blanks


def _cut(text: str, spans: list[tuple[int, int]]) -> str:
    splices, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            splices.append(Splice(max(start, done), done := end, ""))
    return apply_splices(text, splices)


def _without_empty_sections(text: str, known: str) -> str:
    """A heading with nothing left below it goes, unless it is news itself."""
    old = {heading_key(section.heading.text) for section in read_sections(known)}
    while empty := [
        (section.heading.start, section.end)
        for section in read_sections(text)
        if not text[section.body_start : section.end].strip()
        and (heading_key(section.heading.text) in old or section.heading.text in known)
    ]:
        text = _cut(text, empty)
    return text.strip("\n").rstrip() if any(map(str.isalnum, text)) else ""
