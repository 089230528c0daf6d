"""Start a knowledge base: its folders, indexes and log."""

from wikiwright.api.operations.sources import kb_init
from wikiwright.api.table import NoParams
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.kb.scaffold import InitReport


def main(arguments: list[str]) -> int:
    return Command(__name__, writes=True).run(arguments, _init)


def _init(call: Call) -> int:
    session = call.open()
    return run_plan(call, session, lambda *_: kb_init(session, NoParams()), _describe)


def _describe(report: InitReport) -> str:
    place = f"in {report.root}/" if report.root else "at the vault's root"
    if not report.created:
        return f"There is a knowledge base {place} already. Nothing was changed."
    return f"Started a knowledge base {place}. Add a source with wikiwright kb drop FILE|URL|-."
