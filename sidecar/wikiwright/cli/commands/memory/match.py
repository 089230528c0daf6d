"""Show the subgraphs that belong to a repository, best first."""

from wikiwright.api.operations.memory import MatchParams, memory_match
from wikiwright.cli.command import Call
from wikiwright.cli.commands.memory._shared import memory_command, open_session


def main(arguments: list[str]) -> int:
    command = memory_command(__name__)
    command.add_argument("directory", nargs="?", metavar="DIR", help="default: the current folder")
    return command.run(arguments, _match)


def _match(call: Call) -> int:
    found = memory_match(open_session(call), MatchParams(call.options.directory))
    if call.terminal.as_json:
        call.terminal.json(found)
    else:
        lines = (f"{match.id}\t{match.entry}\tby {match.by}" for match in found.matches)
        call.terminal.say("\n".join(lines) or "MISS")
    return int(not found.matches)
