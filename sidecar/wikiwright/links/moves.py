"""What moves when the user renames one thing to another, and what must be asked first."""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field

from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError
from wikiwright.vault.config import CONFIG_FILE
from wikiwright.vault.paths import (
    folder_of,
    is_attachment,
    is_hidden,
    is_note,
    is_within,
    moved_path,
    name_of,
    stem_of,
    without_md,
)
from wikiwright.vault.spelling import is_same_name
from wikiwright.vault.vault import Vault

_LAYERS = ("raw", "wiki", "sources", "index", "source_index", "log")


class OpenQuestionError(RefusedError):
    """For a door that cannot ask, it is a refusal."""

    def __init__(self, question: Question) -> None:
        super().__init__("needs-answer", f"{question.text} Use wikiwright rename to choose.")
        self.question = question


@dataclass
class Moves:
    steps: dict[str, str] = field(default_factory=dict)
    """Files and whole folders, each with its new path."""
    folders: dict[str, str] = field(default_factory=dict)
    """The folders that the user moves, be it in one step or by merging."""
    emptied: list[str] = field(default_factory=list)
    staying: list[str] = field(default_factory=list)
    """Symbolic links, which move only as part of a whole folder."""
    settings: dict[str, str] = field(default_factory=dict)
    """What `[knowledge-base]` must say for the knowledge base to be found afterwards."""


def moves_for(vault: Vault, old: str, new: str, answers: Mapping[str, str]) -> Moves:
    """A closing slash on `old` means the folder, and on `new` the folder to move into."""
    name, files, moves = old.rstrip("/"), vault.index.files, Moves()
    is_folder = bool(name) and not is_hidden(name) and vault.locate(name).is_dir()
    if old != name and not is_folder:
        raise RefusedError("no-file", f"{old} is not a folder in the vault. Check its name.")
    which = "folder" if is_folder else "note"
    if is_folder and old == name and name + ".md" in files:
        which = _answer(
            answers,
            "which",
            f"{name} is both a note and a folder. Which is to be renamed?",
            note=f"The note {name}.md",
            folder=f"The folder {name}/",
            both="Both",
        )
    if which != "note":
        _move_folder(vault, name, new.rstrip("/") or name_of(name), answers, moves)
    if which == "both":
        moves.steps[name + ".md"] = moves.folders[name] + ".md"
    elif which == "note":
        _move_file(vault, name, new, answers, moves)
    _keep_knowledge_base(vault, answers, moves)
    return moves


def _answer(answers: Mapping[str, str], key: str, text: str, **choices: str) -> str:
    if answers.get(key) not in choices:
        offered = tuple(Choice(value, label) for value, label in choices.items())
        raise OpenQuestionError(Question(key, text, choices=offered))
    return answers[key]


def _move_folder(
    vault: Vault, old: str, new: str, answers: Mapping[str, str], moves: Moves
) -> None:
    if is_same_name(old, new) or not (vault.locate(new).is_dir() or is_within(new, old)):
        moves.steps[old] = moves.folders[old] = new
        return
    how = "merge"
    if any(names for _, _, names in os.walk(vault.locate(new))):
        how = _answer(
            answers,
            "merge",
            f"The folder {new} exists already. What is to become of {old}?",
            merge=f"Merge its files into {new}",
            inside=f"Move it whole, to {new}/{name_of(old)}",
        )
    if how == "inside":
        moves.steps[old] = moves.folders[old] = f"{new}/{name_of(old)}"
    else:
        moves.folders[old] = new
        _merge(vault, old, new, moves, but=new)


def _merge(vault: Vault, old: str, new: str, moves: Moves, *, but: str) -> None:
    moves.emptied.append(old)
    for name in sorted(os.listdir(vault.locate(old))):
        path, to = f"{old}/{name}", f"{new}/{name}"
        if (vault.root / path).is_symlink():
            moves.staying.append(path)
        elif path == but or (name == ".DS_Store" and os.path.lexists(vault.root / to)):
            continue
        elif (vault.root / path).is_dir() and (vault.locate(to).is_dir() or is_within(but, path)):
            _merge(vault, path, to, moves, but=but)
        else:
            moves.steps[path] = to


def _move_file(vault: Vault, old: str, new: str, answers: Mapping[str, str], moves: Moves) -> None:
    source = _existing_file(vault, old)
    inside = posixpath.join(new, name_of(source))
    renamed = new if "/" in old or "/" in new else posixpath.join(folder_of(source), new)
    is_moved_in = new.endswith("/") or not new
    if not is_moved_in and vault.locate(new).is_dir() and new != without_md(old):
        how = _answer(
            answers,
            "folder",
            f"A folder is named {new}. What is to become of {source}?",
            rename=f"Rename it to {renamed}{posixpath.splitext(source)[1]}",
            inside=f"Move it into the folder, to {inside}",
        )
        is_moved_in = how == "inside"
    new = inside if is_moved_in else renamed
    new = moves.steps[source] = _with_extension(source, new, answers)
    layout = vault.layout
    # A summary's name is derived from its source's, so the two move together.
    is_renamed_raw = vault.is_raw(source) and stem_of(source) != stem_of(new)
    if layout and is_renamed_raw and (summary := layout.summary_of(source)) in vault.index.files:
        moves.steps[summary] = layout.summary_of(new)


def _with_extension(source: str, new: str, answers: Mapping[str, str]) -> str:
    extension = posixpath.splitext(source)[1]
    if is_note(source) and is_attachment(new):
        kind = _answer(
            answers,
            "extension",
            f"As {name_of(new)}, the file would no longer be a note. Which is meant?",
            note=f"A note, {name_of(new)}.md",
            file=f"Another kind of file, {name_of(new)}",
        )
        return new if kind == "file" else new + extension
    is_typed = new.lower().endswith(extension.lower()) or is_note(new) or is_attachment(new)
    return new if is_typed else new + extension


def _existing_file(vault: Vault, old: str) -> str:
    if exact := next((path for path in (old, old + ".md") if path in vault.index.files), None):
        return exact
    found = vault.index.lookup.find(old, "") if old else None
    if found is None:
        raise RefusedError("no-file", f"{old} is not a file in the vault. Check its name.")
    if found.rivals:
        both = ", ".join((found.path, *found.rivals))
        raise RefusedError("ambiguous-name", f"{old} could be {both}. Give its whole path.")
    return found.path


def _keep_knowledge_base(vault: Vault, answers: Mapping[str, str], moves: Moves) -> None:
    """Its folders and lists are found by their names."""
    layout = vault.layout
    if layout is None:
        return
    places = {layer: getattr(layout, layer) for layer in ("root", *_LAYERS)}
    moved = {key: moved_path(path, moves.folders | moves.steps) for key, path in places.items()}
    root = moved.pop("root")
    settings = {"root": root} if root != layout.root else {}
    for key, path in moved.items():
        inner = posixpath.relpath("/" + path, "/" + root)
        if os.path.lexists(vault.root / places[key]) and inner != (
            layout.inner(places[key]) or "."
        ):
            settings[key.replace("_", "-")] = inner
    if not settings or all(places[key] == moved[key] for key in moved):
        return
    how = _answer(
        answers,
        "knowledge-base",
        "This moves the knowledge base, or a part of it, from where Wikiwright looks for it. "
        "Its pages, sources or contradictions would drop out of sight.",
        follow=f"Move it, and record the new place in {CONFIG_FILE}",
        leave="Move it out of the knowledge base's care",
    )
    moves.settings = {"root": root or "."} | settings if how == "follow" else {}
