"""Give a repository a subgraph, creating the memory vault on first use."""

from wikiwright.api.operations.memory import memory_enroll
from wikiwright.api.session import Outcome
from wikiwright.cli.command import Call
from wikiwright.cli.commands.memory._shared import memory_command, open_session, run_memory_plan
from wikiwright.cli.commands.memory.install import run_registration
from wikiwright.cli.prompts import confirm
from wikiwright.dialogue import Answer
from wikiwright.errors import WikiwrightError
from wikiwright.memory.enroll import EnrollReport, EnrollRequest
from wikiwright.memory.instructions import memory_command as command_line
from wikiwright.memory.location import chosen_root


def main(arguments: list[str]) -> int:
    command = memory_command(__name__, writes=True)
    add = command.add_argument
    add("directory", nargs="?", metavar="DIR", help="default: the current folder")
    add("--namespace", metavar="NAME", help="make its subgraph under this namespace")
    add("--attach", metavar="ID", help="share this existing subgraph")
    add("--session", metavar="ID", help="the agent session that skipping pauses")
    return command.run(arguments, _enroll)


def _enroll(call: Call) -> int:
    session, options = open_session(call), call.options
    if options.namespace and options.attach:
        raise WikiwrightError("usage", "Give --namespace or --attach, not both.")

    def step(answers: tuple[Answer, ...], digest: str | None) -> Outcome[EnrollReport]:
        request = EnrollRequest(
            options.directory,
            "new" if options.yes else None,
            options.namespace,
            options.attach,
            answers,
            options.session,
        )
        outcome = memory_enroll(session, request)
        if outcome.plan and options.yes and not options.dry_run:
            session.vault.root.parent.mkdir(parents=True, exist_ok=True)
        return outcome

    lacks_hooks = False

    def describe(report: EnrollReport) -> str:
        nonlocal lacks_hooks
        lacks_hooks = bool(report.id) and not report.has_hooks
        install = command_line("install", chosen_root(options.vault))
        return report.text + f"\nInstall them with: {install}" * lacks_hooks

    status, terminal = run_memory_plan(call, session, step, describe), call.terminal
    may_ask = terminal.can_ask and not options.yes and not options.dry_run
    if lacks_hooks and may_ask and confirm(terminal, "Install them now?"):
        return run_registration(call)
    return status
