"""Silence the hooks for one agent session."""

from wikiwright.cli.commands.memory._switch import switch


def main(arguments: list[str]) -> int:
    return switch(__name__, arguments, paused=True)
