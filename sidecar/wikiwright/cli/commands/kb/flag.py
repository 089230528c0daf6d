"""Record that a raw source or another page contradicts a claim on a page."""

from msgspec.structs import replace

from wikiwright.api.operations.correct import flag
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.kb.flag.workflow import FlagReport, FlagRequest
from wikiwright.vault.paths import stem_of


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    add = command.add_argument
    add("page", metavar="PAGE", help="a slug or a path")
    add("--existing", default="", metavar="TEXT", help="what the page claims")
    add("--new", default="", metavar="TEXT", help="what contradicts it")
    add("--source", default="", metavar="RAW|PAGE", help="where the new claim is made")
    add("--summary", default="", metavar="TEXT", help="the conflict, in one line")
    add(
        "--existing-source",
        action="append",
        default=[],
        metavar="RAW",
        help="what the existing claim rests on; default: the page's sources that state it",
    )
    return command.run(arguments, _flag)


def _flag(call: Call) -> int:
    session, options = call.open(), call.options
    request = FlagRequest(
        options.page,
        options.existing,
        options.new,
        options.source,
        options.summary,
        tuple(options.existing_source),
        attended=call.terminal.can_ask and not options.yes,
    )
    return run_plan(
        call, session, lambda answers, _: flag(session, replace(request, answers=answers)), _told
    )


def _told(report: FlagReport) -> str:
    done = "Flagged a contradiction on" if report.added else "This contradiction is open already on"
    rests = ", ".join(report.existing_sources)
    rests = rests and f"The existing claim is taken to rest on {rests}.\n"
    return f"{done} {report.page}.\n{rests}Next: wikiwright resolve {stem_of(report.page)}"
