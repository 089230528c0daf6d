"""The help for `wikiwright` and for a group of its commands."""

from types import ModuleType

from wikiwright import __version__
from wikiwright.api.discovery import modules_of
from wikiwright.cli.command import program_name
from wikiwright.cli.pipes import ignore_closed_pipe
from wikiwright.cli.terminal import Terminal
from wikiwright.errors import WikiwrightError


def show_overview(group: ModuleType, words: list[str]) -> int:
    program, terminal = program_name(group.__name__), Terminal(as_json="--json" in words)
    if words[:1] in (["--version"], ["-V"]):
        terminal.say(f"wikiwright {__version__}")
        return 0
    if words and words[0] not in ("-h", "--help", "help"):
        message = f"{words[0]!r} is not a command. Run {program} --help to see them."
        return terminal.fail(WikiwrightError("usage", message))
    lines = [f"usage: {program} COMMAND [options]\n\n{group.__doc__}\n"]
    for module in modules_of(group):
        name = program_name(module.__name__).rpartition(" ")[2]
        lines.append(f"  {name:<16}{(module.__doc__ or '').splitlines()[0]}")
    try:
        terminal.say("\n".join([*lines, f"\nRun {program} COMMAND --help for its options."]))
    except OSError as error:
        if not ignore_closed_pipe(error):
            raise
    return 0 if words else 2
