"""The records of an ingest: the summary, the indexes, the log and the raw status."""

from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.errors import RefusedError
from wikiwright.kb.ingest.request import IngestReport
from wikiwright.markdown.frontmatter_edit import set_property
from wikiwright.markdown.link_edit import wikilink
from wikiwright.markdown.literal import quoted
from wikiwright.markdown.prose import plain_text
from wikiwright.vault.layout import Layout
from wikiwright.vault.plan import Draft
from wikiwright.vault.transaction import StalePlanError
from wikiwright.wiki.index import note_activity
from wikiwright.wiki.log import add_log_entry
from wikiwright.wiki.pages import properties_of, today
from wikiwright.wiki.raw import RawSource, raw_paths, way_to_fill
from wikiwright.wiki.source_index import (
    NEW_SOURCE_INDEX,
    NewSourceLine,
    with_source_line,
    write_source_index,
)
from wikiwright.wiki.templates import NewPage, page_text

_LINE_CHARACTERS = 300


def require_text(source: RawSource) -> None:
    if source.unread:
        message = f"{source.unread} {source.path} stays {source.status}, and the wiki is unchanged."
        raise RefusedError("unread", f"{message} {way_to_fill(source.path)}")


class SummaryLink(NamedTuple):
    name: str
    is_entity: bool
    remark: str = ""


def unlinked(title: str) -> str:
    """A title is the source's text too: its brackets must make no link."""
    return title.replace("[", "(").replace("]", ")")


def summary_text(
    layout: Layout,
    source: RawSource,
    tldr: str,
    rest: str,
    pages: list[SummaryLink],
    tags: Sequence[str],
) -> str:
    sections = {"Key Takeaways": rest, "Extracted Concepts": "", "Extracted Entities": ""}
    for page in pages:
        heading = "Extracted Entities" if page.is_entity else "Extracted Concepts"
        sections[heading] += f"- {wikilink(page.name)}{page.remark}\n"
    new = NewPage("source-summary", unlinked(source.title), tldr, sections, tags, is_tldr_safe=True)
    new = new._replace(sources=[layout.inner(source.path)], related=[page.name for page in pages])
    return page_text(layout, new, blanks=False)


def list_source(
    draft: Draft, layout: Layout, source: RawSource, lead: str, tags: Sequence[str]
) -> None:
    lead = plain_text(lead)
    lead = lead if 0 < len(lead) <= _LINE_CHARACTERS else source.title
    summary = layout.inner(layout.summary_of(source.path))
    path = layout.source_index
    text = draft.read(path) if draft.exists(path) else NEW_SOURCE_INDEX
    text = with_source_line(text, NewSourceLine(summary, "medium", today(), tags, quoted(lead)))
    write_source_index(draft, layout, text, raw_paths(draft.vault))


def record_ingest(draft: Draft, layout: Layout, source: RawSource, report: IngestReport) -> None:
    def listed(paths: Sequence[str]) -> str:
        return ", ".join(map(layout.inner, dict.fromkeys(paths))) or "none"

    title = f'"{quoted(source.title)}"'
    counts = f"{len(report.created)} created, {len(report.updated)} updated"
    # No title: the index is read without the permission that sources need.
    note_activity(draft, layout, f"Ingested a source (pages: {counts})")
    fields = {
        "Source": layout.inner(source.path),
        "Read by": quoted(report.reader),
        "Pages created": listed(report.created),
        "Pages updated": listed(report.updated),
        "Contradictions flagged": listed([flagged.page for flagged in report.contradictions]),
    }
    add_log_entry(draft, layout, "ingest", title, fields)
    if draft.read(source.path) != source.text:
        raise StalePlanError([source.path])
    with properties_of(source.path):
        draft.write(source.path, set_property(source.text, "status", "ingested"))
