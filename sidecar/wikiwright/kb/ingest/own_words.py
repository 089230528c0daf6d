"""Ends an ingest whose pages an author wrote: citations, the summary and the records."""

from collections.abc import Mapping

from wikiwright.errors import RefusedError
from wikiwright.kb.ingest.bookkeeping import (
    SummaryLink,
    list_source,
    record_ingest,
    require_text,
    summary_text,
)
from wikiwright.kb.ingest.page_edit import with_source
from wikiwright.kb.ingest.request import IngestReport
from wikiwright.markdown.frontmatter_edit import set_list
from wikiwright.vault.paths import stem_of
from wikiwright.vault.plan import Draft
from wikiwright.wiki.page import Page, folder_type
from wikiwright.wiki.pages import properties_of
from wikiwright.wiki.raw import RawSource, clean_tags, find_raw, read_raw
from wikiwright.wiki.wiki import Wiki, spread


def finish_ingest(
    wiki: Wiki, draft: Draft, name: str, olds: Mapping[str, str], summary: str
) -> tuple[str, str]:
    """`olds` has the former texts of the drafted pages. Returns a title and the summary's path."""
    layout, path = wiki.layout, find_raw(wiki.vault, name)
    source, summary_path = read_raw(path, draft.read(path)), layout.summary_of(path)
    require_text(source)
    if source.status == "ingested":
        message = f"{path} is ingested already. Write the pages without naming it."
        raise RefusedError("already-ingested", message)
    if not summary.strip():
        raise RefusedError("bad-params", f"Give a summary of {path}, its main point first.")
    written = [p for p, old in olds.items() if layout.is_content(p) and draft.read(p) != old]
    drafted = (Page(p, draft.read(p)) for p in written)
    uncited = [page for page in drafted if path not in wiki.raw_sources(page)]
    by_summary = bool(uncited) and _cites_summaries(wiki)
    for page in uncited:
        with properties_of(page.path):
            draft.write(page.path, _citing(wiki, page, path, by_summary=by_summary))
    pages = [Page(p, draft.read(p)) for p in written]
    tags = source.tags or clean_tags([t for p in pages for t in p.strings("tags")])[:2]
    tags = tags or ["general"]
    draft.create(summary_path, _summary_text(wiki, source, summary, pages, tags))
    if wiki.mirrors_sources:
        lead = next((sentence.markdown for sentence in Page("", summary).sentences), "")
        list_source(draft, layout, source, lead, tags)
    created, updated = (tuple(p for p in written if bool(olds[p]) == was) for was in (False, True))
    report = IngestReport(path, source.title, "ingested", "agent", summary_path, created, updated)
    record_ingest(draft, layout, source, report)
    return f"Ingest {source.title}", summary_path


def _cites_summaries(wiki: Wiki) -> bool:
    """Whether its pages mostly name summaries under `sources`."""
    usual = wiki.readable(() if wiki.mirrors_sources else spread(wiki.pages))
    named = [
        wiki.locate(name, each.path) or "" for each in usual for name in each.strings("sources")
    ]
    return 2 * sum(map(wiki.layout.is_summary, named)) > len(named)


def _citing(wiki: Wiki, page: Page, raw: str, *, by_summary: bool) -> str:
    layout = wiki.layout
    if not by_summary:
        return with_source(page.text, layout, raw, mirrored=wiki.mirrors_sources)
    summary, sources = layout.inner(layout.summary_of(raw)), page.strings("sources")
    return page.text if summary in sources else set_list(page.text, "sources", [*sources, summary])


def _summary_text(
    wiki: Wiki, source: RawSource, summary: str, pages: list[Page], tags: list[str]
) -> str:
    """One that brings its own properties is the whole note."""
    given = Page(wiki.layout.summary_of(source.path), summary)
    given.require_properties()
    if given.body_start:
        return summary
    opening = next((p for p in given.passages[:1] if p.kind == "paragraph" and not p.start), None)
    end = opening.end if opening else 0
    layout = wiki.layout
    links = [SummaryLink(stem_of(p.path), folder_type(layout, p.path) == "entity") for p in pages]
    return summary_text(layout, source, summary[:end], summary[end:], links, tags)
