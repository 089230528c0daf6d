"""Register the hooks, the slash commands and the MCP server with Claude Code."""

import os

from wikiwright.api.operations.agent_hooks import HooksParams, HooksReport, memory_install
from wikiwright.api.session import Session
from wikiwright.cli.command import Call
from wikiwright.cli.commands.memory._shared import memory_command
from wikiwright.cli.writing import run_plan
from wikiwright.memory.opening import open_memory
from wikiwright.setup.agent_files import config_folder


def main(arguments: list[str]) -> int:
    return memory_command(__name__, writes=True).run(arguments, run_registration)


def run_registration(call: Call, *, wanted: bool = True) -> int:
    session = Session(open_memory(os.path.realpath(config_folder())))
    params = HooksParams(call.options.vault, remove=not wanted)
    return run_plan(
        call, session, lambda *_: memory_install(session, params), lambda r: _describe(r, wanted)
    )


def _describe(report: HooksReport, wanted: bool) -> str:
    if not report.files:
        outcome = "Already installed." if wanted else "Nothing is installed."
    elif wanted:
        outcome = (
            "Installed. Start a new Claude Code session in a repository, and run /vault-enroll "
            "if it is not enrolled yet."
        )
    else:
        outcome = "Uninstalled. The memory vault is left as it is."
    return "\n".join([*report.notices, outcome])
