"""Judges titles by their form, so that the rules hold in any language, and finds better ones."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wikiwright.clew.findings import ClewError, ClewFindings
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.package import TITLE_LENGTH
from wikiwright.markdown.prose import plain_text
from wikiwright.text.names import fold
from wikiwright.vault.paths import folder_of, name_of

_DATE = r"\d{4}[-._年]\d\d?[-._月]\d\d?日?|\d\d?[-.]\d\d?[-.]\d{4}"
DATED = re.compile(rf"(?:{_DATE}|\d{{4}}-[WQ]?\d\d?|\d{{8,}})(?:[-T_., ]+\d+)*+\Z")
_NOISE = re.compile(
    rf"""\A(?: (?:{_DATE}|\d{{8,}}|0\d[\d.]*+)[-–—_.)\ ]++
             | \d{{1,3}}(?:\.\d++)*+(?:\ [-–—]\ |[.)]\ |_) | [_@!+~]++ )
      | [-_\ ][0-9a-f]{{32}}\Z | \ \(\d\d?\)\Z | \.sync-conflict-[\w-]++\Z""",
    re.VERBOSE,
)
_SLUG = re.compile(r"[^\W_]++(?:_[^\W_]++)++|[^\W_]++(?:[-_][^\W_]++){2,}+")
_COUNTED = re.compile(r"(.*\S) \d{1,4}")
_USABLE = re.compile(r"[^\W_]")
# What Obsidian calls a new note. In other languages a series `X`, `X 1`, `X 2` gives it away.
_UNTITLED = (
    *("untitled", "new note", "unbenannt", "sans titre", "sin título", "sem título"),
    *("senza nome", "без названия", "без назви", "未命名", "無題のファイル", "무제"),
)


class PoorTitle(NamedTuple):
    fault: Literal["vague", "dated", "noisy"]
    better: str
    """Empty where the note itself suggests nothing."""


def is_usable(title: str) -> bool:
    """It has a letter, a digit or a symbol such as an emoji."""
    return bool(_USABLE.search(title)) or any(
        unicodedata.category(char) in ("So", "Sm") and char > "\x7f" for char in title
    )


def judge_titles(notes: Sequence[TopicNote]) -> dict[TopicNote, PoorTitle]:
    """The notes whose titles are poor."""
    titles = {note.title for note in notes}
    series = {t[:-2] for t in titles if t.endswith(" 1") and {t[:-2], t[:-1] + "2"} <= titles}
    judged = {}
    for note in notes:
        title = note.title
        if note.origin or note.heading or note.is_renamed:
            continue
        counted = _COUNTED.fullmatch(title) if title[-1:].isdigit() else None
        base = counted[1] if counted else title
        if base in series or base.lower() in _UNTITLED:
            judged[note] = PoorTitle("vague", stated_title(note))
        elif title[:1].isdigit() and DATED.match(title):
            judged[note] = PoorTitle("dated", stated_title(note))
        elif (cleaned := _cleaned(title)) != title:
            is_slug = _SLUG.fullmatch(title)
            judged[note] = PoorTitle("noisy", (is_slug and stated_title(note)) or cleaned)
    return judged


def _cleaned(title: str) -> str:
    cleaned = _NOISE.sub("", title).strip()
    if _SLUG.fullmatch(cleaned) and ("_" in cleaned or cleaned.islower()):
        cleaned = cleaned.replace("_", " ").replace("-", " ")
        cleaned = cleaned[0].upper() + cleaned[1:]
    if len(cleaned) > TITLE_LENGTH:
        cleaned = cleaned[: TITLE_LENGTH - 1].rstrip() + "…"
    return cleaned if is_usable(cleaned) else title


def stated_title(note: TopicNote) -> str:
    """What the note calls itself: its `title`, its opening heading, or its first alias."""
    facts = note.content.facts
    opening = [heading.text for heading in facts.headings[:1] if heading.level == 1]
    for written in (facts.title, *opening, *facts.aliases[:1]):
        title = written and plain_text(written[:1000])[:TITLE_LENGTH]
        if title != note.title and is_usable(title) and title.lower() not in _UNTITLED:
            return title
    return ""


def make_titles_usable(notes: Sequence[TopicNote], findings: ClewFindings) -> None:
    """The only changes made unasked: a title that is empty, or the same as another."""
    for note in notes:
        if is_usable(note.title):
            continue
        if title := "Missing note" if note.is_placeholder else stated_title(note):
            _retitle(note, title, findings)
        else:
            message = (
                f'"{note.title}" is no usable title. Give the note a heading or a `title`,'
                " or rename or exclude it for this export."
            )
            findings.errors.append(ClewError("unusable-title", message, note.path, note.line))
    groups: dict[str, list[TopicNote]] = {}
    for note in notes:
        groups.setdefault(fold(note.title), []).append(note)
    taken = Counter(groups.keys())
    for group in groups.values():
        if len(group) > 1:
            _tell_apart([note for note in group if not note.origin], taken, findings)


def _tell_apart(notes: list[TopicNote], taken: Counter[str], findings: ClewFindings) -> None:
    places = [_place_of(note) for note in notes]
    if len({name_of(place) for place in places}) == len(set(places)):
        places = [name_of(place) for place in places]
    is_kept = False
    for note, place in zip(notes, places, strict=True):
        if not place and not is_kept:
            is_kept = True
            continue
        title = wanted = f"{note.title} ({place})" if place else note.title
        while taken[fold(title)]:
            taken[fold(wanted)] += 1
            title = f"{wanted} {taken[fold(wanted)]}"
        taken[fold(title)] += 1
        _retitle(note, title, findings)


def _place_of(note: TopicNote) -> str:
    if note.is_placeholder:
        return folder_of(note.path) or "missing"
    return note.path[:-3] if note.heading else folder_of(note.path)


def _retitle(note: TopicNote, title: str, findings: ClewFindings) -> None:
    findings.warn("title-changed", note.path, note.line, title)
    note.title = title
