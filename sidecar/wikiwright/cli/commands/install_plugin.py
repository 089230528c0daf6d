"""Copy the Obsidian plugin into a vault, and tell it where this sidecar is."""

from wikiwright.api.operations.setup import install_plugin
from wikiwright.api.table import NoParams
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.errors import WikiwrightError
from wikiwright.setup.install_plugin import Installation
from wikiwright.setup.sidecar_record import record_file, write_record


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("folder", nargs="?", metavar="VAULT", help="the same as --vault")
    command.add_argument(
        "--config-folder", default=".obsidian", metavar="NAME", help="default: .obsidian"
    )
    return command.run(arguments, _install)


def _install(call: Call) -> int:
    session = call.open(call.options.folder)
    session.vault.config_folder = call.options.config_folder
    status = run_plan(call, session, lambda *_: install_plugin(session, NoParams()), _describe)
    if status or call.options.dry_run:
        return status
    try:
        write_record()
    except WikiwrightError as error:
        # With --json the one object is out already.
        call.terminal.warn(error.message)
        return error.exit_status
    call.terminal.say(f"It finds this sidecar through {record_file()}.")
    return 0


def _describe(report: Installation) -> str:
    step = "Restart Obsidian if this vault is open."
    if not report.enabled:
        step = "community-plugins.json is damaged: turn it on in Settings > Community plugins."
    return f"The plugin is in {report.folder}. {step}"
