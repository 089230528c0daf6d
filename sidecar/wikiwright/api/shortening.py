"""What single operations leave out of their replies to an agent."""

from collections import Counter
from typing import Any

Result = dict[str, Any]

_EXCERPT = 240
_UNSURE_CLAIMS = 3
_TO_ACT_ON = 10


def without_dropped_text(arguments: Result, result: Result) -> None:
    for file in result["plan"]["files"] if arguments.get("text") and result["plan"] else ():
        if file["path"] == result["report"]["path"]:
            file["diff"] = "(the text that you gave)"


def shorten_answer(answer: Result) -> None:
    """Its `markdown` says all of this."""
    for key in ("question", "quotes", "disputes", "findings", "can_rerank", "can_file", "filed"):
        answer.pop(key, None)
    answer["pages"] = [{key: p[key] for key in ("path", "confidence")} for p in answer["pages"]]


def shorten_problems(result: Result) -> None:
    for problem in result["problems"]:
        del problem["source"]


def shorten_write(outcome: Result) -> None:
    report = outcome["report"]
    shorten_problems(report)
    claims = report["claims"]
    report["counts"] = Counter(claim["status"] for claim in claims)
    unsure = sorted((c for c in claims if c["status"] == "unsure"), key=lambda c: c["score"])
    report["claims"] = [c for c in claims if c["status"] == "differs"] + unsure[:_UNSURE_CLAIMS]
    for claim in report["claims"]:
        del claim["score"], claim["reopened"], claim["differing"], claim["evidence"][1:]
    for lead in report["leads"]:
        del lead["a"]["text"]
    for place in (*report["claims"], *(lead["b"] for lead in report["leads"])):
        place["text"] = place["text"][:_EXCERPT] + "…" * (len(place["text"]) > _EXCERPT)


def shorten_queue(queue: Result) -> None:
    for item in queue["to_act_on"]:
        del item["question"], item["verdicts"], item["places"][2:]
    del queue["to_act_on"][_TO_ACT_ON:]
