"""Watches the vault's folder. It always runs, since few clients see every change."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable
from pathlib import Path

_QUIET_MS = 25
_LONGEST_WAIT_MS = 300
_POLL_MS = 2000


async def start_watching(root: Path, on_change: Callable[[set[str]], None]) -> None:
    """Returns once changes are seen. `on_change` gets their vault paths, on the event loop."""
    loop, is_ready = asyncio.get_running_loop(), threading.Event()

    def report(paths: set[str]) -> None:
        loop.call_soon_threadsafe(on_change, paths)

    threading.Thread(target=_watch, args=(root, report, is_ready), daemon=True).start()
    await asyncio.to_thread(is_ready.wait)


def _watch(root: Path, on_change: Callable[[set[str]], None], is_ready: threading.Event) -> None:
    # Where the system has no watches left to give, poll.
    for force_polling in (None, True):
        try:
            import watchfiles

            for changes in watchfiles.watch(
                root,
                watch_filter=None,
                debounce=_LONGEST_WAIT_MS,
                step=_QUIET_MS,
                rust_timeout=_QUIET_MS,
                yield_on_timeout=True,
                force_polling=force_polling,
                poll_delay_ms=_POLL_MS,
                ignore_permission_denied=True,
            ):
                is_ready.set()
                if changes:
                    on_change({_vault_path(root, file) for _, file in changes})
        except Exception:
            logging.getLogger(__name__).exception("Watching %s failed", root)
            on_change({""})
    is_ready.set()


def _vault_path(root: Path, file: str) -> str:
    path = os.path.relpath(file, root).replace(os.sep, "/")
    return "" if path == "." else path
