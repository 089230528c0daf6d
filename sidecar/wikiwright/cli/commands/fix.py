"""Fix the links that have exactly one certain answer."""

from wikiwright.api.operations.links import FixParams, Pick, fix
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.links.fix_all import FixReport
from wikiwright.wording import plural


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("paths", nargs="*", metavar="PATH", help="default: the whole vault")
    command.add_argument(
        "--pick",
        nargs=2,
        action="append",
        default=[],
        metavar=("TARGET", "PATH"),
        help="also point every broken or ambiguous link to TARGET at the file PATH",
    )
    return command.run(arguments, _fix)


def _fix(call: Call) -> int:
    session = call.open()
    picks = tuple(Pick(*pick) for pick in call.options.pick)
    params = FixParams(call.paths(session, call.options.paths), picks=picks)
    return run_plan(call, session, lambda *_: fix(session, params), _describe)


def _describe(report: FixReport) -> str:
    left = f" {report.remaining:,} left for you to decide: run wikiwright check."
    fixed = f"Fixed {plural(report.fixed, 'link')}." + (left if report.remaining else "")
    return "\n".join([fixed, *(f"Skipped {why}" for why in report.skipped)])
