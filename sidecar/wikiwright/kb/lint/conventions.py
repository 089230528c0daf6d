"""Which rules a wiki has taken on. Rules about files and keys that it never had stay off."""

from collections import Counter
from collections.abc import Iterator

from wikiwright.kb.lint.context import SUMMARIES, USUAL_PAGES, LintedWiki
from wikiwright.wiki.page import (
    MIRROR,
    REQUIRED_KEYS,
    Page,
    folder_type,
)
from wikiwright.wiki.pages import CONFIDENCES, DEMOTED_FLAG

DATE_KEYS = ("created", "updated")

LISTED = "listed in the index"
FITS_FOLDER = "has its folder's type"
RATED = "has one of the three confidences"
TAGGED = "has a tag"
DATED = "writes dates as YYYY-MM-DD"
CITES_FILES = "names files as its sources"
_USUAL = frozenset((LISTED, FITS_FOLDER, RATED, TAGGED, DATED, CITES_FILES, DEMOTED_FLAG))
_ENOUGH_TO_TELL = 3


def conventions_for(wiki: LintedWiki, path: str) -> frozenset[str]:
    """The keys that the page must have, and the habits above that it must keep."""
    group = wiki.group_of(path)
    if not wiki.has_full_format:
        return _observe(wiki, group)
    if group in (USUAL_PAGES, SUMMARIES):
        return _observe(wiki, group, is_strict=True)
    return _observe(wiki, group) | {LISTED}


def _observe(wiki: LintedWiki, group: str, *, is_strict: bool = False) -> frozenset[str]:
    sample = wiki.sample(group)

    def count() -> frozenset[str]:
        pages = [page for page in map(wiki.page, sample) if page.text and not page.fault]
        seen = Counter(habit for page in pages for habit in set(_habits(wiki, page)))
        if is_strict:
            keys = (*REQUIRED_KEYS, MIRROR)
            return _USUAL | {key for key in keys if seen[key] or len(pages) < _ENOUGH_TO_TELL}
        common = {habit for habit, times in seen.items() if times * 3 >= len(pages) * 2}
        return frozenset(common | ({LISTED} if seen[LISTED] * 2 >= len(pages) > 0 else set()))

    return wiki.keep(("habits", group, is_strict), [*sample, wiki.layout.index], count)


def _habits(wiki: LintedWiki, page: Page) -> Iterator[str]:
    yield from (key for key in (*REQUIRED_KEYS, MIRROR, DEMOTED_FLAG) if key in page.properties)
    kind, dates = folder_type(wiki.layout, page.path), set(DATE_KEYS) & page.properties.keys()
    habits = {
        LISTED: wiki.is_linked_from(wiki.layout.index_of(page.path), page.path),
        FITS_FOLDER: kind and page.word("type") == kind,
        RATED: page.word("confidence") in CONFIDENCES,
        TAGGED: page.strings("tags"),
        DATED: dates and all(map(page.date, dates)),
        CITES_FILES: any(wiki.locate(name, page.path) for name in page.strings("sources")),
    }
    yield from (habit for habit, holds in habits.items() if holds)
