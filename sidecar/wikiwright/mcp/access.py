"""Enforces what each operation declares that it needs.

Two things stay the user's: opening the source gate, and naming a file outside the vault or an
address.
"""

import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from wikiwright.api.table import Needs, Operation
from wikiwright.errors import RefusedError

Arguments = dict[str, Any]

GATE_PARAMETER = "sources"
_SHOWN_QUESTION = 200
_GATE_CLOSED = (
    "Only the user can open the source gate, and it is closed. Go on without the source, or ask "
    "them to start the server with --sources yes."
)


class ToolCall(NamedTuple):
    """What the server can do for one call."""

    run: Callable[[Arguments, bool], Awaitable[Any]]
    """Runs the operation, with the gate open or closed."""
    closed_sources: Callable[[], Awaitable[list[str]]]
    """The files behind the gate that the arguments ask to see."""
    ask_user: Callable[[str], Awaitable[bool]]


class Access:
    def __init__(self, root: Path, allowed: list[str], sources: bool | None) -> None:
        """`allowed` (real folders and addresses) and `sources` are the user's start-up flags."""
        self._root, self._sources = root, sources
        self._granted: str | None = None
        self._folders = [Path(place) for place in allowed if "://" not in place]
        self._addresses = [place for place in allowed if "://" in place]

    def offers(self, operation: Operation) -> bool:
        """One that only delivers to a place is left out while no such place is allowed."""
        needs = operation.needs
        if needs is None or operation.effect != "write":
            return needs is not None
        return bool((self._folders or not needs.output) and (self._addresses or not needs.address))

    async def call(self, operation: Operation, arguments: Arguments, call: ToolCall) -> Any:
        needs = operation.needs or Needs()
        self._refuse_outside(needs, arguments)
        if needs.sources == "parameter":
            return await self._answer(operation, arguments, call)
        wanted = ["the sources"] if needs.sources == "all" else []
        if needs.opens or any(map(arguments.get, (*needs.shows, needs.hands_out))):
            wanted += [f"the source {source}" for source in await call.closed_sources()]
        if wanted and not await self._opens(f"Let the agent read {' and '.join(wanted)}?", call):
            raise RefusedError(needs.refusal, _GATE_CLOSED)
        return await call.run(arguments, bool(wanted or self._sources))

    async def _opens(self, question: str, call: ToolCall) -> bool:
        return await call.ask_user(question) if self._sources is None else self._sources

    async def _answer(self, operation: Operation, arguments: Arguments, call: ToolCall) -> Any:
        """Whatever the agent sent for the gate is replaced. An answer is filed as it was given."""
        question = arguments.get("question", "")
        answer = (operation.effect == "plan" and question == self._granted) or self._sources
        result = await call.run(arguments | {GATE_PARAMETER: answer}, bool(answer))
        gate = result.get("gate")
        if not gate or not gate["wanted"] or gate["granted"]:
            return result
        shown = " ".join(question.split())[:_SHOWN_QUESTION]
        if not await self._opens(f"Read the sources to answer {shown!r}? {gate['reason']}", call):
            return result
        self._granted = question
        return await call.run(arguments | {GATE_PARAMETER: True}, True)

    def _refuse_outside(self, needs: Needs, arguments: Arguments) -> None:
        here = Path.cwd()
        tests: dict[str, Callable[[str], bool]] = {
            needs.address: lambda url: any(_is_under(url, base) for base in self._addresses),
            needs.output: lambda file: _is_inside(self._root, file, self._folders),
            needs.repository: lambda path: _is_inside(here, path, [here.resolve(), *self._folders]),
        }
        for parameter, is_allowed in tests.items():
            if parameter and (place := arguments.get(parameter)) and not is_allowed(str(place)):
                message = (
                    f"Only the user can name {place}. Ask them to run this command themselves, or "
                    "to start the server with --allow for that place."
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
