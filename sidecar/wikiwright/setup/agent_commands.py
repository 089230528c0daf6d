"""The four slash commands, as the Markdown files that Claude Code reads."""

import json
from collections.abc import Callable

NAMES = ("vault-update", "vault-enroll", "vault-pause", "vault-resume")
MARK = (
    "# Written by `wikiwright memory install`, format 1. Delete this line to keep your own edits."
)

_ENROLL = """\
Run `{command} --json`. If it says that the repository is enrolled already, tell the user and stop.

Otherwise it returns a question with four choices. Put it to the user, and do not choose for them.
Run the command again with `--yes --answer ID VALUE` for their choice, and treat any further
question the same way. When it succeeds, repeat its `text` to the user and offer /vault-update."""
_SWITCH = "Run `{command}` and tell the user in one line what it printed."


def slash_commands(command_for: Callable[[str], str], capture: str) -> dict[str, str]:
    """`command_for` gives the shell command of a `memory` subcommand."""
    pages = (
        ("Save what this session has learned to the repository's memory", capture),
        ("Give this repository a memory", _ENROLL.format(command=command_for("enroll"))),
        ("Pause memory for this session", _SWITCH.format(command=command_for("pause"))),
        ("Resume memory for this session", _SWITCH.format(command=command_for("resume"))),
    )
    return {name: _page(*page) for name, page in zip(NAMES, pages, strict=True)}


def _page(description: str, body: str) -> str:
    properties = f"description: {json.dumps(description)}\ndisable-model-invocation: true"
    return f"---\n{MARK}\n{properties}\n---\n\n{body}\n"
