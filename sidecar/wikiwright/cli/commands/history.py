"""List the changes applied on this device, newest first."""

from wikiwright.api.operations.history import history
from wikiwright.api.table import NoParams
from wikiwright.cli.command import Call, Command
from wikiwright.wording import plural


def main(arguments: list[str]) -> int:
    return Command(__name__).run(arguments, _history)


def _history(call: Call) -> int:
    result, terminal = history(call.open(), NoParams()), call.terminal
    if terminal.as_json:
        terminal.json(result)
        return 0
    for change in result.history:
        when, files = change.time[:16].replace("T", " "), plural(len(change.paths), "file")
        line = f"{change.id:>4}  {when}  {change.title} ({files})"
        terminal.say(line + (", undone" if change.undone else ""), "dim" if change.undone else "")
    if not result.history:
        terminal.say("No change has been applied to this vault on this device.")
    return 0
