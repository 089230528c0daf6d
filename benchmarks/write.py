"""`kb write`: whether a planted conflict's fact is among its leads, and what a warm call costs.

python -m benchmarks.write
"""

import json
import statistics
import time
from collections import Counter

from benchmarks.common import scratch, shared, unpack
from wikiwright.api.operations.check import CheckParams, check
from wikiwright.api.operations.pages import WriteParams, kb_write
from wikiwright.api.session import Session
from wikiwright.markdown.lines import split_lines
from wikiwright.vault.vault import Vault


def main() -> None:
    rows = map(json.loads, shared("data/planted-conflicts.jsonl").read_text("utf-8").splitlines())
    plants = [row for row in rows if row["label"] == "conflict"]
    with scratch() as folder:
        for name in dict.fromkeys(row["vault"] for row in plants):
            root = unpack(name, folder)
            start = time.perf_counter()
            check(Session(Vault(root, cached=False)), CheckParams())
            cold = time.perf_counter() - start
            session, found, seconds = Session(Vault(root)), Counter[bool](), []
            for row in (row for row in plants if row["vault"] == name):
                lines = split_lines(session.vault.read(row["into"]))
                lines.insert(row["after_line"], f"\n{row['text']}\n\n")
                start = time.perf_counter()
                report = kb_write(session, WriteParams(row["into"], "".join(lines))).report
                seconds.append(time.perf_counter() - start)
                path, line = row["fact"]["path"], row["fact"]["line"]
                leads = report.leads if report else []
                found[any(x.b.path == path and abs(x.b.line - line) <= 3 for x in leads)] += 1
            print(f"{name}: the fact is among the leads for {found[True]} of {found.total()}")
            print(f"  a write takes {statistics.median(seconds):.2f} s, a cold check {cold:.2f} s")


if __name__ == "__main__":
    main()
