"""Reads a date as people write it."""

import re

from wikiwright.text.numbers import MONTHS, RANK_WORDS
from wikiwright.text.values import CLOCK, DATE, DAYS_IN_MONTH, DAYS_IN_YEAR, Value

_MONTH = "|".join(sorted((name.title() for name in MONTHS), key=len, reverse=True))
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,? (?:of )?(?P<year>\d{4})\b)?"
_CALENDAR = [
    re.compile(
        r"(?P<year>[12]\d{3})[-/](?P<month>[01]\d)(?:[-/](?P<day>[0-3]\d)(?:T[\d:]+Z?)?)?\b"
    ),
    re.compile(rf"{_DAY}\.? (?:of )?(?P<month>{_MONTH})\b{_YEAR}"),
    re.compile(rf"(?P<month>{_MONTH})\b(?:\.? {_DAY})?{_YEAR}"),
    re.compile(r"(?P<day>[0-3]?\d)\.(?P<month>[01]?\d)\.(?P<year>[12]\d{3})\b"),
]
_SLASHED = re.compile(r"\d\d?/\d\d?/([12]\d{3})\b")
_CENTURY = re.compile(
    rf"(?:(\d\d?)(?:st|nd|rd|th)|({'|'.join(RANK_WORDS)}))[- ]century\b( BCE?\b)?", re.IGNORECASE
)
_ERA = re.compile(r"(\d{1,4}) ?(BCE?|AD|CE)\b")
_YEARS = re.compile(
    r"(1\d{3}|20\d\d)(?:(['’]?s)|(?: ?[-–—]{1,2} ?| to )(\d{4})|[-–/](\d\d))?(?![\w%]|[.,]\d)"
)
_CLOCK = re.compile(
    r"([012]?\d)(?::([0-5]\d))? ?([ap])\.?m\b|([012]?\d):([0-5]\d)\b", re.IGNORECASE
)


def read_date(text: str, start: int) -> tuple[Value, int] | None:
    """The date or time of day that starts here, and where it ends. Not a year by itself."""
    for pattern in _CALENDAR:
        if (found := pattern.match(text, start)) and (date := _calendar_date(found)):
            return date, found.end()
    if found := _SLASHED.match(text, start):
        # Which number is the month depends on who wrote it.
        return years(int(found[1]), int(found[1])), found.end()
    if found := _CENTURY.match(text, start):
        end = 100 * int(found[1] or RANK_WORDS[found[2].lower()])
        return years(-end, 100 - end) if found[3] else years(end - 100, end), found.end()
    if found := _ERA.match(text, start):
        year = int(found[1]) * (-1 if found[2].startswith("B") else 1)
        return years(year, year), found.end()
    if found := _CLOCK.match(text, start):
        hour = int(found[4] or int(found[1]) % 12 + 12 * (found[3].lower() == "p"))
        minutes = 60 * hour + int(found[2] or found[5] or 0)
        return Value(CLOCK, minutes, minutes), found.end()
    return None


def read_year(text: str, start: int) -> tuple[Value, int] | None:
    """A year, a decade or a span of years. The caller decides whether it is a count instead."""
    found = _YEARS.match(text, start)
    if not found:
        return None
    first = last = int(found[1])
    if found[2]:
        last += 9 if first % 100 else 99
    elif found[3] or found[4]:
        last = max(first, int(found[3] or found[1][:2] + found[4]))
        return years(first, last)._replace(bound="range"), found.end()
    return years(first, last), found.end()


def years(first: int, last: int) -> Value:
    return Value(DATE, first * DAYS_IN_YEAR, (last + 1) * DAYS_IN_YEAR - 1)


def _calendar_date(found: re.Match[str]) -> Value | None:
    month = MONTHS.get(found["month"].lower()) or int(found["month"])
    day, year = int(found["day"] or 0), int(found["year"] or 0)
    if not (1 <= month <= 12 and day <= DAYS_IN_MONTH):
        return None
    # Alone, May and April are as often a verb and a person.
    if not (day or year or found.string.endswith(("in ", "In ", "every "), 0, found.start())):
        return None
    low = year * DAYS_IN_YEAR + (month - 1) * DAYS_IN_MONTH + max(day - 1, 0)
    return Value(DATE, low, low if day else low + DAYS_IN_MONTH - 1, has_year=bool(year))
