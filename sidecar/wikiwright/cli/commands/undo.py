"""Take back the last applied change."""

from wikiwright.api.operations.history import UndoParams, undo
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument(
        "change", nargs="?", type=int, metavar="ID", help="from wikiwright history"
    )
    return command.run(arguments, _undo)


def _undo(call: Call) -> int:
    session, params = call.open(), UndoParams(call.options.change)
    return run_plan(
        call, session, lambda *_: undo(session, params), lambda r: f"Undone: {r.undone.title}"
    )
