"""Answer the Claude Code hook event on stdin.

usage: wikiwright memory hook [--feedback] [--vault DIR]

Serves SessionStart, PostToolUse, Stop and PreCompact. It exits 2 only to ask for a capture before
the agent stops; on any fault it exits 0. With --feedback it asks with added context instead, and
only after some work.
"""

import json
import sys

from wikiwright import limits
from wikiwright.memory.hook import answer


def main(arguments: list[str]) -> int:
    """Runs after every tool call, so it does without the parser that other commands use."""
    try:
        if "--help" in arguments or "-h" in arguments or sys.stdin.isatty():
            print(__doc__, end="")
            return 0
        vault = _vault_in([word for word in arguments if word not in ("--json", "--feedback")])
        data = sys.stdin.buffer.read(limits.MESSAGE_BYTES)
        event = json.loads(data.decode(json.detect_encoding(data), "replace"))
        text = answer(event, vault, as_feedback="--feedback" in arguments)
        may_block = event.get("hook_event_name") == "Stop" and "--feedback" not in arguments
        stream = sys.stderr if may_block else sys.stdout
        if text:
            stream.buffer.write(text.encode("utf-8", "replace") + b"\n")
            stream.flush()
    except Exception as error:
        if sys.stderr:
            sys.stderr.write(f"wikiwright memory hook did nothing: {str(error)!a}\n")
        return 0
    return 2 if text and may_block else 0


def _vault_in(words: list[str]) -> str | None:
    if len(words) == 1 and words[0].startswith("--vault="):
        return words[0].partition("=")[2]
    if words and (len(words) != 2 or words[0] != "--vault"):
        raise ValueError("its options are --feedback and --vault DIR")
    return words[1] if words else None
