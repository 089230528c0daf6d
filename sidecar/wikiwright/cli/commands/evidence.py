"""Print a MemoryLane page as the JSON that its evidence sheet renders.

usage: wikiwright evidence BLOCK_ID [NODE_TYPE] [--vault DIR]

  BLOCK_ID     the page's file name, without .md
  NODE_TYPE    memory, person, place, object, session or synthesis
  --vault DIR  default: OBSIDIAN_VAULT_PATH in the environment, in the nearest .env, or in
               ~/.obsidian-wiki/config; else the nearest vault upward
  --json       accepted; the output is always one JSON object
"""

import os
import sys
from typing import Any

from wikiwright.evidence import evidence, to_json


def main(arguments: list[str] | None = None) -> int:
    """Also the program `wiki-evidence`. `Command` would double the time that it takes."""
    words = sys.argv[1:] if arguments is None else arguments
    if words[:1] in (["-h"], ["--help"]):
        print(__doc__, end="")
        return 0
    try:
        result = _run(words)
    except OSError as error:
        result = {"error": f"{error.filename or 'a file'}: {error.strerror}"}
    except Exception as error:
        if os.environ.get("WIKIWRIGHT_DEBUG"):
            raise
        result = {"error": f"unexpected {error!r}"}
    try:
        # A lone surrogate becomes the same escape that JSON would give it.
        sys.stdout.buffer.write(to_json(result).encode("utf-8", "backslashreplace") + b"\n")
        sys.stdout.flush()
    except OSError as error:
        from wikiwright.cli.pipes import ignore_closed_pipe

        if not ignore_closed_pipe(error):
            raise
    return int("error" in result)


def _run(words: list[str]) -> dict[str, Any]:
    names: list[str] = []
    vault, rest = None, iter(words)
    for word in rest:
        option, equals, value = word.partition("=")
        if word == "--":
            names += rest
        elif option == "--vault":
            vault = value if equals else next(rest, "")
            if not vault:
                return {"error": "missing folder after --vault"}
        elif not word.startswith("--"):
            names.append(word)
        elif word != "--json":
            return {"error": f"unknown option {word}"}
    if len(names) > 2:
        return {"error": "too many arguments: expected block_id and an optional node_type"}
    block_id, node_type = [*names, "", ""][:2]
    return evidence(block_id, node_type, vault)
