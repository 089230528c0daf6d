"""A plan as the user sees it before saying yes."""

import difflib
from typing import Literal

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


def _hunks(before: list[str], after: list[str]) -> list[str]:
    matcher = difflib.SequenceMatcher(None, before, after)
    if len(before) == len(after) > 2000:
        # difflib is quadratic on many scattered changes, which is what fixing links makes.
        pairs = enumerate(zip(before, after, strict=True), 1)
        hunks = (
            [f"@@ -{n},1 +{n},1 @@", "-" + old, "+" + new] for n, (old, new) in pairs if old != new
        )
        return [line for hunk in hunks for line in hunk]
    lines = []
    for group in matcher.get_grouped_opcodes(_CONTEXT):
        (_, old_from, _, new_from, _), (_, _, old_to, _, new_to) = group[0], group[-1]
        lines.append(f"@@ -{_range(old_from, old_to)} +{_range(new_from, new_to)} @@")
        for change, old_from, old_to, new_from, new_to in group:
            lines += [(" " if change == "equal" else "-") + old for old in before[old_from:old_to]]
            if change != "equal":
                lines += ["+" + new for new in after[new_from:new_to]]
    return lines


def _range(start: int, end: int) -> str:
    return f"{start + 1 if end > start else start},{end - start}"
