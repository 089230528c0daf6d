"""What a question is after: its subject, and whether it is about the sources themselves."""

import re
from datetime import date
from typing import NamedTuple

from wikiwright.kb.ask.dates import Period, named_period, relative_period
from wikiwright.text.languages import FUNCTION_WORDS, OTHER_FUNCTION_WORDS
from wikiwright.text.words import written_words

_READ = r"(?:read|ingest|drop|sav|clip|add|import|bookmark|learn)(?:e|ed|ped|ing|ping|t)?"
_MATERIAL = r"(?:sources?|articles?|papers?|references?|summar(?:y|ies)|readings?)"
_ABOUT_SOURCES = re.compile(
    rf"""\b(?:(?:did|have|had)\ (?:i|we)\ (?:been\ )?(?:\w+ly\ )?{_READ}
      | (?:i|we)(?:['’]ve|\ have|\ had)?\ (?:\w+ly\ )?(?:read|ingested|dropped|saved|clipped)
      | (?:which|what)\ (?:\w+\ )?(?:sources|articles|papers)\b(?!\ of\b)
      | (?:which|what)\ (?:source|article|paper)\ (?:says?|said|claim|mention|state|support|was|did
        |is|got)
      | (?:my|our|latest|newest|recent|new|original|demoted|overruled)\ {_MATERIAL}\b
        (?!\ (?:of|code))
      | (?:was|were|been|got|recently)\ (?:ingested|demoted|overruled|debunked)
      | where\ (?:did|does|do)\ .{{0,60}}?\b(?:claim|figure|fact|information|number|this|that)\b
        .{{0,60}}?\ come\ from
      | provenance\ (?:of|for) | how\ do\ (?:i|we)\ know
      | welche\ (?:quellen|artikel) | habe\ ich\ .{{0,80}}?gelesen | quelles\ sources | qué\ fuentes
      | какие\ (?:источники|статьи) | я\ (?:про)?читал)
      | 哪些(?:来源|文章|资料) | 我.{{0,8}}读[了过] | 読んだ""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKS_FOR_SOURCES = re.compile(
    r"""(?<!open[ -])(?<!data\ )(?<!energy\ )\bsources\b(?!\ of\b)
      | \b(?:the|a|its|any)\ source\ (?:for|says?|behind|summar)
      | \bsource\ of\ (?:the|this|that)\ (?:claim|figure|fact|number|statement)
      | \b(?:cite|citations|corroborat\w+|evidence\ (?:for|that|behind|supports?))\b
      | \b(?:quellen|fuentes|источник(?:и|ам|ах))\b | 出处 | 出典 | 출처""",
    re.IGNORECASE | re.VERBOSE,
)
_RECENT = re.compile(
    r"\b(?:recently|lately|latest|newest|what['’]?s new|what is new|kürzlich|недавно)\b|最近",
    re.IGNORECASE,
)
_DEMOTED = re.compile(r"\b(?:demoted|overruled|debunked)\b", re.IGNORECASE)
_SOURCE_WORDS = r"""(?<!open[ -])\b(?:sources?|cite[sd]?|citations|corroborat\w+|evidence|according
    |says?|said|search|check|include|support(?:s|ed)?|back(?:s|ed)?|quellen?|fuentes|источник\w*)\b
    |出处|出典|출처"""
_READING_WORDS = rf"""{_SOURCE_WORDS} | \b(?:{_READ}|{_MATERIAL}|provenance|recent(?:ly)?|lately
    |latest|newest|new|original|demoted|overruled|debunked|got|come|claims?|mentions?|know|list|show
    |discuss(?:es)?|covers?|ve|artikel|habe|gelesen|стать\w+|(?:про)?читал\w*)\b
    |来源|文章|资料|我|读[了过]|関する|关于|読んだ|記事|最近"""
_IDLE = OTHER_FUNCTION_WORDS.union(*FUNCTION_WORDS.values())


class Intent(NamedTuple):
    subject: str
    """The words to search for. Empty where the question names nothing but sources and dates."""
    reason: str = ""
    """Why it calls for sources, if it does."""
    lists_sources: bool = False
    period: Period | None = None
    only_demoted: bool = False


def read_intent(question: str, today: date) -> Intent:
    period = relative_period(question, today)
    if _ABOUT_SOURCES.search(question):
        period = period or named_period(question, today)
        subject = _without(_READING_WORDS, period.rest if period else question)
        reason = "it asks what was read" + (" and when" if period else ", and where it came from")
        return Intent(subject, reason, True, period, bool(_DEMOTED.search(question)))
    if _ASKS_FOR_SOURCES.search(question):
        subject = _without(_SOURCE_WORDS, period.rest if period else question)
        return Intent(subject, "it asks for sources", not subject, period)
    if period or _RECENT.search(question):
        rest = period.rest if period else question
        subject = rest if _without(_READING_WORDS, rest) else ""
        return Intent(subject, "it asks about what is recent", not subject, period)
    return Intent(question)


def _without(pattern: str, question: str) -> str:
    rest = re.sub(pattern, " ", question, flags=re.IGNORECASE | re.VERBOSE)
    has_subject = any(
        word.casefold() not in _IDLE or word[1:].isupper() for word in written_words(rest)
    )
    return rest if has_subject else ""
