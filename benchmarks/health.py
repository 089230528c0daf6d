"""What `kb status` and `kb review` cost, in CPU time of whole commands and in `check`s.

python -m benchmarks.health [VAULT…] [--copies N]
"""

import re
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from benchmarks.common import cpu_and_memory, cpu_seconds, machine, scratch, shared, unpack
from wikiwright import device
from wikiwright.markdown.frontmatter import body_start
from wikiwright.vault.vault import Vault
from wikiwright.wiki.wiki import Wiki

_RUNS = 5
_CITED_PATH = re.compile(r"""(?m)^(\s*- ["']?(?:raw|wiki)/[^\n"']+?)(\.md["']?\s*)$""")


def multiplied(vault: Path, copies: int) -> Path:
    """With the plain paths in `sources` renamed too, so that each copy cites its own sources."""
    larger = vault.with_name(f"{vault.name}-{copies}")
    tool = shared("tools/scale_vault.py")
    subprocess.run(
        [sys.executable, tool, vault, larger, str(copies)], check=True, capture_output=True
    )
    for note in larger.rglob("*.md"):
        text, suffix = note.read_text("utf-8"), "-" + note.stem.rpartition("-")[2]
        head, body = text[: body_start(text)], text[body_start(text) :]
        note.write_text(_CITED_PATH.sub(rf"\1{suffix}\2", head) + body, "utf-8")
    # One wiki has one index and one log, which tell its layout.
    for first in [*larger.rglob("index-x*.md"), *larger.rglob("log-x*.md")]:
        first.replace(first.with_stem(first.stem.rpartition("-")[0]))
    return larger


def measure(vault: Path, command: str) -> None:
    pages = Wiki(Vault(vault)).pages
    shutil.rmtree(device.cache_folder(vault), ignore_errors=True)
    cold = median(cpu_seconds(vault, "check", "--no-cache") for _ in range(3))
    first, memory = cpu_and_memory(vault, "kb", command)
    cpu_seconds(vault, "check")
    check, again, edited = [], [], []
    for run in range(_RUNS):
        check.append(cpu_seconds(vault, "check"))
        again.append(cpu_seconds(vault, "kb", command))
        page = vault / pages[len(pages) * (2 * run + 1) // (2 * _RUNS)]
        title, _, rest = page.read_text("utf-8").partition("\n## ")
        page.write_text(f"{title}\nIt keeps {12 + run} closets.\n\n## {rest}", "utf-8")
        time.sleep(0.05)
        edited.append(cpu_seconds(vault, "kb", command))
        cpu_seconds(vault, "check")
    unit = median(check)
    cells = [f"{median(x):.2f} s, {median(x) / unit:.1f}" for x in (again, edited)]
    cells += [f"{first:.0f} s, {first / cold:.0f}", f"{memory} MB"]
    print(f"| {vault.name} | `kb {command}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("vaults", nargs="*", default=["agentic-wiki", "labs-wiki"])
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--commands", nargs="+", default=["status", "review"])
    options = parser.parse_args()
    with scratch() as folder:
        print(machine(), end="\n\n")
        print("| Vault | Command | Nothing changed | After an edit | The first time | Memory |")
        print("|---" * 6 + "|")
        for name in options.vaults:
            vault = unpack(name, folder)
            vault = multiplied(vault, options.copies) if options.copies > 1 else vault
            for command in options.commands:
                measure(vault, command)


if __name__ == "__main__":
    main()
