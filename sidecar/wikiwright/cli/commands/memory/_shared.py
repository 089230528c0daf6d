"""What the memory commands share: their vault, and writing to it beside other agents."""

from collections.abc import Callable
from typing import TypeVar

from wikiwright.api.operations.memory import MEMORY_SETTING
from wikiwright.api.session import Applied, Outcome, Session
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import Step, run_plan
from wikiwright.dialogue import Answer
from wikiwright.memory.location import memory_root
from wikiwright.memory.opening import open_memory
from wikiwright.vault.recovery import recover
from wikiwright.vault.transaction import transaction

Report = TypeVar("Report")


def memory_command(module_name: str, *, writes: bool = False) -> Command:
    command = Command(module_name, writes=writes)
    for action in command._actions:
        if action.dest == "vault":
            action.help = "the memory vault; default: $VAULT_ROOT, else ~/Vaults"
    return command


def open_session(call: Call) -> Session:
    root = memory_root(call.options.vault)
    vault = open_memory(root)
    for notice in (*vault.notices, *recover(vault.root)):
        call.terminal.warn(notice)
    settings = {MEMORY_SETTING: root}
    return Session(vault, progress=call.terminal, settings=settings)


class _Written(Session):
    """Stands in for a session whose plan is applied already."""

    def apply(self, plan_id: str) -> Applied:
        return Applied(0, "", (), [])


def run_memory_plan(
    call: Call, session: Session, step: Step[Report], describe: Callable[[Report], str]
) -> int:
    """With --yes the plan is made and written under one lock, so it can never be stale."""
    if not call.options.yes or call.options.dry_run:
        return run_plan(call, session, step, describe)

    def locked_step(answers: tuple[Answer, ...], digest: str | None) -> Outcome[Report]:
        with transaction(session.vault.root) as locked:
            for notice in locked.notices:
                call.terminal.warn(notice)
            session.vault.refresh()
            outcome = step(answers, digest)
            if outcome.plan:
                session.vault.root.parent.mkdir(parents=True, exist_ok=True)
                locked.apply(session.shelf.get(outcome.plan.id)[1])
                session.shelf.mark_written(outcome.plan.id)
        return outcome

    return run_plan(call, _Written(session.vault), locked_step, describe)
