"""Let the hooks of a paused session work again."""

from wikiwright.cli.commands.memory.pause import switch


def main(arguments: list[str]) -> int:
    return switch(__name__, arguments, paused=False)
