"""What the memory commands share: their parser and their vault."""

from collections.abc import Callable

from wikiwright.api.operations.memory import MEMORY_SETTING
from wikiwright.api.session import Report, Session
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import Step, run_plan
from wikiwright.memory.location import memory_root
from wikiwright.memory.opening import open_memory
from wikiwright.vault.recovery import recover
from wikiwright.vault.transaction import transaction


def memory_command(module_name: str, *, writes: bool = False) -> Command:
    command = Command(module_name, writes=writes)
    for action in command._actions:
        if action.dest == "vault":
            action.help = "the memory vault; default: $VAULT_ROOT, else ~/Vaults"
    return command


def open_session(call: Call) -> Session:
    root = memory_root(call.options.vault)
    vault = open_memory(root)
    call.terminal.warn(*vault.notices, *recover(vault.root))
    return Session(vault, progress=call.terminal, settings={MEMORY_SETTING: root})


def run_memory_plan(
    call: Call, session: Session, step: Step[Report], describe: Callable[[Report], str]
) -> int:
    """What nobody previews is planned under the lock, so agents that write at once lose nothing."""
    if not call.options.yes or call.options.dry_run or call.terminal.can_ask:
        return run_plan(call, session, step, describe)
    with transaction(session.vault.root) as session.held:
        session.vault.refresh()
        return run_plan(call, session, step, describe)
