"""How well `ask` finds the page, quotes the fact, and admits that an article is absent.

Usage: python -m benchmarks.ask [--articles tuning|held-out|all] [--page passage|article]
       [--every N] [FILE.jsonl ...]
"""

import argparse
import json
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.common import scratch, shared
from wikiwright.kb.ask.answer import WikiAnswer
from wikiwright.kb.ask.workflow import answer_question
from wikiwright.vault.vault import Vault
from wikiwright.wiki.templates import page_slug

FOLDS = 4
"""For the absent articles, a quarter of them is left out at a time."""


class Case(NamedTuple):
    question: str
    fact: str
    article: str
    page: str


class Passage(NamedTuple):
    article: str
    title: str
    text: str
    cases: list[Case]


def read_set(file: Path, page: str) -> list[Passage]:
    passages: list[Passage] = []
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        article = row["title"]
        number = 1 + sum(passage.article == article for passage in passages)
        title = f"{article} {number}" if page == "passage" else article
        path = f"knowledge-base/wiki/concepts/{page_slug(title)}.md"
        cases = [Case(q["question"], q["answer"], article, path) for q in row["questions"]]
        passages.append(Passage(article, title, row["passage"], cases))
    return passages


def build_wiki(root: Path, passages: Iterable[Passage]) -> Vault:
    pages: dict[tuple[str, str], list[str]] = {}
    for passage in passages:
        pages.setdefault((passage.article, passage.title), []).append(passage.text)
    folder, index = root / "knowledge-base/wiki/concepts", "# Index\n"
    folder.mkdir(parents=True)
    for (article, title), texts in pages.items():
        head = f"title: {json.dumps(title)}\ntype: concept\nupdated: 2026-01-01\nconfidence: medium"
        text = f"---\n{head}\n---\n\n# {title}\n\n## Description\n\n" + "\n\n".join(texts) + "\n"
        (folder / f"{page_slug(title)}.md").write_text(text, encoding="utf-8")
        index += "" if f"### {article}\n" in index else f"\n### {article}\n"
        index += f"- [[{page_slug(title)}]] [concept] [medium] -- {title}\n"
    (root / "knowledge-base/index.md").write_text(index, encoding="utf-8")
    time.sleep(0.05)  # A file written this instant is indexed again for every question.
    return Vault(root)


def ask(vault: Vault, question: str) -> WikiAnswer:
    return answer_question(vault, question, lambda _: False, worded=())


def holds_fact(answer: WikiAnswer, fact: str) -> bool:
    """Within the first 900 characters, the heading and the citations counted."""
    shown = answer.markdown.partition("\n### ")[0][:900].partition("\n")[2]
    return fact.casefold() in shown.replace("\\", "").casefold()


def measure(folder: Path, passages: list[Passage], cases: Sequence[Case]) -> list[float]:
    vault = build_wiki(folder / "whole", passages)
    answers = [(case, ask(vault, case.question)) for case in cases]
    articles = list(dict.fromkeys(passage.article for passage in passages))
    admitted = []
    for fold in range(FOLDS):
        absent = articles[fold::FOLDS]
        vault = build_wiki(folder / str(fold), (p for p in passages if p.article not in absent))
        asked = (case.question for case in cases if case.article in absent)
        admitted += [ask(vault, question).status == "no-match" for question in asked]
    return [
        mean([page.path for page in answer.pages[:1]] == [case.page] for case, answer in answers),
        mean(holds_fact(answer, case.fact) for case, answer in answers),
        mean(admitted),
        mean(answer.status == "no-match" for _, answer in answers),
    ]


def is_held_out(passages: list[Passage], article: str) -> bool:
    return list(dict.fromkeys(passage.article for passage in passages)).index(article) % 3 == 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--articles", choices=("tuning", "held-out", "all"), default="all")
    parser.add_argument("--page", choices=("passage", "article"), default="passage")
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth question")
    options = parser.parse_args()
    files = options.files or [shared(f"data/qa-{code}.jsonl") for code in ("en", "de", "ru", "zh")]
    print("| Set | Questions | Right page first | Holds the fact | Admits absence | Wrongly so |")
    print("|---|---|---|---|---|---|")
    with scratch() as folder:
        for number, file in enumerate(files):
            passages = read_set(file, options.page)
            wanted = {"tuning": (False,), "held-out": (True,), "all": (False, True)}[
                options.articles
            ]
            chosen = (p for p in passages if is_held_out(passages, p.article) in wanted)
            cases = [case for passage in chosen for case in passage.cases][:: options.every]
            figures = measure(folder / str(number), passages, cases)
            print(f"| {file.stem} | {len(cases)} |", *(f"{f:.3f} |" for f in figures), flush=True)


if __name__ == "__main__":
    main()
