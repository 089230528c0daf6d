"""Starts the server on stdio."""

import logging
import os
import sys

from lsprotocol import types

from wikiwright import limits
from wikiwright.errors import RefusedError, WikiwrightError
from wikiwright.lsp import actions, completion, documents, navigation, renaming, requests, symbols
from wikiwright.lsp.base import Server, request_failed
from wikiwright.lsp.limited_input import TOO_LARGE, LimitedInput
from wikiwright.lsp.live import Live


def serve(root: str | None) -> int:
    # One stray print would corrupt the stream, so descriptor 1 becomes the log.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)
    # The thread that reads messages must not wait 5 ms for its turn behind one that computes.
    sys.setswitchinterval(0.0005)
    server, was_shut_down = Server(), False
    for feature in (documents, requests, completion, navigation, symbols, actions, renaming):
        feature.register(server)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        try:
            server.live = Live(server, params, root)
        except WikiwrightError as error:
            raise request_failed(error) from None
        server.live.start()

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        nonlocal was_shut_down
        was_shut_down = True

    @server.feature(TOO_LARGE)
    def too_large(params: None) -> None:
        limit = limits.MESSAGE_BYTES // limits.MEBIBYTE
        message = f"A message larger than the limit of {limit} MiB was skipped. Split the note."
        server.live.warn(message)
        raise request_failed(RefusedError("too-large", message))

    server.start_io(LimitedInput(sys.stdin.buffer), output)
    requests.WORKERS.shutdown(cancel_futures=True)
    if hasattr(server, "live"):
        server.live.vault.index.save()
    # The watcher's thread is inside native code, which a normal exit would pull away from under it.
    os._exit(0 if was_shut_down else 1)


def _is_unexpected(record: logging.LogRecord) -> bool:
    """A refusal is an answer, not a fault to log with a traceback."""
    if str(record.msg).startswith("Cancel notification"):
        return False  # The answer and the cancellation crossed.
    error = record.exc_info[1] if record.exc_info else None
    data = getattr(error, "data", None)
    return not (isinstance(data, dict) and "code" in data)
