"""The reshape recommendation for a weak vault, and the moves that the user approves."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from wikiwright.clew.findings import ClewFindings
from wikiwright.clew.linking import Linking
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.request import ClewRequest
from wikiwright.clew.splitting import omnibus_headings, split_note
from wikiwright.clew.titles import PoorTitle, is_usable
from wikiwright.errors import RefusedError
from wikiwright.text.names import fold
from wikiwright.vault.paths import without_md

_TITLE_WORDS = 6
_TITLE_LENGTH = 50


class ClewMove(Struct, frozen=True):
    id: str
    action: Literal["rename", "split", "collapse", "write"]
    """A collapsed note is left out of the package. Only the user can write a note."""
    path: str
    why: str
    titles: tuple[str, ...] = ()
    """The new title, or the topics of a split. A rename with none needs one from the user."""


class ClewReshape(Struct, frozen=True):
    why: list[str]
    moves: list[ClewMove]
    leave: list[str]
    """The notes that need no change."""
    approvals: list[str]
    """The ids of the moves that are ready to approve. None applies until then."""


class ApprovedMoves(NamedTuple):
    renames: dict[str, str]
    excluded: list[str]
    split: list[str]


def recommend(
    why: list[str],
    notes: Sequence[TopicNote],
    linking: Linking,
    titles: Mapping[TopicNote, PoorTitle],
) -> ClewReshape:
    """With no weakness in `why`, only the worst notes. Orphans as such are asked about last."""
    needed = {other for reached in linking.untyped.values() for other in reached}
    needed.update(end for marked in linking.marked for end in (marked.note, marked.other))
    sizes = sorted(note.size for note in notes)
    usual, stubs = sizes[(len(sizes) - 1) // 2], sum(note.is_stub for note in notes)
    large = 0 if len(notes) < 3 else 3 * usual if why else max(3 * usual, sum(sizes) // 10)
    are_stubs_the_fault = bool(why) and 2 * stubs > len(notes)
    moves: list[ClewMove] = []
    leave = []
    for note in (note for note in notes if not note.heading):
        path, count = note.path, len(moves)
        is_spare = note.is_stub and note not in needed and stubs < len(notes)
        if is_spare and (are_stubs_the_fault or (why and linking.untyped[note])):
            reason = "It has next to no prose, and no note links to it."
            moves.append(ClewMove(f"collapse:{path}", "collapse", path, reason))
            continue
        moves += _renaming(note, titles.get(note), is_weak=bool(why))
        if note.is_stub and are_stubs_the_fault:
            reason = "It has next to no prose, so its topic would say nothing."
            moves.append(ClewMove(f"write:{path}", "write", path, reason))
        if note.size > large and (headings := omnibus_headings(note)):
            reason = f"It covers {len(headings):,} subjects at length."
            moves.append(ClewMove(f"split:{path}", "split", path, reason, tuple(headings)))
        if len(moves) == count:
            leave.append(path)
    ready = [move.id for move in moves if move.titles or move.action == "collapse"]
    return ClewReshape(why, moves, leave, ready)


def _renaming(note: TopicNote, judged: PoorTitle | None, *, is_weak: bool) -> list[ClewMove]:
    is_poor = judged and (judged.fault == "vague" or (is_weak and judged.better))
    if is_usable(note.title) and not is_poor:
        return []
    title = (judged and judged.better) or _opening_words(note.content.description)
    reason = f'"{note.title}" is a poor name for a topic.'
    return [ClewMove(f"rename:{note.path}", "rename", note.path, reason, (title,) if title else ())]


def _opening_words(description: str) -> str:
    return " ".join(description.split()[:_TITLE_WORDS])[:_TITLE_LENGTH].rstrip(" .,;:。，")


def describe_move(move: ClewMove) -> str:
    if move.action == "collapse":
        return f"Collapse {move.path}: leave it out of the package"
    if move.action == "write":
        return f"Write an opening paragraph in {move.path}"
    if move.action == "split":
        return f"Split {move.path} into: {', '.join(move.titles)}"
    return f"Rename {move.path} to " + (f'"{move.titles[0]}"' if move.titles else "a clear title")


def approved_moves(
    request: ClewRequest, ids: Iterable[str], offered: ClewReshape | None
) -> ApprovedMoves:
    approved = ApprovedMoves({}, list(request.exclude), list(request.split))
    ready = set(offered.approvals if offered else ())
    wanted = set(ids) - {"", "none", "no"}
    if wanted & {"all", "yes"}:
        wanted = ready
    if unknown := sorted(wanted - ready):
        message = f'"{unknown[0]}" is not a move that is ready to approve. Run the audit again.'
        raise RefusedError("bad-answer", message)
    for move in offered.moves if offered else ():
        if move.id in wanted and move.action == "rename":
            approved.renames[move.path] = move.titles[0]
        elif move.id in wanted:
            (approved.split if move.action == "split" else approved.excluded).append(move.path)
    approved.renames.update({rename.path: rename.title for rename in request.renames})
    return approved


def apply_moves(
    notes: list[TopicNote], approved: ApprovedMoves, findings: ClewFindings
) -> list[TopicNote]:
    """Changes only what was read into memory."""
    named: dict[str, list[TopicNote]] = {}
    for note in notes:
        parts = fold(without_md(note.path)).split("/")
        named[note.path] = [note]
        for depth in range(len(parts)):
            named.setdefault("/" + "/".join(parts[: depth + 1]), []).append(note)

    def find(path: str, *, is_folder_allowed: bool = False) -> list[TopicNote]:
        name = fold(without_md(path.replace("\\", "/").removeprefix("./").strip("/")))
        found = named.get(path) or named.get("/" + name, [])
        if not is_folder_allowed:
            found = [note for note in found if fold(without_md(note.path)) == name]
        if not found:
            message = (
                f"{path} is not among the exported notes. Give its path from the vault's root."
            )
            raise RefusedError("no-file", message)
        return found

    for path, title in approved.renames.items():
        if not is_usable(title):
            raise RefusedError(
                "bad-title", f'"{title}" is no usable title for {path}. Give another.'
            )
        for note in find(path):
            note.title, note.is_renamed = " ".join(title.split()), True
    excluded = {note for path in approved.excluded for note in find(path, is_folder_allowed=True)}
    split = {note for path in approved.split for note in find(path)}
    kept = []
    for note in notes:
        if note in excluded:
            findings.warn("excluded", note.path)
        else:
            kept += [note, *(split_note(note) if note in split else ())]
    return kept
