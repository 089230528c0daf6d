"""Installing the plugin, and examining a set-up."""

from msgspec.structs import replace

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import NoParams, Operation
from wikiwright.setup.doctor import Diagnosis, diagnose
from wikiwright.setup.install_plugin import Installation, plan_installation


def install_plugin(session: Session, params: NoParams) -> Outcome[Installation]:
    """Plan copying the Obsidian plugin that this sidecar carries into the vault, turned on."""
    outcome = session.offer(plan_installation(session.vault))
    if outcome.plan is None:
        return outcome
    # Thousands of generated lines would bury the one change that a person can judge.
    files = [
        replace(file, diff=f"(built file; lines: +{file.added:,} -{file.removed:,})\n")
        if file.path.endswith((".js", ".css"))
        else file
        for file in outcome.plan.files
    ]
    return replace(outcome, plan=replace(outcome.plan, files=files))


def doctor(session: Session, params: NoParams) -> Diagnosis:
    """Examine this device's set-up and the vault's, and say how to fix each fault."""
    return diagnose(session.vault.root, session.vault.config_folder, session.settings)


OPERATIONS = (Operation("installPlugin", install_plugin, "plan"), Operation("doctor", doctor))
