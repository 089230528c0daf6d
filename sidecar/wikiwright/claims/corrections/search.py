"""Searches a vault for the statements of a wrong value, and corrects the chosen ones."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from wikiwright.claims.corrections.change import ValueChange
from wikiwright.claims.corrections.finder import Occurrence, find_statements
from wikiwright.claims.corrections.subject import Subject, opening_name, subject_of
from wikiwright.claims.corrections.ticks import ledger_lines, starting_statements, with_doubts
from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.splice import apply_splices
from wikiwright.progress import Progress
from wikiwright.vault.layout import Layout, is_ledger
from wikiwright.vault.paths import stem_of
from wikiwright.vault.plan import Draft
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Correction, record_corrections
from wikiwright.wiki.pages import layout_of
from wikiwright.wording import plural

PLACES = "places"
_LABEL_REACH = 60


class Corrected(Struct, frozen=True):
    path: str
    line: int


class Left(Struct, frozen=True):
    path: str
    line: int
    why: str


class Place(Struct, frozen=True):
    """A statement that can be corrected. `before`, `old` and `after` make up its sentence."""

    id: str
    path: str
    line: int
    before: str
    old: str
    new: str
    after: str
    ticked: bool
    doubt: str


class CorrectReport(Struct, frozen=True):
    corrected: list[Corrected]
    left: list[Left]
    places: list[Place]
    fixed: list[Left]
    """Those of `left` that no tick can change: raw sources, the log, titles, file names."""
    subject: str
    """What the correction is about. Empty where each statement has its own subject."""


class Occurrences(NamedTuple):
    correction: Correction
    statements: list[Occurrence]
    """The editable ones: first those that are ticked, then those with the old wording."""
    fixed: list[Left]
    subject: str
    is_open: bool
    """The old wording may stand for several facts, and nothing says which is meant."""


def search(
    vault: Vault,
    change: ValueChange,
    about: str,
    progress: Progress,
    edited: Mapping[str, str] | None = None,
    start: Sequence[Occurrence] = (),
) -> Occurrences:
    """`start` holds the places that the user may have pointed at, of which one is meant.

    With `edited`, the notes that the same plan has changed, it holds what was reworded in them.
    """
    correction = Correction(change.old, change.new, about)
    layout, notes = layout_of(vault), vault.index.notes()
    about = about or opening_name(vault, change.old[: change.start])
    about = about or (subject_of(vault, start[0].note, start[0].near) if start else "")
    subject, pointed_at = (
        Subject(vault, about) if about else None,
        {s.id for s in start if not edited},
    )
    found, fixed = [], []
    for number, path in enumerate(notes):
        if number % 200 == 0:
            progress.report("Searching", number, len(notes))
        if is_ledger(path) or path in vault.index.links or path in vault.index.refused:
            continue
        try:
            text = (edited or {}).get(path) or vault.read_listed(path)
        except UnreadableError as error:
            fixed.append(Left(path, 1, f"it was not searched: {error.reason}"))
            continue
        lowered = f"{path}\n{text}".lower()
        is_on_topic = (
            not subject or subject.may_be_in(lowered) or (start and start[0].note.path == path)
        )
        if not is_on_topic or not change.may_be_in(lowered):
            continue
        if any(s.has_same_words for s in find_statements(change, path, stem_of(path))):
            fixed.append(Left(path, 1, "it is in the file's name; rename the file"))
        for s in find_statements(change, path, text):
            if s.may_be_meant:
                found.append(_by_layer(vault, layout, s))
    fixed += [Left(s.note.path, s.line, s.why) for s in found if not s.is_editable]
    found = [statement for statement in found if statement.is_editable]
    if pointed_at:
        starts = list(start) if len(start) == 1 else None
    else:
        starts = starting_statements(vault, subject, found, start)
    found = with_doubts(vault, subject, found, starts or [])
    found.sort(key=lambda s: (bool(s.why), s.id not in pointed_at, not s.has_same_words))
    return Occurrences(correction, found, list(dict.fromkeys(fixed)), about, starts is None)


def _by_layer(vault: Vault, layout: Layout, statement: Occurrence) -> Occurrence:
    path = statement.note.path
    if vault.is_raw(path):
        return statement._replace(why="a raw source is never edited", is_editable=False)
    if path == layout.log:
        return statement._replace(why="the log tells what happened then", is_editable=False)
    if statement.why:
        return statement
    if layout.is_gated(path):
        return statement._replace(why="a summary reports what its source says")
    return statement._replace(why="the note is ignored") if vault.is_ignored(path) else statement


def places_question(found: Occurrences) -> Question:
    def label(s: Occurrence) -> str:
        before, after = s.near.left[-_LABEL_REACH:], s.near.right[:_LABEL_REACH]
        before = ("…" if before != s.near.left else "") + before
        after += "…" if after != s.near.right else ""
        doubt = f" ({s.why})" if s.why else ""
        return f"{s.note.path}:{s.line}: {before}[{s.value} → {s.splice.text}]{after}{doubt}"

    return Question(
        PLACES,
        "Which statements should be corrected?",
        "The value stands in sentences that may state different facts, so none is chosen."
        if found.is_open
        else "Those that state the same fact beyond doubt are chosen already.",
        "\n".join(statement.id for statement in found.statements if not statement.why),
        tuple(Choice(statement.id, label(statement)) for statement in found.statements),
        multiple=True,
    )


def chosen_places(found: Occurrences, answer: str) -> tuple[str, ...] | None:
    """None where the answer names a statement that is not there, so that it is asked again."""
    known, words = [statement.id for statement in found.statements], answer.split()
    if words in (["all"], ["none"]):
        return tuple(known) if words == ["all"] else ()
    return tuple(words) if set(words) <= set(known) else None


def correct(draft: Draft, found: Occurrences, chosen: Collection[str] | None) -> CorrectReport:
    """Adds the edits and the ledger's line to the draft."""
    ticked = {s.id for s in found.statements if not s.why} if chosen is None else set(chosen)
    done = [statement for statement in found.statements if statement.id in ticked]
    rest = [statement for statement in found.statements if statement.id not in ticked]
    for note in {s.note.path: s.note for s in done}.values():
        if draft.read(note.path) != note.text:
            raise RefusedError("stale-plan", f"{note.path} changed during the search. Try again.")
        splices = sorted(s.splice for s in done if s.note.path == note.path)
        draft.write(note.path, apply_splices(note.text, splices))
    record_corrections(
        draft, ledger_lines(draft.vault, found.correction, found.subject, done, rest)
    )
    left = [*found.fixed, *(Left(s.note.path, s.line, s.why or "it was not ticked") for s in rest)]
    places = [
        Place(
            s.id,
            s.note.path,
            s.line,
            s.near.left,
            s.value,
            s.splice.text,
            s.near.right,
            s.id in ticked,
            s.why,
        )
        for s in found.statements
    ]
    left.sort(key=lambda place: (place.path, place.line))
    corrected = [Corrected(*place) for place in sorted((s.note.path, s.line) for s in done)]
    return CorrectReport(corrected, left, places, found.fixed, found.subject)


def report_text(report: CorrectReport) -> str:
    if not report.corrected and not report.left:
        return "No statement of the old value was found. Nothing was written."
    notes = len({place.path for place in report.corrected})
    lines = [f"Corrected {plural(len(report.corrected), 'statement')} in {plural(notes, 'note')}."]
    lines += [f"  {place.path}:{place.line}" for place in report.corrected]
    lines += ["Left as they are:"] if report.left else []
    return "\n".join([*lines, *(f"  {p.path}:{p.line}: {p.why}" for p in report.left)])
