"""Take back what install registered with Claude Code."""

from wikiwright.cli.commands.memory._registration import register


def main(arguments: list[str]) -> int:
    return register(__name__, arguments, wanted=False)
