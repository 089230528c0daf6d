"""Repairs to the two indexes. Each reads the draft as it is now, so that many can follow on."""

import re

from wikiwright.errors import RefusedError
from wikiwright.kb.lint.index_rules import check_index, check_source_index
from wikiwright.kb.lint.survey import Survey
from wikiwright.markdown.lines import line_start, next_line, split_lines
from wikiwright.markdown.literal import inline_text, without_links
from wikiwright.markdown.prose import plain_text, read_passages, sentence_spans
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.vault.link_paths import fits_wikilink
from wikiwright.vault.paths import stem_of
from wikiwright.vault.plan import Draft
from wikiwright.wiki.index import NEW_INDEX, Listing, list_pages
from wikiwright.wiki.page import Page, folder_type
from wikiwright.wiki.pages import CONFIDENCES, DEMOTED_FLAG, page_key, today
from wikiwright.wiki.raw import clean_tags
from wikiwright.wiki.source_index import (
    NEW_SOURCE_INDEX,
    NewSourceLine,
    mark_demoted,
    source_counts,
    source_lines,
    with_source_counts,
    with_source_line,
)

_TLDR = re.compile(r"[*_]*TL;?DR[*_]*:[*_]*\s*", re.IGNORECASE)
_GIST_LENGTH = 240
_WATCH = "## Orphan Watch"


def gist_of(page: Page) -> str:
    """The TLDR, else the first sentence, else the title, as plain text."""
    spans = [(p.start, p.end) for p in read_passages(page.text) if p.kind == "paragraph"]
    led = ((found.end(), end) for start, end in spans if (found := _TLDR.match(page.text, start)))
    first = (next(sentence_spans(page.text, *span), span) for span in spans)
    start, end = next(led, None) or next(first, (0, 0))
    gist = " ".join(plain_text(page.text[start:end]).split()) or title_of(page)
    is_short = len(gist) <= _GIST_LENGTH
    return without_links(gist if is_short else gist[:_GIST_LENGTH].rsplit(" ", 1)[0] + "…")


def title_of(page: Page) -> str:
    return " ".join(page.strings("title")) or stem_of(page.path)


def make_index(draft: Draft, survey: Survey) -> None:
    pages = [path for path in survey.pages() if survey.is_readable(path) and can_be_listed(path)]
    draft.write(survey.layout.index, NEW_INDEX)
    add_pages(draft, survey, *pages)


def make_source_index(draft: Draft, survey: Survey) -> None:
    pages = [
        Page(path, draft.read(path)) for path in filter(survey.is_readable, survey.summaries())
    ]
    pages.sort(key=lambda page: (_created(page), page.path), reverse=True)
    lines = "".join(
        split_lines(_with_summary("", survey, page).rstrip())[-1] + "\n" for page in pages
    )
    text = NEW_SOURCE_INDEX.replace(_WATCH, f"{lines}\n{_WATCH}") if lines else NEW_SOURCE_INDEX
    _write_source_index(draft, survey, text)


def add_pages(draft: Draft, survey: Survey, *paths: str) -> None:
    for path in paths:
        if not can_be_listed(path):
            message = f"No link can lead to {path}, because of a sign in its name. Rename it."
            raise RefusedError("bad-name", message)
    list_pages(draft, survey.layout, [_listing(survey, Page(p, draft.read(p))) for p in paths])


def can_be_listed(path: str) -> bool:
    return fits_wikilink(stem_of(path))


def _listing(survey: Survey, page: Page) -> Listing:
    kind = folder_type(survey.layout, page.path) or "".join(clean_tags([page.word("type")]))
    tags = clean_tags(page.strings("tags"))
    return Listing(page.path, title_of(page), kind, _confidence(page), gist_of(page), tags)


def _created(page: Page) -> str:
    return str(page.date("created") or today())


def add_summary(draft: Draft, survey: Survey, path: str) -> None:
    if draft.exists(index := survey.layout.source_index):
        text = _with_summary(draft.read(index), survey, Page(path, draft.read(path)))
        _write_source_index(draft, survey, text)


def _with_summary(text: str, survey: Survey, page: Page) -> str:
    inner, created = survey.layout.inner(page.path), _created(page)
    tags, line = clean_tags(page.strings("tags")), inline_text(gist_of(page))
    text = with_source_line(
        text, NewSourceLine(inner, _confidence(page) or "low", created, tags, line)
    )
    return mark_demoted(text, inner)[0] if page.flag(DEMOTED_FLAG) else text


def _confidence(page: Page) -> str:
    return page.word("confidence") if page.word("confidence") in CONFIDENCES else ""


def set_marker(draft: Draft, survey: Survey, summary: str, *, is_demoted: bool) -> None:
    if not draft.exists(survey.layout.source_index):
        return
    text = before = draft.read(survey.layout.source_index)
    lines = [x for x in source_lines(text) if page_key(x.path) == page_key(summary)]
    if not is_demoted:
        text = apply_splices(text, [Splice(*line.marker, "") for line in lines if line.marker])
    elif lines and not lines[0].marker:
        text = mark_demoted(text, lines[0].path)[0]
    if text != before:
        _write_source_index(draft, survey, text)


def remove_entry(draft: Draft, survey: Survey, index: str, target: str) -> None:
    text, is_of_pages = draft.read(index), index == survey.layout.index
    found = (check_index if is_of_pages else check_source_index)(survey, text)
    cuts = [
        Splice(line_start(text, finding.start), next_line(text, finding.end), "")
        for finding in found
        if finding.code == "kb-dangling-entry" and finding.target == target
    ]
    edited = apply_splices(text, cuts)
    draft.write(index, edited if text.endswith(("\n", "\r")) else edited.rstrip("\r\n"))
    recount(draft, survey, index)


def recount(draft: Draft, survey: Survey, index: str) -> None:
    text = draft.read(index)
    if index == survey.layout.source_index:
        _write_source_index(draft, survey, text)
        return
    wrong = (finding for finding in check_index(survey, text) if finding.code == "kb-count")
    splices = [Splice(each.start, each.end, each.suggestion or "") for each in wrong]
    draft.write(index, apply_splices(text, splices))


def _write_source_index(draft: Draft, survey: Survey, text: str) -> None:
    counts = source_counts(text, survey.layout, survey.raws())
    draft.write(survey.layout.source_index, with_source_counts(text, counts))
