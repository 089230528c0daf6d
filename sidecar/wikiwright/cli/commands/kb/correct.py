"""Correct a fact wherever it is stated."""

from msgspec.structs import replace

from wikiwright.api.operations.correct import correct
from wikiwright.claims.corrections.search import report_text
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.kb.correct.start import split_place
from wikiwright.kb.correct.workflow import CorrectRequest


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    add = command.add_argument
    add("--old", required=True, metavar="TEXT", help='the wrong value, such as "19 tools"')
    add("--new", required=True, metavar="TEXT", help="the right one, in the same words")
    add("--about", default="", metavar="SUBJECT", help="only statements about this subject")
    add("--at", default="", metavar="PATH:LINE", help="start from this statement, and its copies")
    return command.run(arguments, _correct)


def _correct(call: Call) -> int:
    session, options = call.open(), call.options
    attended = call.terminal.can_ask and not options.yes and not options.dry_run
    path, place = split_place(options.at) if options.at else ("", ())
    at = ":".join([*call.paths(session, [path]), *map(str, place)]) if path else ""
    request = CorrectRequest(options.old, options.new, options.about, at, attended=attended)
    return run_plan(
        call,
        session,
        lambda answers, _: correct(session, replace(request, answers=answers)),
        report_text,
    )
