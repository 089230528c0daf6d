"""Take back what install registered with Claude Code."""

from wikiwright.cli.commands.memory._shared import memory_command
from wikiwright.cli.commands.memory.install import run_registration


def main(arguments: list[str]) -> int:
    command = memory_command(__name__, writes=True)
    return command.run(arguments, lambda call: run_registration(call, wanted=False))
