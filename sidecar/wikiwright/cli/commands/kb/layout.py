"""Say which folders are taken for pages and sources, and settle it where that is in doubt."""

from wikiwright.api.operations.layout import LayoutParams, layout
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan


def main(arguments: list[str]) -> int:
    return Command(__name__, writes=True).run(arguments, _layout)


def _layout(call: Call) -> int:
    session = call.open()
    return run_plan(
        call,
        session,
        lambda answers, _: layout(session, LayoutParams(answers)),
        lambda report: "\n".join(report.lines),
    )
