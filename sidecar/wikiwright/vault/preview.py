"""A plan as the user sees it before saying yes."""

import difflib
from itertools import groupby
from typing import Any, Literal

from msgspec import Struct

from wikiwright.markdown.lines import split_lines
from wikiwright.vault.plan import Edit, Plan

_CONTEXT = 2


class FileChange(Struct, frozen=True):
    path: str
    kind: Literal["create", "edit", "delete", "move"]
    diff: str
    """Unified hunks, without the two file header lines."""
    added: int
    removed: int
    to: str | None = None


def preview(plan: Plan) -> list[FileChange]:
    new_path = plan.moved()
    changes = [_change(edit, new_path.pop(edit.path, None)) for edit in plan.edits]
    return changes + [FileChange(path, "move", "", 0, 0, to) for path, to in new_path.items()]


def _change(edit: Edit, to: str | None) -> FileChange:
    before, after = (
        split_lines((data or b"").decode("utf-8", "replace")) for data in (edit.before, edit.after)
    )
    lines = [line.rstrip("\r\n") for line in _hunks(before, after)]
    signs = [line[:1] for line in lines]
    kind: Literal["create", "edit", "delete", "move"] = "move" if to else "edit"
    if edit.before is None or edit.after is None:
        kind = "create" if edit.before is None else "delete"
    diff = "".join(line + "\n" for line in lines)
    return FileChange(edit.path, kind, diff, signs.count("+"), signs.count("-"), to)


class _Matcher(difflib.SequenceMatcher[str]):
    """Groups changes as difflib does. Its own search is slow on many scattered ones."""

    def __init__(self, before: list[str], after: list[str]) -> None:
        self._lines = before, after

    def get_opcodes(self) -> list[Any]:
        from rapidfuzz.distance import Levenshtein

        changes = Levenshtein.opcodes(*self._lines).as_list()
        runs = ((is_equal, [*run]) for is_equal, run in groupby(changes, lambda x: x[0] == "equal"))
        return [
            ("equal" if is_equal else "replace", run[0][1], run[-1][2], run[0][3], run[-1][4])
            for is_equal, run in runs
        ]


def _hunks(before: list[str], after: list[str]) -> list[str]:
    lines = []
    for group in _Matcher(before, after).get_grouped_opcodes(_CONTEXT):
        (_, old_from, _, new_from, _), (_, _, old_to, _, new_to) = group[0], group[-1]
        lines.append(f"@@ -{_range(old_from, old_to)} +{_range(new_from, new_to)} @@")
        for change, old_from, old_to, new_from, new_to in group:
            lines += [(" " if change == "equal" else "-") + old for old in before[old_from:old_to]]
            if change != "equal":
                lines += ["+" + new for new in after[new_from:new_to]]
    return lines


def _range(start: int, end: int) -> str:
    return f"{start + 1 if end > start else start},{end - start}"
