"""`check` and the language server on Obsidian's community hub, beside Marksman and the floor.

    python -m benchmarks.links [--marksman PATH] [--scale]

Marksman is looked for on PATH; conda-forge has it, in an environment that must be active.
 `--scale` adds the vault at ten times its size.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.common import WIKIWRIGHT, machine, scratch, shared, time_commands, unpack

TUNED_MARKSMAN = "[core]\ntitle_from_heading = false\nincremental_references = true\n"
# The least that any Python checker must do: read every note and run one link regex over it.
FLOOR = r"""
import os, re, sys
link = re.compile(r"!?\[\[([^\]\n]+)\]\]|\[[^\]\n]*\]\(([^)\s]+)\)")
for folder, folders, names in os.walk(sys.argv[1]):
    folders[:] = [name for name in folders if name[0] != "."]
    for name in names:
        if name.endswith(".md"):
            with open(os.path.join(folder, name), "rb") as file:
                link.findall(file.read().decode())
"""


def time_check(vault: Path, runs: int) -> None:
    check = [*WIKIWRIGHT, "check", "--json", "--vault", str(vault)]
    floor = [sys.executable, "-c", FLOOR, str(vault)]
    commands = {"floor": floor, "no cache": [*check, "--no-cache"], "cached": check}
    seconds = time_commands(commands, runs)
    note = shlex.quote(str(min(vault.glob("*.md"))))
    edits = {
        "a line added": f"echo more >> {note}",
        "a heading and a bad link": f"printf '\\n# h%s\\n[[lost %s]]\\n' $$ $$ >> {note}",
        "a new note": f"echo '[[lost]]' > {shlex.quote(str(vault))}/new-$$.md",
    }
    for name, edit in edits.items():
        seconds |= time_commands({name: ["sh", "-c", f"{edit}; exec {shlex.join(check)}"]}, runs)
    for name, taken in seconds.items():
        ratios = f"{taken / seconds['floor']:.2f} x floor, {taken / seconds['cached']:.2f} x cached"
        print(f"  {name:<26}{taken:6.2f} s   {ratios}")


def time_servers(vault: Path, marksman: str | None, runs: int) -> None:
    ours = shlex.join([*WIKIWRIGHT, "lsp"])
    # A cache folder that cannot be made is a cache that is never there.
    servers = {"cached": ours, "no cache": f"env XDG_CACHE_HOME=/dev/null {ours}"}
    if marksman:
        (vault / ".marksman.toml").write_text(TUNED_MARKSMAN)
        servers["marksman"] = shlex.join([marksman, "server"])
    command = [sys.executable, str(shared("tools/lsp_bench.py")), str(vault), "--json"]
    command += [f"--runs={runs}", *(f"--server={name}={line}" for name, line in servers.items())]
    medians: dict[str, Any] = json.loads(subprocess.check_output(command))["median"]
    print(f"  {'':<22}" + "".join(f"{name:>12}" for name in medians))
    for figure in medians["cached"]:
        values = [figures[figure] for figures in medians.values()]
        cells = (f"{value:>12}" if isinstance(value, str) else f"{value:12.2f}" for value in values)
        print(f"  {figure:<22}{''.join(cells)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--marksman", default=shutil.which("marksman"))
    parser.add_argument("--scale", action="store_true")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(machine())
    with scratch() as folder:
        hub = unpack("obsidian-hub", folder)
        print("obsidian-hub")
        time_check(hub, 2 * options.runs + 1)
        time_servers(hub, options.marksman, options.runs)
        if options.scale:
            scale = [sys.executable, shared("tools/scale_vault.py"), hub, folder / "large", "10"]
            subprocess.run([str(word) for word in scale], check=True)
            time_check(folder / "large", options.runs)
            time_servers(folder / "large", None, options.runs)


if __name__ == "__main__":
    main()
