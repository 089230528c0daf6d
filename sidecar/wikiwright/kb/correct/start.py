"""The statement that a correction starts from, given as `PATH:LINE` or `PATH:LINE:COLUMN`."""

import re

from wikiwright.claims.corrections.change import ValueChange
from wikiwright.claims.corrections.finder import Occurrence, find_statements
from wikiwright.errors import RefusedError
from wikiwright.vault.layout import is_ledger
from wikiwright.vault.paths import is_note
from wikiwright.vault.vault import Vault
from wikiwright.wiki.pages import layout_of

_PLACE = re.compile(r"(.+?):([1-9]\d{0,8})(?::([1-9]\d{0,8}))?")


def split_place(at: str) -> tuple[str, tuple[int, ...]]:
    """The path, and the line with any column."""
    if not (found := _PLACE.fullmatch(at)):
        raise RefusedError("bad-place", f"“{at}” is no place. Give PATH:LINE, as in Ferry.md:12.")
    return found[1], tuple(int(number) for number in found.groups()[1:] if number)


def statements_at(vault: Vault, at: str, change: ValueChange) -> list[Occurrence]:
    """The places of the old value that `at` may mean. With more than one, the user is asked."""
    name, (line, *column) = split_place(at)
    path = vault.path_of(name)
    path = path if is_note(path) else f"{path}.md"
    if path not in vault.index.files:
        raise RefusedError("bad-place", f"{name} is no note of this vault. Check the path.")
    if vault.is_raw(path) or is_ledger(path) or path == layout_of(vault).log:
        message = f"{path} is a record, and is never corrected. Start from a statement on a page."
        raise RefusedError("bad-place", message)
    found = [
        statement
        for statement in find_statements(change, path, vault.read(path))
        if statement.note.line_at(statement.near.start)
        <= line
        <= statement.note.line_at(statement.near.end - 1)
    ]
    if found and column:
        offset = found[0].note.lines.starts[line - 1] + column[0] - 1
        found = [s for s in found if s.near.start <= offset < s.near.end] or found
    found = [s for s in found if s.has_same_words] or [s for s in found if s.may_be_meant]
    if not column:
        found = [statement for statement in found if statement.line == line] or found
    elif found:
        found = [
            s for s in found if s.near.start < s.splice.start <= offset < s.splice.end
        ] or found
    if not found:
        message = f"{path}:{line} does not say “{change.old}”. It may have changed; check the line."
        raise RefusedError("bad-place", message)
    if not any(statement.is_editable for statement in found):
        raise RefusedError("bad-place", f"{path}:{line} cannot be corrected: {found[0].why}.")
    return [statement for statement in found if statement.is_editable]
