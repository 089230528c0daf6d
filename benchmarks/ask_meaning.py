"""What the embedding model adds to `ask`, on paraphrased and on ordinary English questions."""

import os
from pathlib import Path

from benchmarks.ask import Case, ask, build_wiki, read_set
from benchmarks.common import scratch, shared
from wikiwright.models.embedding import embedding_model

SWITCH = "WIKIWRIGHT_EMBEDDING_MODEL"


def main() -> None:
    passages = read_set(shared("data/qa-en.jsonl"), "passage")
    rows = Path(__file__).with_name("ask_paraphrases.tsv").read_text().splitlines()
    numbered = (row.split("\t") for row in rows if not row.startswith("#"))
    paraphrased = [passages[int(n)].cases[0]._replace(question=text) for n, text in numbered]
    ordinary = [case for passage in passages for case in passage.cases][::3]
    absent = list(dict.fromkeys(passage.article for passage in passages))[::2]
    chosen = os.environ.get(SWITCH, "on")
    embedding_model({"embeddingModel": chosen})  # From the user's own cache, before HOME changes.
    print("| Embedding model | Paraphrased | Ordinary | Admits absence |\n|---|---|---|---|")
    with scratch() as folder:
        whole = build_wiki(folder / "whole", passages)
        half = build_wiki(folder / "half", (p for p in passages if p.article not in absent))

        def found(cases: list[Case]) -> str:
            firsts = ([page.path for page in ask(whole, c.question).pages[:1]] for c in cases)
            right = sum(first == [case.page] for first, case in zip(firsts, cases, strict=True))
            return f"{right}/{len(cases)}"

        for os.environ[SWITCH] in ("off", chosen):
            gone = [ask(half, c.question).status for c in ordinary if c.article in absent]
            figures = found(paraphrased), found(ordinary), f"{gone.count('no-match')}/{len(gone)}"
            print(f"| {os.environ[SWITCH]} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
