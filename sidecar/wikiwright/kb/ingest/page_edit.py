"""Adds a source's passages or claims, links and name to a page, leaving the rest as it is."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from wikiwright.kb.ingest.additions import Addition
from wikiwright.kb.ingest.passages import points_back
from wikiwright.markdown.excerpts import read_excerpts
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_list
from wikiwright.markdown.literal import one_line, quoted
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import read_passages
from wikiwright.markdown.repeats import HeadingPaths, Repeats
from wikiwright.markdown.sections import Section, heading_key, read_sections
from wikiwright.markdown.splice import after_last_text, insert_block
from wikiwright.vault.layout import Layout
from wikiwright.wiki.entries import contradiction_sections
from wikiwright.wiki.new_entry import unclosed_region

_MAIN = ("Description", "Overview", "Summary", "Details")
_OBJECTIONS = ("Counterarguments / Gaps", "Counterarguments", "Limitations")
_PROPERTIES = ("Key Properties", "Key Facts", *_MAIN)
_LINKS = ("See Also", "Related", "Related Concepts", "Related Pages")
_CLOSING = frozenset(map(heading_key, ("Contradictions", "Sources", "References", *_LINKS)))
_CLAIMS_PER_PARAGRAPH = 6


class PageContent:
    """What a page holds already, in the places to which ingest would write."""

    def __init__(self, note: Note) -> None:
        self._note, self._repeats, self._paths = note, Repeats(note), HeadingPaths(note)

    def has(self, addition: Addition) -> bool:
        """Whether the same Markdown stands under the same heading. A claim is one sentence."""
        sections, own = _place(addition)
        paths: list[tuple[str, ...]] = [(each,) for each in sections]
        if own:
            paths = [(own,), *((main, own) for main in _MAIN)]
        elif sections != _OBJECTIONS:
            paths.append(())
        markdown, tldr = addition.markdown, f"**TLDR:** {one_line(addition.markdown)}"
        if () in paths and self._repeats.find((), tldr):
            return True
        if addition.passage is None:
            same = (each for each in self._note.sentences if each.markdown == markdown)
            return any(self._paths.at(each.start) in paths for each in same)
        blocks = [markdown[each.start : each.end] for each in read_excerpts(Note("", markdown))]
        return any(self._has_run(path, blocks) for path in paths)

    def _has_run(self, path: tuple[str, ...], blocks: list[str]) -> bool:
        """One after the other, and with no "This is false" after them."""
        found = [piece for block in blocks if (piece := self._repeats.find(path, block))]
        if not found or len(found) < len(blocks):
            return False
        text = self._note.flat
        is_run = all(text[a.end : b.start].isspace() for a, b in pairwise(found))
        return is_run and not points_back(text[found[-1].end :].lstrip())


def own_headings(headings: Sequence[str]) -> tuple[str, ...]:
    """Without "Overview" and its like, which add nothing to the meaning of what is below."""
    return tuple(heading for heading in headings if heading not in _PROPERTIES)


def with_additions(text: str, additions: Sequence[Addition], citation: str = "") -> str:
    """`citation` follows each run of them."""
    # Under headings of its own the source keeps its order: Myth, Fact, Myth, Fact.
    runs = [(place, list(run)) for place, run in groupby(additions, _place)]
    present = {heading_key(section.heading.text) for section in read_sections(text)}
    marks, subsections = "###" if present & set(map(heading_key, _MAIN)) else "##", []
    for (headings, own), run in sorted(runs, key=lambda run: run[0][0] == _OBJECTIONS):
        blocks = "\n\n".join(_blocks(run)) + "\n"
        if own and not _section(text, (own,)):
            subsections.append(f"{marks} {own}\n\n{blocks}")
        else:
            text = _appended(text, (own,) if own else headings, blocks, citation)
    if subsections:
        cited = (f"{each}\n{citation}\n" if citation else each for each in subsections)
        text = _appended(text, _main(additions[0]), "\n".join(cited))
    return text


def _blocks(run: Sequence[Addition]) -> Iterator[str]:
    """A passage is a block. Claims are gathered into paragraphs, or into a list."""
    for kind, group in groupby(run, lambda each: "passage" if each.passage else each.kind):
        texts, step = [each.markdown for each in group], _CLAIMS_PER_PARAGRAPH
        if kind == "passage":
            yield from texts
        elif kind in ("fact", "definition"):
            yield from (" ".join(texts[at : at + step]) for at in range(0, len(texts), step))
        else:
            yield "\n".join(f"- {each}" for each in texts)


def _main(addition: Addition) -> tuple[str, ...]:
    return ("Overview", *_MAIN) if addition.page.is_entity else _MAIN


def _place(addition: Addition) -> tuple[tuple[str, ...], str]:
    """The sections that would suit it, the best first, and its own heading."""
    if addition.kind in ("counterargument", "gap"):
        return _OBJECTIONS, ""
    if own := quoted(addition.heading):
        is_reserved = heading_key(own) in _CLOSING or contradiction_sections(
            read_sections(f"## {own}")
        )
        return (), f"The source's {own}" if is_reserved else own
    is_property = addition.kind == "property" and not addition.page.is_entity
    return _PROPERTIES if is_property else _main(addition), ""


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


def _appended(text: str, headings: Sequence[str], block: str, citation: str = "") -> str:
    """At the end of the first of these sections that the page has, else in a new one."""
    sections, before = read_sections(text), read_passages(text)
    named = {heading_key(s.heading.text): s for s in sections[::-1] if s.heading.level == 2}
    section = _section(text, headings)
    if section:
        end = section.end if block.startswith("###") else _own_end(section, sections)
    else:
        later = _CLOSING | set(map(heading_key, _OBJECTIONS))
        is_opening = headings[0] in _MAIN and not block.startswith("## ")
        closing = [s.heading.start for key, s in named.items() if key in later or is_opening]
        end = len(text) if headings == _LINKS else min(closing, default=len(text))
    offset = after_last_text(text, end)
    last = next((passage for passage in reversed(before) if passage.start < offset), None)
    joins_list = section and last and last.kind == "item" and last.start > section.body_start
    joins_list = joins_list and [p.kind for p in read_passages(block)[:1]] == ["item"]
    if citation:
        # Between two lists it keeps the new one from falling under the old one's lead-in.
        block = f"{citation}\n\n{block}" if joins_list else f"{block}\n{citation}\n"
    is_plain = all(s.heading.level == 1 for s in sections) and "**TLDR:**" not in text
    if (
        not section
        and not block.startswith("## ")
        and (not is_plain or headings in (_OBJECTIONS, _LINKS))
    ):
        block = f"## {headings[0]}\n\n{block}"
    edited = insert_block(text, offset, block, spaced=not (joins_list and headings == _LINKS))
    if len(read_passages(edited)) < len(before) + len(read_passages("\n" + block)):
        raise unclosed_region()
    return edited


def _section(text: str, headings: Sequence[str]) -> Section | None:
    """The first of these that the page has, but not below a heading that would change its sense."""
    note = Note("", text)
    paths = HeadingPaths(note)
    free = [s for s in note.sections if not own_headings(paths.at(s.heading.start)[:-1])]
    free.sort(key=lambda section: section.heading.level != 2)
    named = {heading_key(section.heading.text): section for section in free[::-1]}
    return next((named[key] for key in map(heading_key, headings) if key in named), None)


def _own_end(section: Section, sections: list[Section]) -> int:
    inner = (s.heading.start for s in sections if s.heading.start >= section.body_start)
    return min(next(inner, section.end), section.end)
