"""Adds a source's facts, links and name to a page's text, leaving the rest as it is."""

from collections.abc import Sequence
from itertools import groupby

from wikiwright.kb.ingest.facts import Fact
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_list
from wikiwright.markdown.lines import line_start, next_line
from wikiwright.markdown.literal import quoted
from wikiwright.markdown.prose import read_passages
from wikiwright.markdown.sections import Section, heading_key, read_sections
from wikiwright.markdown.splice import insert_block, insert_lines
from wikiwright.vault.layout import Layout
from wikiwright.wiki.new_entry import unclosed_region

_MAIN = ("Description", "Overview", "Summary", "Details")
_OBJECTIONS = ("Counterarguments / Gaps", "Counterarguments", "Limitations")
_PROPERTIES = ("Key Properties", "Key Facts", *_MAIN)
_LINKS = ("See Also", "Related", "Related Concepts", "Related Pages")
_CLOSING = frozenset(map(heading_key, ("Contradictions", "Sources", "References", *_LINKS)))
_SENTENCES_PER_PARAGRAPH = 6


def with_facts(text: str, facts: Sequence[Fact], *, is_entity: bool, note: str = "") -> str:
    """`note` ends each paragraph and item."""
    blocks: dict[tuple[tuple[str, ...], str], list[str]] = {}
    for (place, paragraph), group in groupby(facts, lambda f: (_place(f, is_entity), f.paragraph)):
        texts, step = [quoted(fact.text) for fact in group], _SENTENCES_PER_PARAGRAPH
        if paragraph is None or place[0] == _OBJECTIONS:
            written = ["".join(f"- {each}{note}\n" for each in texts)]
        else:
            runs = (texts[at : at + step] for at in range(0, len(texts), step))
            written = [f"{' '.join(run)}{note}\n" for run in runs]
        blocks.setdefault(place, []).extend(written)
    present = {heading_key(section.heading.text) for section in read_sections(text)}
    subsections = []
    for (headings, topic), written in blocks.items():
        if topic and heading_key(topic) not in present:
            subsections += [f"### {topic}\n", *written]
        else:
            text = _appended(text, (topic,) if topic else headings, "\n".join(written))
    return _appended(text, _MAIN, "\n".join(subsections)) if subsections else text


def _place(fact: Fact, is_entity: bool) -> tuple[tuple[str, ...], str]:
    """The sections that would suit it, the best first, and its subsection."""
    if fact.kind in ("counterargument", "gap"):
        return _OBJECTIONS, ""
    topic = quoted(fact.topic)
    if topic and heading_key(topic) not in _CLOSING | set(map(heading_key, _MAIN)):
        return _MAIN, topic
    return (_PROPERTIES if fact.kind == "property" and not is_entity else _MAIN), ""


def with_links(text: str, lines: Sequence[str]) -> str:
    return _appended(text, _LINKS, "".join(f"- {line}\n" for line in lines)) if lines else text


def with_source(text: str, layout: Layout, raw: str, *, mirrored: bool) -> str:
    """Add to `sources`, and to its mirror where the page or a page with no sources should."""
    properties = read_properties(text)
    sources, summary = as_strings(properties.get("sources")), layout.inner(layout.summary_of(raw))
    if layout.inner(raw) in sources or raw in sources:
        return text
    text = set_list(text, "sources", [*sources, layout.inner(raw)])
    if "source_summaries" in properties or (mirrored and not sources):
        summaries = [*as_strings(properties.get("source_summaries")), summary]
        text = set_list(text, "source_summaries", summaries, after="sources")
    return text


def _appended(text: str, headings: Sequence[str], block: str) -> str:
    """At the end of the first of these sections that the page has, else in a new one."""
    sections, before = read_sections(text), read_passages(text)
    named = {heading_key(s.heading.text): s for s in sections[::-1] if s.heading.level == 2}
    anywhere = {heading_key(s.heading.text): s for s in sections[::-1]} | named
    section = next((anywhere[key] for key in map(heading_key, headings) if key in anywhere), None)
    if section:
        end = section.end if block.startswith("###") else _own_end(section, sections)
    else:
        closing = [s.heading.start for key, s in named.items() if key in _CLOSING]
        end = len(text) if headings == _LINKS else min(closing, default=len(text))
        if named or headings in (_OBJECTIONS, _LINKS):
            block = f"## {headings[0]}\n\n{block}"
    offset = next_line(text, len(text[:end].rstrip()))
    last = next((passage for passage in reversed(before) if passage.start < offset), None)
    if last and last.kind == "item" and next_line(text, last.end) == offset and block[0] == "-":
        bullet = text[line_start(text, last.start) : last.start].strip()[:1]
        block = (
            block if bullet not in ("*", "+") else f"\n{block}".replace("\n- ", f"\n{bullet} ")[1:]
        )
        edited = insert_lines(text, offset, block)
    else:
        edited = insert_block(text, offset, block, spaced=True)
    if len(read_passages(edited)) <= len(before):
        raise unclosed_region()
    return edited


def _own_end(section: Section, sections: list[Section]) -> int:
    inner = (s.heading.start for s in sections if s.heading.start >= section.body_start)
    return min(next(inner, section.end), section.end)
