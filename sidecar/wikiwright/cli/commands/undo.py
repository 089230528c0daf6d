"""Take back the last applied change."""

from wikiwright.api.operations.history import UndoParams, UndoReport, undo
from wikiwright.api.session import Outcome
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument(
        "change", nargs="?", type=int, metavar="ID", help="from wikiwright history"
    )
    return command.run(arguments, _undo)


def _undo(call: Call) -> int:
    session, change = call.open(), call.options.change

    def step(_: object, digest: str | None) -> Outcome[UndoReport]:
        # A plan that is made again must take back the same change, not the one before it.
        return undo(session, UndoParams(int(digest) if digest else change))

    return run_plan(call, session, step, lambda r: f"Undone: {r.undone.title}")
