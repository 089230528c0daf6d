"""The server's input, with a limit on the size of one message."""

import io
import json
import re
from typing import BinaryIO

from wikiwright import limits

TOO_LARGE = "$/wikiwright/tooLarge"
_REQUEST_ID = re.compile(rb'\s*\{(?:\s*"jsonrpc"\s*:\s*"2.0"\s*,)?\s*"id"\s*:\s*(\d+|"[\w-]*")')


class LimitedInput(io.BufferedReader):
    """Skips a message that is past the limit, and hands the server one that says so instead."""

    def __init__(self, stream: BinaryIO) -> None:
        super().__init__(io.FileIO(stream.fileno(), closefd=False))

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or size <= limits.MESSAGE_BYTES:
            return super().read(size)
        beginning = super().read(limits.MEBIBYTE)
        size -= len(beginning)
        while size and (skipped := super().read(min(size, limits.MEBIBYTE))):
            size -= len(skipped)
        stand_in = {"jsonrpc": "2.0", "method": TOO_LARGE}
        if request := _REQUEST_ID.match(beginning):
            stand_in["id"] = json.loads(request[1])
        return json.dumps(stand_in).encode()
