"""Which rules a wiki has taken on. Rules about files and keys that it never had stay off."""

from collections import Counter
from collections.abc import Iterator

from wikiwright.kb.lint.survey import SUMMARIES, USUAL_PAGES, Survey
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


def is_standard(survey: Survey) -> bool:
    """Whether the wiki keeps a provenance layer as Wikiwright does, and so all of its format."""
    if survey.layout.source_index in survey.files:
        return True
    sample, facts = survey.sample(USUAL_PAGES), survey.vault.index.facts
    return sum([MIRROR in facts(path).keys for path in sample]) * 2 > len(sample)


def conventions_for(survey: Survey, path: str) -> frozenset[str]:
    """The keys that the page must have, and the habits above that it must keep."""
    group = survey.group_of(path)
    if not is_standard(survey):
        return _observe(survey, group)
    if group in (USUAL_PAGES, SUMMARIES):
        return _observe(survey, group, is_strict=True)
    return _observe(survey, group) | {LISTED}


def _observe(survey: Survey, group: str, *, is_strict: bool = False) -> frozenset[str]:
    sample = survey.sample(group)

    def count() -> frozenset[str]:
        pages = [page for page in map(survey.page, sample) if page.text and not page.fault]
        seen = Counter(habit for page in pages for habit in set(_habits(survey, page)))
        if is_strict:
            keys = (*REQUIRED_KEYS, MIRROR)
            return _USUAL | {key for key in keys if seen[key] or len(pages) < _ENOUGH_TO_TELL}
        common = {habit for habit, times in seen.items() if times * 3 >= len(pages) * 2}
        return frozenset(common | ({LISTED} if seen[LISTED] * 2 >= len(pages) > 0 else set()))

    return survey.keep(("habits", group, is_strict), [*sample, survey.layout.index], count)


def _habits(survey: Survey, page: Page) -> Iterator[str]:
    yield from (key for key in (*REQUIRED_KEYS, MIRROR, DEMOTED_FLAG) if key in page.properties)
    kind, dates = folder_type(survey.layout, page.path), set(DATE_KEYS) & page.properties.keys()
    habits = {
        LISTED: survey.is_linked_from(survey.layout.index, page.path),
        FITS_FOLDER: kind and page.word("type") == kind,
        RATED: page.word("confidence") in CONFIDENCES,
        TAGGED: page.strings("tags"),
        DATED: dates and all(map(page.date, dates)),
        CITES_FILES: any(survey.locate(name, page.path) for name in page.strings("sources")),
    }
    yield from (habit for habit, holds in habits.items() if holds)
