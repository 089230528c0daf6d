"""`kb scan` on real wikis: the planted conflicts that it finds, what else it reports, and its cost.

python -m benchmarks.scan planted [VAULT…]
python -m benchmarks.scan findings [VAULT…]
python -m benchmarks.scan cost [VAULT…] [--copies N]
"""

import json
import shutil
import subprocess
from argparse import ArgumentParser
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.common import SHARED, WIKIWRIGHT, cpu_seconds, machine, scratch, shared, unpack
from wikiwright.api.operations.scan import ScanParams, kb_scan
from wikiwright.api.session import Session
from wikiwright.kb.scan.report import ScanLead
from wikiwright.vault.vault import Vault
from wikiwright.wiki.wiki import Wiki

_LEADS = 10
_NEAR_LINES = 3


def leads_with(plant: dict[str, Any], vault: Path) -> list[ScanLead]:
    """Those on the planted line, of the page's first ten."""
    page, after = vault / plant["into"], plant["after_line"]
    before = page.read_bytes()
    lines = before.split(b"\n")
    page.write_bytes(b"\n".join([*lines[:after], b"", plant["text"].encode(), b"", *lines[after:]]))
    session = Session(Vault(str(vault)))
    result = kb_scan(session, ScanParams(pages=(plant["into"],), leads=_LEADS))
    page.write_bytes(before)
    assert not result.notices, result.notices
    return [lead for lead in result.leads or () if lead.a.line == after + 2]


def planted(names: list[str], folder: Path) -> None:
    text = shared("data/planted-conflicts.jsonl").read_text("utf-8")
    plants = [json.loads(line) for line in text.splitlines()]
    print(
        "| Vault | Conflicts | Findings | In ten leads | Harmless | Findings |\n" + "|---" * 6 + "|"
    )
    for name in names or sorted({plant["vault"] for plant in plants}):
        vault, counts = unpack(name, folder), Counter[str]()
        for plant in (plant for plant in plants if plant["vault"] == name):
            leads, fact = leads_with(plant, vault), plant["fact"]
            counts[plant["label"]] += 1
            if plant["label"] == "harmless":
                counts["false"] += any(lead.is_finding for lead in leads)
                continue
            on_page = [lead for lead in leads if lead.b.path == fact["path"]]
            right = [lead for lead in on_page if abs(lead.b.line - fact["line"]) <= _NEAR_LINES]
            counts["lead"] += bool(right)
            counts["finding"] += any(lead.is_finding for lead in right)
        cells = (counts[key] for key in ("conflict", "finding", "lead", "harmless", "false"))
        print(f"| {name} | {' | '.join(map(str, cells))} |", flush=True)


def findings(names: list[str], folder: Path) -> None:
    """Prints them all, to be read."""
    archives = sorted((SHARED / "vaults").glob("*.tar.xz"))
    for name in names or [archive.name.removesuffix(".tar.xz") for archive in archives]:
        print(f"## {name}\n", flush=True)
        command = [*WIKIWRIGHT, "kb", "scan", "--all", "--vault", str(unpack(name, folder))]
        subprocess.run(command, check=False)


def cost(names: list[str], folder: Path, copies: int) -> None:
    print("| Vault | Command | CPU | Cold checks |\n|---|---|---|---|")
    for name in names or ["labs-wiki"]:
        vault = unpack(name, folder)
        pages = [vault / path for path in Wiki(Vault(str(vault))).pages]
        for copy, page in product(range(1, copies), pages):
            shutil.copy(page, page.with_stem(f"{page.stem}-{chr(ord('a') + copy)}"))
        page = pages[len(pages) // 2]
        check = cpu_seconds(vault, "check", "--no-cache")
        taken = {"first scan": cpu_seconds(vault, "kb", "scan")}
        taken["again, with 100 leads"] = cpu_seconds(vault, "kb", "scan", "--leads", "100")
        page.write_bytes(page.read_bytes() + b"\nIt keeps 12 closets.\n")
        taken["one edited page"] = cpu_seconds(vault, "kb", "scan", str(page), "--leads", "10")
        for what, seconds in taken.items():
            print(
                f"| {vault.name} | {what} | {seconds:.1f} s | {seconds / check:.1f} |", flush=True
            )


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("measure", choices=("planted", "findings", "cost"))
    parser.add_argument("vaults", nargs="*")
    parser.add_argument("--copies", type=int, default=1, help="of each page, up to 26")
    options = parser.parse_args()
    with scratch() as folder:
        print(machine(), end="\n\n")
        if options.measure == "planted":
            planted(options.vaults, folder)
        elif options.measure == "findings":
            findings(options.vaults, folder)
        else:
            cost(options.vaults, folder, options.copies)


if __name__ == "__main__":
    main()
