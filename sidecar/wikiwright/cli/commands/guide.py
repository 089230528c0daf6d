"""Print how an agent should work on the wiki, to add to an AGENTS.md."""

from wikiwright.cli.command import Call, Command
from wikiwright.setup.guidance import guidance


def main(arguments: list[str]) -> int:
    return Command(__name__).run(arguments, _guide)


def _guide(call: Call) -> int:
    if call.terminal.as_json:
        call.terminal.json({"markdown": guidance()})
    else:
        call.terminal.say(guidance())
    return 0
