"""Decides which notes get new diagnostics after a change, and sends them.

Open notes always have theirs. A closed note gets them when a change elsewhere touches its links,
so that one sees what an edit has just broken.
"""

import asyncio
from collections.abc import Callable

from wikiwright.api.problems import affects_inspections, findings_in, gains_from_focus, text_of
from wikiwright.links.diagnose import Diagnoser
from wikiwright.lsp.convert import Json, Uris, diagnostic
from wikiwright.lsp.workspace import Effect, LiveVault
from wikiwright.markdown.lines import LineTable
from wikiwright.vault.vault import Vault

CHANGED = "wikiwright/changed"
_MAX_CLOSED_NOTES = 200
_MAX_NAMED_PATHS = 500
_SETTLE_SECONDS = 0.05
_PAUSE_SECONDS = 0.7


class Publisher:
    def __init__(
        self, workspace: LiveVault, uris: Uris, notify: Callable[[str, Json], None]
    ) -> None:
        self._workspace, self._uris, self._notify = workspace, uris, notify
        self._published: dict[str, list[Json]] = {}
        self._waiting = Effect()
        self._task: asyncio.Task[None] | None = None
        self._quick: dict[str, list[Json]] = {}
        """What was last sent ahead of the slow inspections."""
        self._unfinished: set[str] = set()
        self._finishing: asyncio.Task[None] | None = None
        self.is_indexed = False

    def publish(self, path: str, *, always: bool = False) -> None:
        vault, document = self._workspace.vault, self._workspace.documents.get(path)
        is_there = document is not None or path in vault.index.files
        diagnostics = self._diagnostics(vault, path) if is_there else []
        sent = self._quick.pop(path, self._published.get(path, []))
        if document and gains_from_focus(vault, path):
            self._quick[path] = diagnostics
            self._unfinished.add(path)
            if self._finishing is None or self._finishing.done():
                self._finishing = asyncio.ensure_future(self._finish())
        if always or diagnostics != sent:
            self._send(path, document.uri if document else self._uris.uri(path), diagnostics)

    def _diagnostics(self, vault: Vault, path: str) -> list[Json]:
        findings = findings_in(vault, path, Diagnoser(vault, guessing=self.is_indexed))
        lines = LineTable(text_of(vault, path) if findings else "")
        return [diagnostic(finding, lines, vault.config) for finding in findings]

    async def _finish(self) -> None:
        """Adds the slow inspections' findings, on a thread, once typing has paused."""
        while self._unfinished:
            path = self._unfinished.pop()
            await asyncio.sleep(_PAUSE_SECONDS)
            if path in self._unfinished or path not in self._workspace.documents:
                continue
            vault = self._workspace.vault.copy(with_buffers=True)
            vault.in_focus = frozenset([path])
            diagnostics = await asyncio.to_thread(self._diagnostics, vault, path)
            document = self._workspace.documents.get(path)
            is_new = path not in self._unfinished and diagnostics != self._published.get(path, [])
            if document and is_new:
                self._send(path, document.uri, diagnostics)

    def clear(self, path: str, uri: str) -> None:
        self._quick.pop(path, None)
        self._send(path, uri, [])

    def _send(self, path: str, uri: str, diagnostics: list[Json]) -> None:
        self._published.pop(path, None)
        if diagnostics:
            self._published[path] = diagnostics
        params: Json = {"uri": uri, "diagnostics": diagnostics}
        if document := self._workspace.documents.get(path):
            params["version"] = document.version
        self._notify("textDocument/publishDiagnostics", params)

    def follow(self, effect: Effect) -> None:
        """Bring the other notes up to date shortly, so that typing is answered first."""
        self._waiting.add(effect)
        if self._task is None or self._task.done():
            self._task = asyncio.ensure_future(self._catch_up())

    async def _catch_up(self) -> None:
        while self._waiting.paths or self._waiting.is_wide:
            await asyncio.sleep(_SETTLE_SECONDS)
            effect, self._waiting = self._waiting, Effect()
            workspace = self._workspace
            affected = workspace.affected_by(effect) if self.is_indexed else set()
            inspected = any(affects_inspections(workspace.vault, path) for path in effect.paths)
            is_wide = effect.is_wide or inspected
            shown = [*workspace.documents, *self._published]
            if not is_wide and (self.is_indexed or not effect.reanchored):
                shown = [path for path in shown if path in affected or path in effect.paths]
            for path in dict.fromkeys([*shown, *sorted(affected)[:_MAX_CLOSED_NOTES]]):
                self.publish(path)
                await asyncio.sleep(0)
            paths = sorted(affected | effect.paths)
            is_wide = is_wide or len(paths) > _MAX_NAMED_PATHS or not self.is_indexed
            named, edited = paths[:_MAX_NAMED_PATHS], sorted(effect.edited)[:_MAX_NAMED_PATHS]
            self._notify(CHANGED, {"paths": named, "everything": is_wide, "edited": edited})
