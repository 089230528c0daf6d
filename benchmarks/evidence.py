"""The whole `evidence` command, against a Python that only imports json and yaml."""

import subprocess
import sys
from pathlib import Path

from benchmarks.common import WIKIWRIGHT, machine, scratch, time_commands
from wikiwright.evidence.pages import FOLDERS

BASELINE = 'python -c "import json, yaml"'
PROSE = "Mist still lay on the water, and the path was soft after the rain. " * 8


def make_vault(root: Path, pages: int, *, with_graph: bool = False) -> Path:
    """Pages of all six types with four links each, and two more moments to look up."""
    folders = list(FOLDERS.values())
    for folder in folders:
        (root / folder).mkdir(parents=True)
    (root / "AGENTS.md").write_text("## Frontend type mapping\n")
    for number in range(pages):
        links = "\n".join(f"[[Page {(number + step) % pages}]]" for step in (1, 2, 5, 11))
        (root / folders[number % len(folders)] / f"page{number}.md").write_text(
            f"---\ntitle: Page {number}\ntags: [outdoor, birds]\ncreated: 2026-05-09\n"
            f"emotion: calm\n---\n\n# Page {number}\n\n{PROSE}\n\n{links}\n"
        )
    (root / "moments/alone.md").write_text(f"---\ntitle: Alone\n---\n\n{PROSE}\n")
    (root / "moments/nested.md").write_text("---\nplace: {lat: 1.5, lon: 2}\n---\n\n[[Page 1]]\n")
    if with_graph:
        command = [*WIKIWRIGHT, "graph", "--yes", "--vault", str(root)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return root


def main() -> None:
    with scratch() as folder:
        small, large = make_vault(folder / "small", 30), make_vault(folder / "large", 10_000)
        graphed = make_vault(folder / "graphed", 10_000, with_graph=True)
        cases = {
            "30 pages": (small, "page0"),
            "30 pages, nested YAML": (small, "nested"),
            "10,000 pages, scanned": (large, "page0"),
            "10,000 pages, with the graph": (graphed, "page0"),
            "10,000 pages, a page with no links": (large, "alone"),
        }
        commands = {BASELINE: [sys.executable, "-c", "import json, yaml"]} | {
            name: [*WIKIWRIGHT, "evidence", block_id, "--vault", str(vault)]
            for name, (vault, block_id) in cases.items()
        }
        for command in commands.values():
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times = time_commands(commands, runs=21)
    print(f"{machine()}\n\n| Case | Median | Against the baseline |\n|---|---|---|")
    for name, seconds in times.items():
        print(f"| {name} | {seconds * 1000:.0f} ms | {seconds / times[BASELINE]:.2f}× |")


if __name__ == "__main__":
    main()
