"""Registering the memory hooks, the slash commands and the MCP server with Claude Code."""

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Operation
from wikiwright.memory.hook import MUTATING_TOOLS
from wikiwright.memory.instructions import capture_instructions, memory_command
from wikiwright.memory.location import chosen_root, launcher
from wikiwright.vault.plan import Proposal


class HooksParams(Struct, frozen=True, forbid_unknown_fields=True):
    memory: str | None = None
    """The memory vault; by default `$VAULT_ROOT`, else `~/Vaults`."""
    remove: bool = False


class HooksReport(Struct, frozen=True):
    files: list[str]
    notices: list[str]


def memory_install(session: Session, params: HooksParams) -> Outcome[HooksReport]:
    """Plan the change to Claude Code's own settings. They are in no vault, so it has no undo."""
    from wikiwright.setup.agent_commands import slash_commands
    from wikiwright.setup.agent_files import apply_outside
    from wikiwright.setup.agent_settings import Registration, plan_registration

    vault = chosen_root(params.memory)
    registration = Registration(
        hook=[*launcher(), "memory", "hook", *(["--vault", vault] if vault else []), "--feedback"],
        tools=MUTATING_TOOLS,
        server=[*launcher(), "mcp", "--lean", *(["--memory", vault] if vault else [])],
        commands=slash_commands(
            lambda name: memory_command(name, vault), capture_instructions(vault)
        ),
    )
    plan, notices = plan_registration(None if params.remove else registration)
    report = HooksReport(plan.paths(), notices)
    return session.offer(Proposal(plan=plan, report=report), write=apply_outside)


OPERATIONS = (Operation("memoryInstall", memory_install, "plan"),)
