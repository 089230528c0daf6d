"""The time of an answer through the running sidecar, on obsidian-hub."""

import importlib
import time
from statistics import median

from benchmarks.common import machine, scratch, unpack

QUESTIONS = (
    "What is Dataview?",
    "How do I publish my notes to a website?",
    "Which plugins help with spaced repetition?",
    "how to sync a vault with git",
    "What is a Zettelkasten?",
    "Which theme supports dark mode and custom checkboxes?",
    "How do I create a plugin for Obsidian?",
    "Who made the Minimal theme?",
    "Can I draw diagrams with Excalidraw?",
    "What is the capital of Mongolia?",
    "kanban board",
    "How do I import highlights from a Kindle?",
)


def main() -> None:
    with scratch() as folder:
        # The tests' client has no type annotations, so it is imported past the type checker.
        client = importlib.import_module("tests.support.lsp_client").LspClient(
            unpack("obsidian-hub", folder)
        )

        def milliseconds(question: str) -> float:
            started = time.perf_counter()
            client.call("ask", question=question)
            return 1000 * (time.perf_counter() - started)

        client.call("check")
        first = milliseconds("templates")
        time.sleep(2)
        times = sorted(milliseconds(question) for question in QUESTIONS * 3)
        client.close()
    print(f"{machine()}\n| First answer, building the index | Warm, median | Warm, slowest |")
    print(f"|---|---|---|\n| {first / 1000:.1f} s | {median(times):.0f} ms | {times[-1]:.0f} ms |")


if __name__ == "__main__":
    main()
