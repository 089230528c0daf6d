"""New concept, entity, comparison and summary pages."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from wikiwright.markdown.frontmatter_edit import new_frontmatter, yaml_scalar
from wikiwright.markdown.link_edit import wikilink
from wikiwright.markdown.literal import inline_text, one_line
from wikiwright.text.names import slug_of
from wikiwright.vault.layout import PAGE_FOLDERS, Layout
from wikiwright.vault.paths import why_unusable
from wikiwright.wiki.pages import today

PageType = Literal["concept", "entity", "comparison", "source-summary"]

SECTIONS: dict[PageType, tuple[str, ...]] = {
    "concept": ("Description", "Key Properties", "Counterarguments / Gaps", "See Also"),
    "entity": ("Overview", "Key Contributions / Products", "Connections", "See Also"),
    "comparison": ("Comparison", "When to Choose {0}", "When to Choose {1}", "See Also"),
    "source-summary": ("Key Takeaways", "Extracted Concepts", "Extracted Entities", "See Also"),
}


class NewPage(NamedTuple):
    type: PageType
    title: str
    tldr: str
    sections: Mapping[str, str]
    """Markdown under each heading of SECTIONS."""
    tags: Sequence[str] = ()
    confidence: str = "medium"
    sources: Sequence[str] = ()
    """Raw files, as the knowledge base writes them: `raw/articles/….md`."""
    related: Sequence[str] = ()
    """The names of pages, without brackets."""
    sides: tuple[str, str] = ("A", "B")
    """What a comparison compares."""
    is_tldr_safe: bool = False
    """The TLDR is Markdown that was made safe already, and keeps its exponents and math."""


def page_text(layout: Layout, page: NewPage, *, mirrored: bool = True, blanks: bool = True) -> str:
    """`mirrored` is false for a wiki that keeps no `source_summaries`.

    With `blanks`, a section or a TLDR that has no text is written too, to be filled in.
    """
    is_summary = page.type == "source-summary"
    title = " ".join(page.title.split())
    if is_summary and not title.endswith(" -- Summary"):
        title += " -- Summary"
    sources = list(dict.fromkeys(page.sources))
    lists = {"sources": sources}
    if mirrored and not is_summary:
        lists["source_summaries"] = [layout.inner(layout.summary_of(raw)) for raw in sources]
    lists["related"] = list(map(wikilink, dict.fromkeys(page.related)))
    tags = ", ".join(yaml_scalar(tag) for tag in dict.fromkeys(page.tags))
    quoted_title = yaml_scalar(title, '"')
    text = f"---\ntitle: {quoted_title}\ntype: {page.type}\ntags: [{tags}]\n"
    text += f"created: {today()}\nupdated: {today()}\nconfidence: {yaml_scalar(page.confidence)}\n"
    text += new_frontmatter(lists).removeprefix("---\n")
    text += f"\n# {inline_text(title)}\n"
    if page.tldr or blanks:
        tldr = one_line(page.tldr) if page.is_tldr_safe else inline_text(page.tldr)
        text += f"\n**TLDR:** {tldr}".rstrip() + "\n"
    sides = [inline_text(side) for side in page.sides]
    for heading in SECTIONS[page.type]:
        body = page.sections.get(heading) or page.sections.get(heading.format(*page.sides), "")
        if body.strip() or blanks:
            text += f"\n## {heading.format(*sides)}\n\n{body.strip()}".rstrip() + "\n"
    return text


def page_path(layout: Layout, page_type: str, title: str) -> str:
    """Where a content page belongs. A summary is at `layout.summary_of(raw)`."""
    return f"{layout.wiki}/{PAGE_FOLDERS[page_type]}/{page_slug(title)}.md".removeprefix("/")


def page_slug(title: str) -> str:
    """A slug that is a usable file name."""
    slug = slug_of(title)
    return f"{slug}-page".lstrip("-") if why_unusable(slug) else slug
