"""What was decided, corrections, dismissals and verdicts, in an ordinary note that syncs."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.appending import add_block
from wikiwright.markdown.lists import list_items
from wikiwright.markdown.literal import code_span, code_spans_in
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.sections import sections_named
from wikiwright.vault.layout import LEDGER, is_ledger
from wikiwright.vault.plan import Draft
from wikiwright.vault.vault import Vault
from wikiwright.wiki.pages import today

LEDGER_VERSION = 1
BY_MODEL = "model "
"""Before the name of the chat model, where it signs a verdict. Nobody else may sign so."""
_NEW_LEDGER = f"""\
---
wikiwright-ledger: {LEDGER_VERSION}
---

# Corrections and dismissals

Wikiwright reads this note from the vault's root. Delete a line to take that decision back.

## Corrections

## Dismissals
"""
_VERSION = re.compile(r"""^wikiwright-ledger:[ \t]*["']?(\d{1,9})""", re.MULTILINE)
_SIGNS = re.compile(r"[*~^_\\]|(?<=-) ")
_ITEM = re.compile(r"(?P<kept>kept)|(?P<whole>whole statement)|\\?\[?(?P<date>\d{4}-\d\d-\d\d)|")


class Correction(NamedTuple):
    old: str
    new: str
    about: str = ""
    date: str = ""
    kept: tuple[str, ...] = ()
    """Statements of the old value that the user chose to leave."""
    is_whole: bool = False
    """`old` is a whole statement, and does not count as a part of a longer one."""
    under: str = ""
    """The headings and the column that a whole statement stood under."""


class DismissedStatement(Struct, frozen=True):
    path: str
    text: str


class StoredVerdict(NamedTuple):
    id: str
    verdict: str
    by: str
    about: str
    why: str = ""

    @property
    def is_by_model(self) -> bool:
        return self.by.startswith(BY_MODEL)


class Ledger(NamedTuple):
    corrections: list[Correction]
    """Oldest first."""
    dismissals: set[frozenset[str]]
    verdicts: dict[str, StoredVerdict]
    """The last for each id."""
    faults: tuple[str, ...] = ()
    """Why a copy of the ledger counts for nothing."""

    def is_dismissed(self, a: str, b: str) -> bool:
        """By the two statements' words, in either order, wherever they move or are repeated."""
        return bool(self.dismissals) and _pair(a, b) in self.dismissals


def statement_key(text: str) -> str:
    shown = text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
    words = plain_text(shown)
    # Signs that a reader may or may not see, so that a statement stored without them still counts.
    return _SIGNS.sub("", words).casefold().strip(" .")


def _pair(a: str, b: str) -> frozenset[str]:
    return frozenset((statement_key(a), statement_key(b)))


def ledger_files(vault: Vault) -> list[str]:
    """The note, then any copies that a sync client made of it in a conflict."""
    return sorted(filter(is_ledger, os.listdir(vault.root)), key=lambda name: (len(name), name))


def read_ledger(vault: Vault) -> Ledger:
    """Empty where there is none. One that cannot be read, or is newer, counts for nothing."""
    ledger = Ledger([], set(), {})
    for path in ledger_files(vault):
        try:
            found = parse_ledger(vault.read(path), path)
        except (UnreadableError, RefusedError) as error:
            ledger = ledger._replace(faults=(*ledger.faults, error.message))
            continue
        known = set(ledger.corrections)
        ledger.corrections.extend(c for c in found.corrections if c not in known)
        ledger.dismissals.update(found.dismissals)
        ledger.verdicts.update(found.verdicts | ledger.verdicts)
    ledger.corrections.sort(key=lambda correction: correction.date)
    return ledger


def parse_ledger(text: str, path: str = LEDGER) -> Ledger:
    version = _VERSION.search(text)
    if version and int(version[1]) > LEDGER_VERSION:
        message = f"{path} is version {version[1]}, which is newer. Upgrade Wikiwright."
        raise RefusedError("newer-ledger", message)
    corrections: list[Correction] = []
    for item, spans in _items(text, "corrections"):
        if item["kept"] and corrections and spans:
            corrections[-1] = corrections[-1]._replace(kept=(*corrections[-1].kept, spans[0]))
        elif item["whole"] and corrections:
            corrections[-1] = corrections[-1]._replace(is_whole=True, under="".join(spans[:1]))
        elif len(spans) >= 2 and spans[0]:
            about = spans[2] if len(spans) > 2 else ""
            corrections.append(Correction(spans[0], spans[1], about, item["date"] or ""))
    pairs = (spans for _, spans in _items(text, "dismissals") if len(spans) >= 2)
    verdicts = {s[0]: StoredVerdict(*s[:5]) for _, s in _items(text, "verdicts") if len(s) >= 4}
    return Ledger(corrections, {_pair(spans[0], spans[1]) for spans in pairs}, verdicts)


def _items(text: str, title: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    for section in sections_named(text, title):
        body = "\n" + text[section.body_start : section.end]
        for line in (item.first_line(body) for item in list_items(body)):
            if opening := _ITEM.match(line):
                yield opening, code_spans_in(line)


def record_corrections(draft: Draft, corrections: list[Correction]) -> None:
    if not corrections:
        return
    text, lines = _current(draft), []
    last = parse_ledger(text).corrections[-len(corrections) :]
    if [correction._replace(date="") for correction in last] == corrections:
        return
    for each in corrections:
        about = f" about {code_span(each.about)}" if each.about else ""
        lines.append(f"- [{today()}] {code_span(each.old)} → {code_span(each.new)}{about}")
        # Earlier releases take any item with two code spans for a correction, so this has one.
        under = f", under {code_span(each.under)}" if each.under else ""
        lines += [f"  - whole statement{under}"] if each.is_whole else []
        lines += [f"  - kept {code_span(statement)}" for statement in each.kept]
    draft.write(LEDGER, add_block(text, "Corrections", "\n".join(lines)))


def record_dismissals(
    draft: Draft, pairs: Iterable[tuple[DismissedStatement, DismissedStatement]]
) -> int:
    """How many of the pairs were not dismissed before."""
    text, lines = _current(draft), []
    known = parse_ledger(text).dismissals
    for a, b in pairs:
        if (pair := _pair(a.text, b.text)) not in known:
            known.add(pair)
            lines.append(
                f"- [{today()}] {code_span(a.text)} does not contradict {code_span(b.text)} "
                f"(in {code_span(a.path)} and {code_span(b.path)})"
            )
    if lines:
        draft.write(LEDGER, add_block(text, "Dismissals", "\n".join(lines)))
    return len(lines)


def record_verdicts(draft: Draft, verdicts: Iterable[StoredVerdict]) -> None:
    lines = [
        f"- [{today()}] {code_span(v.id)} is {code_span(v.verdict)}, says {code_span(v.by)}: "
        + code_span(v.about)
        + (v.why and f", because {code_span(v.why)}")
        for v in verdicts
    ]
    if lines:
        draft.write(LEDGER, add_block(_current(draft), "Verdicts", "\n".join(lines)))


def _current(draft: Draft) -> str:
    text = draft.read(LEDGER) if draft.exists(LEDGER) else ""
    return text if text.strip() else _NEW_LEDGER
