"""Write a MemoryLane vault's nodes and edges to _meta/graph.json."""

from wikiwright.api.operations.evidence import graph
from wikiwright.api.table import NoParams
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.evidence.graph import GraphReport
from wikiwright.evidence.location import find_vault
from wikiwright.wording import plural


def main(arguments: list[str]) -> int:
    return Command(__name__, writes=True).run(arguments, _graph)


def _graph(call: Call) -> int:
    session = call.open(find_vault(call.options.vault))
    return run_plan(call, session, lambda *_: graph(session, NoParams()), _describe)


def _describe(report: GraphReport) -> str:
    held = f"{report.path} holds {plural(report.nodes, 'node')} and {plural(report.edges, 'edge')}."
    return "\n".join([held, *(f"Skipped {why}" for why in report.skipped)])
