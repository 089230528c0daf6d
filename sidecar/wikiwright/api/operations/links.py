"""Fixing links and renaming files."""

from msgspec import Struct

from wikiwright.api.problems import files_to_check, fixes_between
from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation
from wikiwright.dialogue import Answer
from wikiwright.errors import RefusedError
from wikiwright.links.fix_all import FixReport, FixRun
from wikiwright.links.rename import RenameReport, plan_rename
from wikiwright.markdown.lines import LineTable
from wikiwright.markdown.splice import apply_splices
from wikiwright.vault.findings import Fix
from wikiwright.vault.plan import Draft, Proposal


class Pick(Struct, frozen=True):
    target: str
    path: str


class ProblemPlace(Struct, frozen=True, forbid_unknown_fields=True):
    """A problem's `path`, `line` and `column`."""

    path: str
    line: int
    column: int


class FixParams(Struct, frozen=True, forbid_unknown_fields=True):
    paths: tuple[str, ...] = ()
    """Files or folders to fix; by default the whole vault."""
    causes: tuple[str, ...] | None = None
    """Only the certain fixes of these causes; by default all. Empty applies the picks alone."""
    picks: tuple[Pick, ...] = ()
    """For a name that could be several files, the file that all its links mean."""
    places: tuple[ProblemPlace, ...] | None = None
    """Only the links that start at these places."""


class FixChoice(Struct, frozen=True):
    title: str
    certain: bool


class FixChoices(Struct, frozen=True):
    fixes: list[FixChoice]


class FixOneParams(ProblemPlace, frozen=True, forbid_unknown_fields=True):
    title: str
    """Of one of the place's fixes."""


class RenameParams(Struct, frozen=True, forbid_unknown_fields=True):
    old: str
    """A file's or folder's path, or a note's name. With a closing slash it means the folder."""
    new: str
    answers: tuple[Answer, ...] = ()


def fix(session: Session, params: FixParams) -> Outcome[FixReport]:
    """Plan every link fix that has one certain answer, keeping the text that readers see."""
    vault = session.vault
    picks = {pick.target: vault.path_of(pick.path) for pick in params.picks}
    for path in picks.values():
        if path not in vault.index.files:
            raise RefusedError(
                "no-file", f"{path} is not a file in the vault. Give its whole path."
            )
    paths = list(filter(vault.is_reported, files_to_check(vault, params.paths)))
    places = None
    if params.places is not None:
        places = {(place.path, place.line, place.column) for place in params.places}
        paths = sorted({*paths} & {place.path for place in params.places})
    return session.offer(FixRun(vault, params.causes, picks, places).plan(paths, session.progress))


def fixes(session: Session, params: ProblemPlace) -> FixChoices:
    """List the ways to fix the problem at one place, best first."""
    found = _fixes_at(session, session.vault.path_of(params.path), params)
    return FixChoices([FixChoice(fix.title, fix.certain) for fix in found])


def fix_one(session: Session, params: FixOneParams) -> Outcome[FixChoice]:
    """Plan one of the fixes that `fixes` lists."""
    path = session.vault.path_of(params.path)
    found = _fixes_at(session, path, params)
    chosen = next((fix for fix in found if fix.title == params.title), None)
    if chosen is None:
        message = f"That problem in {params.path} has changed or is gone. Check the vault again."
        raise RefusedError("no-problem", message)
    draft = Draft(session.vault)
    if chosen.splices:
        draft.write(path, apply_splices(draft.read(path), chosen.splices))
    for other, text in chosen.files:
        draft.write(other, text)
    report = FixChoice(chosen.title, chosen.certain)
    return session.offer(Proposal(plan=draft.plan(chosen.title), report=report))


def _fixes_at(session: Session, path: str, place: ProblemPlace) -> list[Fix]:
    starts = LineTable(session.vault.read(path)).starts
    if not 1 <= place.line <= len(starts):
        return []
    offset = starts[place.line - 1] + place.column - 1
    found = fixes_between(session.vault, path, offset, offset)
    # Where one link ends as the next begins, the place means the one that begins.
    found = [pair for pair in found if pair[0].start == offset] or found
    return [fix for _, fixes in found for fix in fixes]


def rename(session: Session, params: RenameParams) -> Outcome[RenameReport]:
    """Plan moving a note, attachment or folder, and rewriting every link that it concerns."""
    vault = session.vault
    vault.index.load(session.progress)
    old = _with_slash(vault.path_of(params.old), params.old)
    new = _with_slash(vault.new_path_of(params.new), params.new)
    return session.offer(plan_rename(vault, old, new, {a.id: a.value for a in params.answers}))


def _with_slash(path: str, written: str) -> str:
    return path + "/" if path and written.endswith(("/", "\\")) else path


OPERATIONS = (
    Operation("fix", fix, "plan", uses_index=True, needs=Needs()),
    Operation("fixes", fixes, uses_index=True, needs=Needs()),
    Operation("fixOne", fix_one, "plan", uses_index=True, needs=Needs()),
    Operation("rename", rename, "plan", uses_index=True, needs=Needs(consults_sources=True)),
)
