"""Searches a vault for the statements of a wrong value, and corrects the chosen ones."""

from collections.abc import Collection, Mapping
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from wikiwright.claims.corrections.finder import Finder, Occurrence
from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.splice import apply_splices
from wikiwright.progress import Progress
from wikiwright.vault.layout import Layout, is_ledger
from wikiwright.vault.paths import stem_of
from wikiwright.vault.plan import Draft
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Correction, record_correction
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
    """What the old value is watched for from now on. Empty for any subject."""


class Occurrences(NamedTuple):
    correction: Correction
    statements: list[Occurrence]
    """The editable ones, in order."""
    fixed: list[Left]
    texts: dict[str, str]
    subject: str


def search(
    vault: Vault,
    correction: Correction,
    progress: Progress,
    edited: Mapping[str, str] | None = None,
) -> Occurrences:
    """`edited` holds the notes that the same plan has changed already."""
    layout, finder = layout_of(vault), Finder(vault, *correction[:3])
    subject = finder.subject.name if finder.subject else ""
    found, notes = Occurrences(correction, [], [], {}, subject), vault.index.notes()
    for number, path in enumerate(notes):
        if number % 200 == 0:
            progress.report("Searching", number, len(notes))
        if is_ledger(path) or path in vault.index.links or path in vault.index.refused:
            continue
        try:
            text = (edited or {}).get(path) or vault.read_listed(path)
        except UnreadableError as error:
            found.fixed.append(Left(path, 1, f"it was not searched: {error.reason}"))
            continue
        if finder.is_in_name(stem_of(path)) and finder.is_on_topic(path, text):
            found.fixed.append(Left(path, 1, "it is in the file's name; rename the file"))
        for statement in finder.statements(path, text):
            statement = _by_layer(vault, layout, statement)
            if statement.is_editable:
                found.statements.append(statement)
                found.texts[path] = text
            else:
                found.fixed.append(Left(path, statement.line, statement.why))
    return found


def _by_layer(vault: Vault, layout: Layout, statement: Occurrence) -> Occurrence:
    path = statement.path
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
    def label(statement: Occurrence) -> str:
        before, after = statement.before[-_LABEL_REACH:], statement.after[:_LABEL_REACH]
        before = ("…" if before != statement.before else "") + before
        after += "…" if after != statement.after else ""
        change = f"{before}[{statement.value} → {statement.splice.text}]{after}"
        doubt = f" ({statement.why})" if statement.why else ""
        return f"{statement.path}:{statement.line}: {change}{doubt}"

    return Question(
        PLACES,
        "Which statements should be corrected?",
        "Those that are beyond doubt are chosen already.",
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
    for path, statements in groupby(done, lambda statement: statement.path):
        if draft.read(path) != found.texts[path]:
            raise RefusedError("stale-plan", f"{path} changed during the search. Try again.")
        draft.write(path, apply_splices(found.texts[path], (s.splice for s in statements)))
    if done:
        kept = dict.fromkeys(statement.sentence for statement in rest if not statement.why)
        record_correction(draft, found.correction._replace(kept=tuple(kept)))
    fixed = list(dict.fromkeys(found.fixed))
    left = [*fixed, *(Left(s.path, s.line, s.why or "it was not ticked") for s in rest)]
    places = [
        Place(
            s.id, s.path, s.line, s.before, s.value, s.splice.text, s.after, s.id in ticked, s.why
        )
        for s in found.statements
    ]
    left.sort(key=lambda place: (place.path, place.line))
    return CorrectReport(
        [Corrected(s.path, s.line) for s in done], left, places, fixed, found.subject
    )


def report_text(report: CorrectReport) -> str:
    if not report.corrected and not report.left:
        return "No statement of the old value was found. Nothing was written."
    notes = len({place.path for place in report.corrected})
    lines = [f"Corrected {plural(len(report.corrected), 'statement')} in {plural(notes, 'note')}."]
    lines += [f"  {place.path}:{place.line}" for place in report.corrected]
    if report.corrected:
        lines.append(f"From now on it is watched for about {report.subject or 'any subject'}.")
    lines += ["Left as they are:"] if report.left else []
    return "\n".join([*lines, *(f"  {p.path}:{p.line}: {p.why}" for p in report.left)])
