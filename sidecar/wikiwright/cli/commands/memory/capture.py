"""Save what an agent has learned.

Reads {"nodes": [{"type", "title", "body"}]} on stdin.
"""

import json
import sys

from wikiwright import limits
from wikiwright.api.operations.memory import capture_nodes
from wikiwright.api.session import Outcome
from wikiwright.cli.command import Call
from wikiwright.cli.commands.memory._shared import memory_command, open_session, run_memory_plan
from wikiwright.dialogue import Answer
from wikiwright.errors import WikiwrightError
from wikiwright.memory.capture_request import CaptureReport, CaptureRequest
from wikiwright.vault.reading import read_bytes

_SHAPE = 'Send {"nodes": [{"type": …, "title": …, "body": …}]}, or {"nodes": []} for nothing.'


def main(arguments: list[str]) -> int:
    command = memory_command(__name__, writes=True)
    add = command.add_argument
    add("directory", nargs="?", metavar="DIR", help="default: the current folder")
    add("--session", metavar="ID", help="default: $CLAUDE_CODE_SESSION_ID")
    add(
        "--input", metavar="FILE", help="read the nodes from here, which leaves stdin for questions"
    )
    return command.run(arguments, _capture)


def _capture(call: Call) -> int:
    options = call.options
    nodes, session = _read_nodes(options.input), open_session(call)
    report = CaptureReport()

    def step(answers: tuple[Answer, ...], digest: str | None) -> Outcome[CaptureReport]:
        nonlocal report
        request = CaptureRequest((), options.directory, options.session, answers)
        outcome = capture_nodes(session, request, nodes, is_trial=options.dry_run)
        report = outcome.report or report
        return outcome

    status = run_memory_plan(call, session, step, lambda done: done.text)
    return status or int(bool(nodes) and len(report.rejected) == len(nodes))


def _read_nodes(file: str | None) -> list[object]:
    source = file or "stdin"
    if not file and (sys.stdin is None or sys.stdin.isatty()):
        raise WikiwrightError("usage", f"The nodes come on stdin, or from --input FILE. {_SHAPE}")
    data = read_bytes(file, file) if file else sys.stdin.buffer.read(limits.NOTE_BYTES + 1)
    try:
        if len(data) > limits.NOTE_BYTES:
            raise ValueError(f"it is larger than {limits.NOTE_BYTES // limits.MEBIBYTE} MiB")
        # A decimal stays as written: version 1.10 is not version 1.1.
        sent = json.loads(data, parse_float=str, strict=False)
    except (ValueError, RecursionError) as error:
        raise WikiwrightError(
            "bad-input", f"{source} is not usable JSON: {error}. {_SHAPE}"
        ) from None
    nodes = sent.get("nodes") if isinstance(sent, dict) else None
    if not isinstance(nodes, list):
        raise WikiwrightError("bad-input", f"{source} holds no list of nodes. {_SHAPE}")
    return nodes
