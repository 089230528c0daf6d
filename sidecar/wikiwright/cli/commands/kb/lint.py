"""Check the knowledge base's rules, write Orphan Watch and the log, and fix what you choose."""

from wikiwright.api.operations.kb_lint import FIXABLE, LintParams, LintReport, kb_lint
from wikiwright.api.session import Outcome
from wikiwright.cli.command import Call, Command
from wikiwright.cli.terminal import Terminal
from wikiwright.cli.writing import run_plan
from wikiwright.wording import plural

_SHOWN_OF_A_CODE = 20


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument(
        "--fix",
        nargs="?",
        const="all",
        action="append",
        default=[],
        metavar="CODE",
        help=f"fix this kind of drift, or with no CODE all of them: {', '.join(FIXABLE)}",
    )
    return command.run(arguments, _lint)


def _lint(call: Call) -> int:
    session, reports = call.open(), list[LintReport]()

    def step(*_: object) -> Outcome[LintReport]:
        outcome = kb_lint(session, LintParams(tuple(call.options.fix)))
        assert outcome.report
        reports.append(outcome.report)
        # Shown before the diff, so that it is seen also by someone who then says no.
        if not call.terminal.as_json:
            _show(call.terminal, outcome.report)
        return outcome

    status = run_plan(call, session, step, _describe)
    return status or int(any(p.severity != "information" for p in reports[-1].problems))


def _show(terminal: Terminal, report: LintReport) -> None:
    seen: dict[str, int] = {}
    # That a page is old says little, so those are only counted.
    for problem in (problem for problem in report.problems if problem.code != "kb-stale"):
        seen[problem.code] = seen.get(problem.code, 0) + 1
        if seen[problem.code] <= _SHOWN_OF_A_CODE:
            place = f"{problem.path}:{problem.line}:{problem.column}:"
            terminal.say(f"{place} {problem.severity} {problem.code} {problem.message}")
    if hidden := sum(max(count - _SHOWN_OF_A_CODE, 0) for count in seen.values()):
        terminal.say(f"… and {hidden:,} more, which wikiwright check lists.", "dim")
    terminal.say(("\n" if seen else "") + _headline(report), "bold")
    for count in report.counts:
        advice = f" (to fix: wikiwright kb lint --fix {count.fix})" if count.fix else ""
        terminal.say(f"  {count.label}: {count.count:,}{advice}")
    for note in report.notes:
        terminal.say(note, "yellow")
    terminal.say()


def _headline(report: LintReport) -> str:
    found = plural(len(report.problems), "problem") if report.problems else "no problems"
    fixed = f" after {report.fixed:,} fixed" if report.fixed else ""
    return f"{plural(report.pages, 'page')}, {found}{fixed}."


def _describe(report: LintReport) -> str:
    return f"Lint is done: {report.fixed:,} fixed, {len(report.problems):,} left."
