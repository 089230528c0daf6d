"""Print how an agent should work on the wiki, to add to an AGENTS.md."""

from pathlib import Path

from wikiwright import setup
from wikiwright.cli.command import Call, Command
from wikiwright.markdown.note import Note

_SKILLS = Path(setup.__file__).parent / "agent_plugin/skills"
_OPENING = """\
## Working on the wiki

The tools named here are those of the MCP server `wikiwright mcp --lean`. One that would change \
notes returns a plan, and only `apply` writes it."""


def main(arguments: list[str]) -> int:
    return Command(__name__).run(arguments, _guide)


def _guide(call: Call) -> int:
    """Prints the skills of the Claude Code plugin as one text, for any other agent."""
    text = _OPENING
    for file in sorted(_SKILLS.glob("*/*.md")):
        skill = Note(file.name, file.read_text("utf-8"))
        body = skill.text[skill.body_start :].strip()
        text += f"\n\n### {skill.properties['description']}\n\n{body}"
    if call.terminal.as_json:
        call.terminal.json({"markdown": text})
    else:
        call.terminal.say(text)
    return 0
