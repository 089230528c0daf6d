"""A PostToolUse hook against a bare Python, and the other memory commands on 2,000 nodes."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

from benchmarks.common import machine, scratch, time_commands
from wikiwright.memory.location import launcher

NODES = 2000
TARGET_RATIO = 2
MEMORY = [*launcher(), "memory"]


def event(name: str, repository: Path) -> bytes:
    tool = {"tool_name": "Edit", "tool_input": {"file_path": "a.py", "new_string": "x" * 2000}}
    sent = {"hook_event_name": name, "session_id": "bench", "cwd": str(repository), **tool}
    return json.dumps(sent).encode()


def fill(folder: Path) -> None:
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdeilmnorstu", k=7)) for _ in range(5000)]
    folder.mkdir()
    for _ in range(NODES):
        title, body = chance.sample(words, 3), " ".join(chance.choices(words, k=80))
        file = folder / f"{'-'.join(title)}.md"
        file.write_text(f"---\ntype: bug\n---\n# {' '.join(title)}\n\n{body}.\n\n[[_index]]\n")
        os.utime(file, (0, 1e9))  # A cache does not trust a file written a moment ago.


def main() -> None:
    with scratch() as home:
        os.environ |= {"TMPDIR": str(home), "VAULT_ROOT": str(home / "Vaults")}
        repository = home / "shop"
        subprocess.run(["git", "init", "-q", repository], check=True)
        subprocess.run([*MEMORY, "enroll", repository, "--yes"], check=True, capture_output=True)
        fill(home / "Vaults" / "shop" / "bugs")
        floor, hook = 'python -c "import json"', "hook: PostToolUse"
        pair = {floor: [sys.executable, "-c", "import json"], hook: [*MEMORY, "hook"]}
        times = time_commands(pair, 100, event("PostToolUse", repository))
        start = {"hook: SessionStart": [*MEMORY, "hook"]}
        times |= time_commands(start, 7, event("SessionStart", repository))
        node = {"type": "bug", "title": "Import stalls", "body": "The pool is shared."}
        commands = {
            "search": [*MEMORY, "search", "shared pool"],
            "capture --dry-run": [*MEMORY, "capture", str(repository), "--dry-run"],
        }
        times |= time_commands(commands, 3, json.dumps({"nodes": [node]}).encode())
    print(f"{machine()}; {NODES:,} nodes; median wall time\n\n| Command | ms |\n|---|---|")
    for name, seconds in times.items():
        print(f"| {name} | {seconds * 1000:.1f} |")
    ratio = times[hook] / times[floor]
    print(f"\nPostToolUse costs {ratio:.2f} times the floor; the target is at most {TARGET_RATIO}.")


if __name__ == "__main__":
    main()
