"""`check --hook`: tells a coding agent about the problems in the note that it has just written."""

import json
import os
import sys
from pathlib import Path

from wikiwright import limits
from wikiwright.api.operations.check import CheckParams, check
from wikiwright.api.problems import Problem
from wikiwright.cli.command import Call
from wikiwright.errors import UnreadableError
from wikiwright.links.fixes import LinkFixer
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.vault.paths import ROOT_MARKERS, find_root, holds_links
from wikiwright.vault.vault import Vault
from wikiwright.wording import plural

_MAX_CONTEXT = 9_500  # The agent's client cuts added context at 10,000 characters.


def run_hook(call: Call) -> int:
    """Always exits 0: any other status would block or alarm the agent."""
    try:
        context = _context(call, json.loads(sys.stdin.buffer.read(limits.MESSAGE_BYTES)))
    except Exception as error:
        call.terminal.warn(f"wikiwright check --hook did not check the note: {error}")
        return 0
    if context:
        output = {"hookEventName": "PostToolUse", "additionalContext": context}
        call.terminal.json({"hookSpecificOutput": output})
    return 0


def _context(call: Call, event: dict[str, object]) -> str:
    tool_input = event.get("tool_input")
    written = tool_input.get("file_path") if isinstance(tool_input, dict) else None
    if not isinstance(written, str) or not holds_links(written) or event.get("tool_name") == "Read":
        return ""
    working = Path(os.path.realpath(str(event.get("cwd") or ".")))
    file = Path(os.path.realpath(working / written))
    root = Path(os.path.realpath(call.options.vault or find_root(file.parent)))
    if not call.options.vault and not any((root / marker).exists() for marker in ROOT_MARKERS):
        root = working
    if not file.is_relative_to(root) or not file.is_file():
        return ""
    session, path = call.open(root, recovering=False), file.relative_to(root).as_posix()
    problems = check(session, CheckParams((path,))).problems
    if not problems:
        return ""
    fixed_here = _fixed_links(session.vault, path)
    lines = [f"Wikiwright found {plural(len(problems), 'problem')} in {path}. Please fix them:"]
    size = len(lines[0])
    for number, problem in enumerate(problems):
        line = _line(problem, fixed_here.get((problem.code, problem.target)))
        if (size := size + len(line) + 1) > _MAX_CONTEXT:
            lines.append(f"…and {len(problems) - number} more: run wikiwright check on the note.")
            break
        lines.append(line)
    return "\n".join(lines)


def _line(problem: Problem, fixed_here: str | None) -> str:
    advice = f" Write: {fixed_here}" if fixed_here else ""
    return f"- line {problem.line}, {problem.code}: {problem.message}{advice}"


def _fixed_links(vault: Vault, path: str) -> dict[tuple[str, str], str]:
    """Each link with a certain fix, as it should be written."""
    try:
        text = vault.read(path)
    except UnreadableError:
        return {}  # The agent is told of that as a problem of its own.
    fixed_here = {}
    for (code, link, _), fix in LinkFixer(vault).certain_fixes(path, text):
        start = min(link.start, *(splice.start for splice in fix.splices))
        end = max(link.end, *(splice.end for splice in fix.splices))
        inside = (Splice(s.start - start, s.end - start, s.text) for s in fix.splices)
        fixed_here[code, link.target] = apply_splices(text[start:end], inside)
    return fixed_here
