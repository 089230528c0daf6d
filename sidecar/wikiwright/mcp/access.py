"""What an agent may not do, although the user may.

Two things stay the user's: opening the source gate, and naming a file outside the vault or an
address. Every other operation is offered as it is.
"""

import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from wikiwright.api.table import Operation
from wikiwright.errors import RefusedError
from wikiwright.search.index import is_behind_gate
from wikiwright.vault.vault import Vault

Arguments = dict[str, Any]

# Setting up the device, and drawing a panel.
_NOT_FOR_AGENTS = ("installPlugin", "doctor", "tryModel", "evidenceSheet")
_GATE = "sources"
_BEHIND_GATE = ("ask", "fileAnswer")
_SHOWN_QUESTION = 200
WITHHELD_PARAMETERS = dict.fromkeys(_BEHIND_GATE, (_GATE,))
REACHES_OUT = ("kbDrop", "clewSend")
NOTES = {
    "contradictionSource": "The user is asked first, and may say no.",
    "kbDrop": "A `url` must be one that the user has allowed. Otherwise pass its `text`.",
    "memoryEnroll": "`directory` must be in the working folder, or one that the user has allowed.",
    "clewSave": "`to` must be in a folder that the user has allowed.",
    "clewSend": "`to` must be an address that the user has allowed.",
}
_GATE_CLOSED = (
    "Only the user can open the source gate, and it is closed. Go on without the source, or ask "
    "them to start the server with --sources yes."
)


class Run(NamedTuple):
    operation: Callable[[Arguments], Awaitable[Any]]
    ask_user: Callable[[str], Awaitable[bool]]


class Access:
    def __init__(self, root: Path, allowed: list[str], sources: bool | None) -> None:
        """`allowed` (real folders and addresses) and `sources` are the user's start-up flags."""
        self._root, self._sources = root, sources
        self._granted: str | None = None
        self._folders = [Path(place) for place in allowed if "://" not in place]
        self._addresses = [place for place in allowed if "://" in place]

    def offers(self, operation: Operation) -> bool:
        """Of the operations that write with no plan, only those known here."""
        writers = {"apply": True, "clewSave": self._folders, "clewSend": self._addresses}
        if operation.effect == "write":
            return bool(writers.get(operation.name))
        return operation.name not in _NOT_FOR_AGENTS

    async def call(self, name: str, arguments: Arguments, run: Run) -> Any:
        self._refuse_outside(name, arguments)
        if name in _BEHIND_GATE:
            return await self._ask(name, arguments, run)
        result = await run.operation(arguments)
        source = self._gated_source(name, arguments, result)
        if source and not await self._opens(f"Let the agent read the source {source}?", run):
            raise RefusedError("gate-closed", _GATE_CLOSED)
        return result

    async def _opens(self, question: str, run: Run) -> bool:
        return await run.ask_user(question) if self._sources is None else self._sources

    async def _ask(self, name: str, arguments: Arguments, run: Run) -> Any:
        """Whatever the agent sent for the gate is replaced. An answer is filed as it was given."""
        is_filing_granted = name != "ask" and arguments.get("question", "") == self._granted
        result = await run.operation(arguments | {_GATE: is_filing_granted or self._sources})
        gate = result.get("gate")
        if name != "ask" or not gate["wanted"] or gate["granted"]:
            return result
        question = " ".join(arguments["question"].split())[:_SHOWN_QUESTION]
        if not await self._opens(f"Read the sources to answer {question!r}? {gate['reason']}", run):
            return result
        self._granted = arguments["question"]
        return await run.operation(arguments | {_GATE: True})

    def _gated_source(self, name: str, arguments: Arguments, result: Any) -> str | None:
        """The file behind the gate whose text the result would show."""
        shown = result["path"] if name == "contradictionSource" else None
        if not (shown := arguments.get("note") if name == "kbDrop" else shown):
            return None
        vault = Vault(self._root)
        path = vault.path_of(shown)
        return path if is_behind_gate(vault, path) else None

    def _refuse_outside(self, name: str, arguments: Arguments) -> None:
        parameter = {"kbDrop": "url", "memoryEnroll": "directory"}.get(name, "to")
        place = arguments.get(parameter)
        if name not in (*REACHES_OUT, "memoryEnroll", "clewSave") or not place:
            return
        if name in REACHES_OUT:
            is_allowed = any(_is_under(str(place), address) for address in self._addresses)
        elif name == "clewSave":
            is_allowed = _is_inside(self._root, str(place), self._folders)
        else:
            is_allowed = _is_inside(Path.cwd(), str(place), [Path.cwd().resolve(), *self._folders])
        if not is_allowed:
            message = (
                f"Only the user can name {place}. Ask them to run this command themselves, or to "
                "start the server with --allow for that place."
            )
            raise RefusedError("not-allowed", message)


def _is_inside(start: Path, written: str, folders: list[Path]) -> bool:
    if "\0" in written:
        return False
    real = Path(os.path.realpath(start / os.path.expanduser(written)))
    return any(real.is_relative_to(folder) for folder in folders)


def _is_under(written: str, allowed: str) -> bool:
    """The same scheme, host and port, and a path at or below the allowed one."""
    try:
        url, base = urlsplit(written), urlsplit(allowed)
    except ValueError:
        return False
    steps = unquote(url.path).replace("\\", "/").split("/")
    is_below = f"{url.path}/".startswith(base.path.rstrip("/") + "/") and ".." not in steps
    return is_below and (url.scheme, url.netloc.lower()) == (base.scheme, base.netloc.lower())
