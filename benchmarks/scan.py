"""Precision and recall of `kb scan`, each pair as a vault of two notes, and its time.

python -m benchmarks.scan [--entailment]
"""

import json
import os
import subprocess
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.changed_sentences import changed_sentences
from benchmarks.common import WIKIWRIGHT, machine, scratch, shared, time_commands, unpack
from benchmarks.sentence_pairs import read_sentence_pairs
from wikiwright.api.operations.scan import ScanParams, kb_scan
from wikiwright.api.session import Session
from wikiwright.vault.vault import Vault

_SENTENCES = Path(__file__).parents[1] / "tests" / "claims"
_HALVES = ("tuning half", "held-out half")


def is_found(notes: Mapping[str, str], *, entailment: bool) -> bool:
    with TemporaryDirectory() as folder:
        for path, text in notes.items():
            Path(folder, path).write_text(text, encoding="utf-8")
        session = Session(
            Vault(folder), settings={"entailmentModel": "on" if entailment else "off"}
        )
        return bool(kb_scan(session, ScanParams()).candidates)


def half_of(text: str) -> str:
    return _HALVES[zlib.crc32(text.encode()) % 2]


def labelled_pairs(*, entailment: bool) -> None:
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for row in map(json.loads, shared("data/pairs.jsonl").read_text("utf-8").splitlines()):
        found = is_found({"a.md": row["a"], "b.md": row["b"]}, entailment=entailment)
        for part in (half_of(row["a"]), "all"):
            counts[part, row["label"] == "contradiction", found] += 1
    print(
        "| pairs.jsonl | Contradictions | Found | False | Precision | Recall |\n" + "|---" * 6 + "|"
    )
    for part in (*_HALVES, "all"):
        right, wrong = counts[part, True, True], counts[part, False, True]
        total = right + counts[part, True, False]
        shares = f"{right / max(right + wrong, 1):.2f} | {right / total:.2f}"
        print(f"| {part} | {total} | {right} | {wrong} | {shares} |")


def print_kinds(
    name: str, pairs: Iterable[tuple[str, Mapping[str, str]]], entailment: bool
) -> None:
    results = [(kind, is_found(notes, entailment=entailment)) for kind, notes in pairs]
    totals, found = Counter(kind for kind, _ in results), Counter(k for k, hit in results if hit)
    changed = [hit for kind, hit in results if kind != "quiet"]
    kinds = ", ".join(f"{kind} {found[kind]}/{totals[kind]}" for kind in sorted(totals))
    print(f"| {name} | {sum(changed) / len(changed):.2f} | {kinds} |")


def sentences(*, entailment: bool) -> None:
    print("\n| Sentences | Changes found | Flagged, by kind |\n|---|---|---|")
    for file in sorted(_SENTENCES.glob("sentences*.txt")):
        print_kinds(file.name, read_sentence_pairs(file), entailment)
    changed = [] if entailment else list(changed_sentences(shared("data/qa-en.jsonl")))
    for half in _HALVES if changed else ():
        rows = [row for row in changed if half_of(row.title) == half]
        for naming, a, b in (("unnamed", "a", "b"), ("named", "{}", "Notes on {}")):
            pairs = (
                (kind, {a.format(title) + ".md": original, b.format(title) + ".md": altered})
                for kind, title, original, altered in rows
            )
            print_kinds(f"qa-en.jsonl, {half}, {naming} notes", pairs, entailment)


def real_vaults(folder: Path) -> None:
    print("\n| Vault | Candidates | Facts | Scan | Cold check | Ratio |\n|---|---|---|---|---|---|")
    for name in ("obsidian-help", "labs-wiki"):
        vault = ["--vault", str(unpack(name, folder)), "--json"]
        scan, check = (
            [*WIKIWRIGHT, "kb", "scan", *vault],
            [*WIKIWRIGHT, "check", "--no-cache", *vault],
        )
        result = json.loads(subprocess.run(scan, capture_output=True, check=False).stdout)
        taken = time_commands({"scan": scan, "check": check}, runs=3)
        counts = f"{len(result['candidates'])} | {len(result['facts'])}"
        times = (
            f"{taken['scan']:.2f} s | {taken['check']:.2f} s | {taken['scan'] / taken['check']:.1f}"
        )
        print(f"| {name} | {counts} | {times} |")


def main() -> None:
    entailment = "--entailment" in sys.argv
    for name in [name for name in os.environ if name.startswith("WIKIWRIGHT_")]:
        del os.environ[name]
    os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
    with scratch() as folder:
        print(machine(), end="\n\n")
        labelled_pairs(entailment=entailment)
        sentences(entailment=entailment)
        if not entailment:
            real_vaults(folder)


if __name__ == "__main__":
    main()
