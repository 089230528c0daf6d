"""Write a page from standard input, and say what is wrong with what is new in it."""

import sys

from wikiwright import limits
from wikiwright.api.operations.pages import WriteParams, WriteReport, kb_write
from wikiwright.api.session import Outcome
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.vault.reading import decode

_SHOWN_LEADS = 3


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("page", metavar="PAGE", help="a slug or a path")
    command.add_argument("--digest", default="", help="from kb read: refuse if the page changed")
    return command.run(arguments, _write)


def _write(call: Call) -> int:
    session, terminal = call.open(), call.terminal
    text = decode(sys.stdin.buffer.read(limits.NOTE_BYTES + 1), "Standard input")
    params = WriteParams(call.options.page, text, call.options.digest)

    def step(*_: object) -> Outcome[WriteReport]:
        outcome = kb_write(session, params)
        for line in _findings(outcome.report) if outcome.report and not terminal.as_json else ():
            terminal.say(line, "yellow")
        return outcome

    return run_plan(call, session, step, lambda report: f"{report.path} has this text now.")


def _findings(report: WriteReport) -> list[str]:
    return [
        *(f"{p.path}:{p.line}: {p.code}: {p.message}" for p in report.problems),
        *(f"{c.path}:{c.line}: differs: {c.why}" for c in report.claims if c.status == "differs"),
        *map(str, report.duplicates),
        *(
            f"{lead.a.path}:{lead.a.line}: compare {lead.b.path}:{lead.b.line}: {lead.b.text}"
            for lead in report.leads[:_SHOWN_LEADS]
        ),
    ]
