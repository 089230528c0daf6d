"""Add a raw source to those that a page cites."""

from wikiwright.api.operations.verify import CiteParams, kb_cite
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("page", metavar="PAGE", help="a slug or a path")
    command.add_argument("source", metavar="RAW", help="the source's path")
    return command.run(arguments, _cite)


def _cite(call: Call) -> int:
    session, params = call.open(), CiteParams(call.options.page, call.options.source)
    return run_plan(
        call,
        session,
        lambda *_: kb_cite(session, params),
        lambda report: f"{report.page} cites {report.source}.",
    )
