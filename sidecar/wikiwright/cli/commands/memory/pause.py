"""Silence the hooks for one agent session."""

from wikiwright.cli.command import Call
from wikiwright.cli.commands.memory._shared import memory_command
from wikiwright.errors import WikiwrightError
from wikiwright.memory.hook import NOW_ON, NOW_PAUSED
from wikiwright.memory.state import PAUSED, SESSION_VARIABLE, current_session


def main(arguments: list[str]) -> int:
    return switch(__name__, arguments, paused=True)


def switch(module_name: str, arguments: list[str], *, paused: bool) -> int:
    def work(call: Call) -> int:
        state = current_session(call.options.session)
        if state is None:
            message = f"There is no session to act on. Give --session ID or set {SESSION_VARIABLE}."
            raise WikiwrightError("no-session", message)
        if paused:
            state.write(PAUSED)
        else:
            state.clear(PAUSED)
        if call.terminal.as_json:
            call.terminal.json({"session": state.id, "paused": paused})
        else:
            call.terminal.say(NOW_PAUSED if paused else NOW_ON)
        return 0

    command = memory_command(module_name)
    command.add_argument("--session", metavar="ID", help=f"default: ${SESSION_VARIABLE}")
    return command.run(arguments, work)
