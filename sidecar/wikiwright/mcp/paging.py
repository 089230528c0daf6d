"""`offset` and `limit` for the tools whose result is one long list."""

from typing import Annotated, Any

import msgspec

from wikiwright.api.table import Operation
from wikiwright.errors import WikiwrightError
from wikiwright.mcp.schemas import Schema

_NEXT = "next_offset"


class _Wanted(msgspec.Struct):
    offset: Annotated[int, msgspec.Meta(ge=0)] = 0
    limit: Annotated[int, msgspec.Meta(ge=0)] | None = None


def add_paging(operation: Operation, given: Schema, returned: Schema) -> None:
    if listed := operation.reply.paged:
        about = f"Skip so many `{listed}`. A reply that has more gives `{_NEXT}`."
        given["properties"].setdefault("limit", {"type": "integer"})
        given["properties"]["offset"] = {"type": "integer", "description": about}
        returned["properties"][_NEXT] = {"type": "integer"}


class Paging:
    def __init__(self, operation: Operation, arguments: dict[str, Any], usual: int | None) -> None:
        """Takes its parameters out of `arguments`. `usual` is the limit where none is given."""
        self._list, self._length = operation.reply.paged, 0
        if not self._list:
            return
        own = next((f for f in msgspec.structs.fields(operation.params) if f.name == "limit"), None)
        given = {name: arguments.pop(name) for name in ("offset", "limit") if name in arguments}
        try:
            wanted = msgspec.convert(given, _Wanted)
        except msgspec.ValidationError as error:
            raise WikiwrightError("bad-params", str(error)) from None
        limit = usual or (own.default if own else None) if wanted.limit is None else wanted.limit
        self._start, self._end = wanted.offset, None if limit is None else wanted.offset + limit
        if own and self._end is not None:
            arguments["limit"] = self._end + 1  # One more tells whether there is a next page.

    def page_of(self, result: dict[str, Any]) -> dict[str, Any]:
        if not self._list:
            return result
        self._length = len(result[self._list])
        return result | {self._list: result[self._list][self._start : self._end]}

    def with_next(self, shown: dict[str, Any]) -> dict[str, Any]:
        """`shown` may have been cut further."""
        end = self._start + len(shown[self._list]) if self._list else 0
        return shown | {_NEXT: end} if end < self._length else shown
