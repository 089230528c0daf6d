"""`kb duplicates` against the model-labelled pairs, and its cost beside a cold `check`.

python -m benchmarks.duplicates
"""

import json
import time
from collections import Counter

from benchmarks.common import SHARED, scratch, unpack
from wikiwright.search.duplicates import find_duplicates
from wikiwright.vault.vault import Vault
from wikiwright.wiki.wiki import Wiki

VAULTS = ("labs-wiki", "agentic-wiki", "ai-wiki", "21ideas-wiki", "obsidian-help", "obsidian-hub")


def main() -> None:
    rows = map(json.loads, (SHARED / "data/duplicates.jsonl").read_text("utf-8").splitlines())
    labels = {(row["vault"], frozenset((row["a"], row["b"]))): row["label"] for row in rows}
    with scratch() as folder:
        for name in VAULTS:
            root, start = unpack(name, folder), time.process_time()
            pairs = find_duplicates(Wiki(Vault(root)))
            seconds = time.process_time() - start
            told = [labels.get((name, frozenset((p.a, p.b))), "unlabelled") for p in pairs]
            sure = Counter(label for label, pair in zip(told, pairs, strict=True) if pair.sure)
            same = sum(key[0] == name and label == "same" for key, label in labels.items())
            print(f"{name}: {len(pairs)} pairs in {seconds:.1f} s; {same} are labelled same")
            print(f"  sure {dict(sure)}\n  first 30 {dict(Counter(told[:30]))}")
            print(f"  all {dict(Counter(told))}")


if __name__ == "__main__":
    main()
