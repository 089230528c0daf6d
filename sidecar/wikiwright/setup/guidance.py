"""The skills of the Claude Code plugin as one text, for any other agent."""

from pathlib import Path

from wikiwright.markdown.note import Note

_SKILLS = Path(__file__).parent / "agent_plugin/skills"
_OPENING = """\
## Working on the wiki

The tools named here are those of the MCP server `wikiwright mcp --lean`. One that would change \
notes returns a plan, and only `apply` writes it."""


def guidance() -> str:
    notes = (Note(file.name, file.read_text("utf-8")) for file in sorted(_SKILLS.glob("*/*.md")))
    parts = (
        f"### {n.properties['description']}\n\n{n.text[n.body_start :].strip()}" for n in notes
    )
    return "\n\n".join([_OPENING, *parts])
