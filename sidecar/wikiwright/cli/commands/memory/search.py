"""Search the memory of every repository."""

from wikiwright.api.operations.memory import MemorySearchParams, memory_search
from wikiwright.cli.command import Call
from wikiwright.cli.commands.memory._shared import memory_command, open_session


def main(arguments: list[str]) -> int:
    command = memory_command(__name__)
    add = command.add_argument
    add("query", nargs="+", metavar="QUERY")
    add("-k", type=int, default=8, metavar="N", help="how many results, up to 50; default: 8")
    add("--subgraph", action="append", default=[], metavar="ID", help="only this one, or namespace")
    return command.run(arguments, _search)


def _search(call: Call) -> int:
    options, terminal = call.options, call.terminal
    params = MemorySearchParams(" ".join(options.query), options.k, tuple(options.subgraph))
    found = memory_search(open_session(call), params)
    if terminal.as_json:
        terminal.json(found)
        return 0
    for result in found.results:
        terminal.write(
            f"{terminal.styled(result.title, 'bold')}  {terminal.styled(result.path, 'dim')}\n"
        )
        if result.snippet:
            terminal.say(f"  {result.snippet}")
    for why in found.skipped:
        terminal.warn(f"Skipped {why}")
    if not found.results:
        terminal.say(f"Nothing in {found.root} matches.")
    return 0
