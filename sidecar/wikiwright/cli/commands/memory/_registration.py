"""`install` and `uninstall`: a plan like any other, on the agent's settings instead of a vault."""

import os

from msgspec import Struct

from wikiwright.api.session import Applied, Outcome, Session
from wikiwright.cli.command import Call
from wikiwright.cli.commands.memory._shared import memory_command as parser_for
from wikiwright.cli.writing import run_plan
from wikiwright.memory.hook import MUTATING_TOOLS
from wikiwright.memory.instructions import capture_instructions, memory_command
from wikiwright.memory.location import chosen_root, launcher
from wikiwright.memory.opening import open_memory
from wikiwright.setup.agent_commands import slash_commands
from wikiwright.setup.agent_files import apply_outside, config_folder
from wikiwright.setup.agent_settings import Registration, plan_registration
from wikiwright.vault.plan import Proposal


class _Report(Struct, frozen=True):
    files: list[str]
    notices: list[str]


class _SettingsSession(Session):
    def apply(self, plan_id: str) -> Applied:
        plan = self.shelf.get(plan_id)[1]
        apply_outside(plan)
        return Applied(0, plan.title, tuple(plan.paths()), [])


def register(module_name: str, arguments: list[str], *, wanted: bool) -> int:
    def work(call: Call) -> int:
        session = _SettingsSession(open_memory(os.path.realpath(config_folder())))

        def step(*_: object) -> Outcome[_Report]:
            registration = _registration(chosen_root(call.options.vault)) if wanted else None
            plan, notices = plan_registration(registration)
            return session.offer(Proposal(plan=plan, report=_Report(plan.paths(), notices)))

        return run_plan(call, session, step, lambda report: _describe(report, wanted))

    return parser_for(module_name, writes=True).run(arguments, work)


def _registration(vault: str | None) -> Registration:
    return Registration(
        hook=memory_command("hook", vault, "--feedback"),
        tools=MUTATING_TOOLS,
        server=[*launcher(), "mcp", "--lean", *(["--memory", vault] if vault else [])],
        commands=slash_commands(
            lambda name: memory_command(name, vault), capture_instructions(vault)
        ),
    )


def _describe(report: _Report, wanted: bool) -> str:
    if not report.files:
        outcome = "Already installed." if wanted else "Nothing is installed."
    elif wanted:
        outcome = (
            "Installed. Start a new Claude Code session in a repository and run /vault-enroll."
        )
    else:
        outcome = "Uninstalled. The memory vault is left as it is."
    return "\n".join([*report.notices, outcome])
