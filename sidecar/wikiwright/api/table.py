"""The one table of operations."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple, get_type_hints

import msgspec
from msgspec import Struct

from wikiwright.api import operations
from wikiwright.api.discovery import modules_of
from wikiwright.api.session import Session
from wikiwright.errors import WikiwrightError


class NoParams(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Operation(NamedTuple):
    name: str
    run: Callable[[Session, Any], Any]
    """Its annotations are the operation's types, and its docstring the description."""
    effect: Literal["read", "plan", "write"] = "read"
    """`plan` returns an Outcome and writes nothing; a door gives it the disk, not the buffers."""
    uses_index: bool = False
    """It reads every note's facts, so a door that is indexing should finish first."""

    @property
    def params(self) -> Any:
        return get_type_hints(self.run)["params"]

    @property
    def result(self) -> Any:
        return get_type_hints(self.run)["return"]

    def call(self, session: Session, params: object) -> Any:
        """Run with parameters that came as JSON, and return JSON types."""
        try:
            typed = msgspec.convert({} if params is None else params, self.params)
        except msgspec.ValidationError as error:
            raise WikiwrightError("bad-params", f"{self.name}: {error}") from None
        return msgspec.to_builtins(self.run(session, typed))


@cache
def all_operations() -> dict[str, Operation]:
    listed = (operation for module in modules_of(operations) for operation in module.OPERATIONS)
    return {operation.name: operation for operation in listed}
