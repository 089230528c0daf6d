"""Move a note, attachment or folder, and rewrite the links to it."""

import os
from pathlib import Path

from wikiwright.api.operations.links import RenameParams, rename
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.links.rename import RenameReport
from wikiwright.wording import plural


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("old", metavar="OLD", help="a path, or a note's name")
    command.add_argument("new", metavar="NEW", help="a path, or with two names the new name")
    return command.run(arguments, _rename)


def _rename(call: Call) -> int:
    session, old, new = call.open(), call.options.old, call.options.new
    root, working = session.vault.root, Path.cwd().resolve()
    # A path is read from the working folder if OLD is there and it stays in the vault.
    if (working / old).exists() or (working / f"{old}.md").exists():
        old, new = (
            os.path.join(working, path) if (working / path).resolve().is_relative_to(root) else path
            for path in (old, new)
        )
    return run_plan(
        call,
        session,
        lambda answers, _: rename(session, RenameParams(old, new, answers)),
        _describe,
    )


def _describe(report: RenameReport) -> str:
    lines = [f"Moved {move.old} to {move.new}." for move in report.moved]
    lines.append(f"Rewrote {plural(report.links, 'link')}.")
    return "\n".join(lines + [f"Left {left.path}: {left.why}" for left in report.left])
