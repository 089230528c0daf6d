"""Fills the index on the event loop, in slices short enough that requests do not notice."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from wikiwright.lsp.workspace import LiveVault

_SLICE_SECONDS = 0.002
# Reading one message takes the loop several turns; after a message, more usually follow.
_STAND_BACK_SECONDS = 0.01
_LONGEST_PAUSE_SECONDS = 0.1
_REPORT_SECONDS = 0.2

Step = TypeVar("Step")


class Indexer:
    def __init__(self, workspace: LiveVault, report: Callable[[int, int], None]) -> None:
        self._workspace, self._report = workspace, report
        self._last_message = self._last_report = 0.0

    def stand_back(self) -> None:
        self._last_message = time.monotonic()

    async def run(self) -> None:
        index = self._workspace.vault.index
        # Facts hold no cycles, and collecting among them would pause for longer and longer.
        gc.disable()
        try:
            await self._in_slices(index.load_steps(), self._tell)
            await self._in_slices(index.name_steps())
            await self._in_slices(index.linking_steps())
        finally:
            gc.freeze()
            gc.enable()
        self._workspace.forget_catalogue()

    async def _in_slices(
        self, steps: Iterator[Step], tell: Callable[[Step], None] | None = None
    ) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        for step in steps:
            if (now := time.monotonic()) > deadline:
                if tell:
                    tell(step)
                await asyncio.sleep(0)
                while self._is_client_busy() and time.monotonic() - now < _LONGEST_PAUSE_SECONDS:
                    await asyncio.sleep(_STAND_BACK_SECONDS)
                deadline = time.monotonic() + _SLICE_SECONDS

    def _is_client_busy(self) -> bool:
        return time.monotonic() - self._last_message < _STAND_BACK_SECONDS

    def _tell(self, step: tuple[int, int]) -> None:
        if (now := time.monotonic()) - self._last_report > _REPORT_SECONDS:
            self._last_report = now
            self._report(*step)
