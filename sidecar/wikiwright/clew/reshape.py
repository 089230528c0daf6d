"""The reshape recommendation for a weak vault, and the moves that the user approves."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wikiwright.clew.notes import TopicNote
from wikiwright.clew.request import ClewRename, ClewRequest
from wikiwright.clew.source import ExportedNotes
from wikiwright.clew.splitting import omnibus_headings
from wikiwright.clew.titles import PoorTitle, is_usable
from wikiwright.errors import RefusedError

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


def recommend(source: ExportedNotes, why: list[str]) -> ClewReshape:
    """With no weakness in `why`, only the worst notes. Orphans as such are asked about last."""
    notes, links = source.notes, source.linking.links
    needed = {link.other for link in links} | {link.note for link in links if link.word}
    linking = {link.note for link in links}
    sizes = sorted(note.size for note in notes)
    usual, stubs = sizes[(len(sizes) - 1) // 2], sum(note.is_stub for note in notes)
    large = 0 if len(notes) < 3 else 3 * usual if why else max(3 * usual, sum(sizes) // 10)
    are_stubs_the_fault = bool(why) and 2 * stubs > len(notes)
    moves: list[ClewMove] = []
    leave = []
    for note in (note for note in notes if not note.heading):
        path, count = note.path, len(moves)
        is_spare = note.is_stub and note not in needed and stubs < len(notes)
        if is_spare and (are_stubs_the_fault or (why and note in linking)):
            reason = "It has next to no prose, and no note links to it."
            moves.append(ClewMove(f"collapse:{path}", "collapse", path, reason))
            continue
        moves += _renaming(note, source.titles.get(note), is_weak=bool(why))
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


def with_approved(request: ClewRequest, ids: set[str], offered: ClewReshape) -> ClewRequest:
    """The request with these moves added, in place of the answer that named them."""
    wanted = set(offered.approvals) if ids & {"all", "yes"} else ids
    if unknown := sorted(wanted.difference(offered.approvals)):
        message = f'"{unknown[0]}" is not a move that is ready to approve. Run the audit again.'
        raise RefusedError("bad-answer", message)
    moves = [move for move in offered.moves if move.id in wanted]
    renames = [ClewRename(move.path, move.titles[0]) for move in moves if move.action == "rename"]
    return replace(
        request,
        answers=tuple(answer for answer in request.answers if answer.id != "reshape"),
        renames=(*renames, *request.renames),
        exclude=(*request.exclude, *(move.path for move in moves if move.action == "collapse")),
        split=(*request.split, *(move.path for move in moves if move.action == "split")),
    )
