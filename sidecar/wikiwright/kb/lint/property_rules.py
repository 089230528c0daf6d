"""The rules about a page's own properties."""

from collections.abc import Iterator
from datetime import date

from wikiwright.kb.lint import conventions
from wikiwright.kb.lint.context import LintedWiki
from wikiwright.vault.findings import Finding
from wikiwright.wiki.page import REQUIRED_KEYS, Page, folder_type
from wikiwright.wiki.pages import CONFIDENCES
from wikiwright.wiki.raw import has_text, way_to_fill

STALE_DAYS = 180


def check_keys(wiki: LintedWiki, page: Page, kept: frozenset[str]) -> Iterator[Finding]:
    present = page.properties
    missing = [key for key in REQUIRED_KEYS if key in kept and key not in present]
    for key in missing:
        yield page.finding("kb-missing-key", "", f"The property `{key}` is missing. Add it.", key)
    if "title" in kept and "title" in present and not page.word("title"):
        yield page.finding("kb-missing-key", "title", "The property `title` is empty.", "title")
    kind = folder_type(wiki.layout, page.path)
    if conventions.FITS_FOLDER in kept and "type" in present and page.word("type") != kind:
        message = f'This folder holds the type "{kind}". Change the type, or move the page.'
        yield page.finding("kb-wrong-type", "type", message, page.word("type"))
    confidence = page.word("confidence")
    if conventions.RATED in kept and "confidence" in present and confidence not in CONFIDENCES:
        message = f'The confidence "{confidence}" is unknown. Use high, medium or low.'
        yield page.finding("kb-bad-confidence", "confidence", message, confidence)
    if conventions.TAGGED in kept and "tags" in present and not page.word("tags"):
        yield page.finding("kb-no-tags", "tags", "The page has no tags. Give it at least one.")


def check_dates(wiki: LintedWiki, page: Page, kept: frozenset[str]) -> Iterator[Finding]:
    dates = {key: page.date(key) for key in conventions.DATE_KEYS if key in page.properties}
    for key, day in dates.items():
        if day is None and conventions.DATED in kept:
            yield page.finding("kb-bad-date", key, f"`{key}` is no date. Write it as YYYY-MM-DD.")
    created, updated = dates.get("created"), dates.get("updated")
    if created and updated and updated < created:
        message = "`updated` is earlier than `created`. Correct one of them."
        yield page.finding("kb-bad-date", "updated", message)
    if updated and (age := (date.today() - updated).days) > STALE_DAYS:
        message = f"Last updated {age:,} days ago. See whether it still holds."
        yield page.finding("kb-stale", "updated", message, severity="information")


def check_sources(wiki: LintedWiki, page: Page, kept: frozenset[str]) -> Iterator[Finding]:
    """A web address is never checked, nor a citation in words where the wiki has those."""
    for written in dict.fromkeys(page.strings("sources")):
        if wiki.locate(written, page.path) or "://" in written:
            continue
        is_path = written.lower().endswith(".md") and conventions.CITES_FILES in kept
        if is_path or wiki.layout.is_raw(wiki.layout.outer(wiki.layout.inner(written))):
            message = f"The source {written} does not exist. Restore it, or correct the path."
            yield page.finding("kb-missing-source", "sources", message, written)


def check_pending(raw: Page) -> Iterator[Finding]:
    if raw.is_pending():
        message = "This source is not in the wiki yet. Run wikiwright kb ingest."
        if raw.strings("unread") and not has_text(raw.text):
            message = f"This source could not be read. {way_to_fill(raw.path)}"
        yield raw.finding("kb-pending", "status", message, severity="information")
