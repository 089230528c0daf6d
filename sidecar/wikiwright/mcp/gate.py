"""Runs an agent's operation while the source gate is closed.

The agent still learns which file and line a result is about.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from wikiwright.api.session import Session
from wikiwright.api.table import Needs, Operation
from wikiwright.errors import WikiwrightError
from wikiwright.kb.write.workflow import existing_note
from wikiwright.mcp.schemas import constants_in
from wikiwright.vault.gate import SealedVault, crossing_error, files_after, refuse_crossing
from wikiwright.vault.paths import is_note, is_within
from wikiwright.vault.plan import Plan
from wikiwright.vault.vault import Vault
from wikiwright.wiki.raw import find_raw, is_pending, pending_paths, read_raw, searchable
from wikiwright.wiki.verdicts import body_digest
from wikiwright.wiki.wiki import Wiki

WITHHELD = "(behind the source gate)"

_FILE_FIELDS = ("path", "page")
# Any other text in a record about a gated file is withheld, so a new field is closed by default.
_SHOWN_FIELDS = {*_FILE_FIELDS, "id", "to", "code", "why"}


class ServedVault(Vault):
    """A vault that remembers which sources an agent was given to ingest."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._handed_out: dict[str, str] = {}

    def hand_out_pending(self) -> None:
        for page in Wiki(self).readable(pending_paths(self) if self.layout else ()):
            self._handed_out[page.path] = body_digest(page)

    def open_sources(self) -> set[str]:
        """A source that was handed out stays open once it is ingested, until it is revised."""
        pages = Wiki(self).readable(self._handed_out)
        return {page.path for page in pages if body_digest(page) == self._handed_out[page.path]}


def closed_sources(vault: ServedVault, needs: Needs, arguments: Mapping[str, object]) -> list[str]:
    """The gated files that the arguments ask to see."""
    names = filter(None, map(arguments.get, needs.shows))
    found = [path for name in names if (path := _source_named(vault, needs, str(name)))]
    for folder in needs.opens:
        inside = (path for path in vault.index.notes() if is_within(path, folder))
        found += [folder] * any(map(vault.is_behind_gate, inside))
    if to_ingest := arguments.get(needs.hands_out):
        vault.hand_out_pending()
        found += {find_raw(vault, str(to_ingest))} - vault.open_sources()
    return found


def _source_named(vault: Vault, needs: Needs, name: str) -> str | None:
    """The file behind the gate that a path, a page's name or a source's name means."""
    is_ingest = needs.sources == "pending"
    by_name = partial(find_raw, vault) if is_ingest else partial(existing_note, Wiki(vault))
    for find in (vault.path_of, by_name):
        with suppress(WikiwrightError, ValueError):
            if (path := find(name)) and vault.is_behind_gate(path):
                return None if is_ingest and _has_status(vault, path) else path
    return None


def _has_status(vault: Vault, path: str) -> bool:
    """Ingest is to read a pending source, and leaves an ingested one unread."""
    is_source = is_note(path) and vault.layout is not None and vault.layout.is_raw(path)
    return is_source and read_raw(path, vault.read(path)).status in ("pending", "ingested")


def call_behind_gate(session: Session, operation: Operation, given: Mapping[str, object]) -> Any:
    """The result in JSON types. Its plan is checked now, and again when it is applied."""
    vault, needs = session.vault, operation.needs or Needs()
    if isinstance(plan_id := given.get(needs.applies), str):
        shown = session.shelf.get(plan_id)
        if shown.vault.layout or shown.vault.likely_layout:
            refuse_crossing(Vault(shown.vault.root), shown.plan)
    if not isinstance(vault, ServedVault) or not (vault.layout or vault.likely_layout):
        return operation.call(session, given)
    is_ingest = needs.sources == "pending" or bool(given.get(needs.hands_out))
    if is_ingest:
        vault.hand_out_pending()
    opened = vault.open_sources()
    if not needs.consults_sources:
        session.vault = SealedVault(vault, opened)
    result = operation.call(session, given)
    if result.get("plan"):
        shown = session.shelf.get(result["plan"]["id"])
        if shown.vault.root != vault.root:
            return result
        refuse_crossing(vault, shown.plan)
        opened |= {edit.path for edit in shown.plan.edits if is_ingest and edit.before is None}
        _refuse_handing_out(vault, shown.plan, opened)

    def is_closed(path: str) -> bool:
        return path not in opened and vault.is_behind_gate(path)

    return _withheld(result, is_closed, constants_in(operation.result))


def _refuse_handing_out(vault: Vault, plan: Plan, opened: set[str]) -> None:
    """A pending source is open to ingest, so undoing an old ingest would open its source."""
    origins = {to: path for path, to in plan.moved().items()}
    for path, data in files_after(vault, plan).items():
        origin = origins.get(path, path)
        is_handed_out = data and vault.is_raw(path) and is_pending(searchable(data))
        if is_handed_out and origin not in opened and origin not in pending_paths(vault):
            raise crossing_error(f"would make {origin} a pending source, and so open it")


def _withheld(
    value: Any, is_closed: Callable[[str], bool], constants: set[str], hides: bool = False
) -> Any:
    """Without the text in each record about a closed file, such as a plan's diff of it."""
    if isinstance(value, str):
        return WITHHELD if hides and value and value not in constants else value
    if isinstance(value, list | tuple):
        return [_withheld(item, is_closed, constants, hides) for item in value]
    if not isinstance(value, dict):
        return value
    files = [value[key] for key in _FILE_FIELDS if isinstance(value.get(key), str)]
    hides = any(map(is_closed, files)) if files else hides
    return {
        key: _withheld(item, is_closed, constants, hides and key not in _SHOWN_FIELDS)
        for key, item in value.items()
    }
