"""Go through what code only suspects: conflicts, unsupported claims and duplicates."""

import shlex

from wikiwright.api.operations.review import ReviewParams, kb_review, kb_review_by_model, kb_verdict
from wikiwright.cli.command import Call, Command
from wikiwright.cli.terminal import Terminal
from wikiwright.cli.writing import run_plan
from wikiwright.kb.review.report import (
    VERDICTS,
    ReviewQueue,
    VerdictRequest,
    VerdictsReport,
)
from wikiwright.wording import plural


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    add = command.add_argument
    add("--kind", choices=list(VERDICTS), help="only this kind, with its leads")
    add("--limit", type=int, default=10, metavar="N", help="how many items; default: 10")
    judge = command.add_mutually_exclusive_group()
    judge.add_argument("--verdict", nargs=2, metavar=("ID", "VERDICT"), help="judge one item")
    judge.add_argument("--model", action="store_true", help="let the chat model judge")
    add("--quote", default="", metavar="TEXT", help="for supported: the source's own words")
    add("--why", default="", metavar="TEXT", help="the reason for the verdict")
    add("--by", default="user", metavar="NAME", help="who judges; default: user")
    return command.run(arguments, _review)


def _review(call: Call) -> int:
    session, options = call.open(), call.options
    params = ReviewParams(options.kind, options.limit)
    if options.verdict:
        item, verdict = options.verdict
        request = VerdictRequest(item, verdict, options.quote, options.why, options.by)
        return run_plan(call, session, lambda _answers, _: kb_verdict(session, request), _told)
    if options.model:
        return run_plan(call, session, lambda _a, _: kb_review_by_model(session, params), _told)
    queue = kb_review(session, params)
    call.terminal.warn(*queue.notices)
    if call.terminal.as_json:
        call.terminal.json(queue)
    else:
        _show(call.terminal, queue, options.kind)
    return 0


def _show(terminal: Terminal, queue: ReviewQueue, kind: str | None) -> None:
    for item in queue.items:
        terminal.say(f"{item.id}  {item.question} {item.why}".rstrip(), "bold")
        for place in item.places:
            terminal.say(f"  {place.path}:{place.line}", "cyan")
            terminal.say(f"    {place.text}")
        terminal.say(f"  Verdicts: {', '.join(item.verdicts)}\n", "dim")
    for item in queue.to_act_on:
        if item.judged:
            paths = [place.path for place in item.places]
            step = _next_step(item.judged.verdict, paths, item.places[0].line)
            step = (
                f"Agree: wikiwright kb review --verdict {item.id} conflict"
                if item.kind == "conflict"
                else step
            )
            terminal.say(f"{item.judged.verdict}, says {item.judged.by}. {step}", "yellow")
    step = " Judge one: wikiwright kb review --verdict ID VERDICT" if queue.open else ""
    terminal.say(f"{plural(queue.open, 'item')} to review.{step}")
    if kind is None:
        terminal.say(
            "--kind conflict and --kind duplicate add the pairs that only look alike.", "dim"
        )


def _told(report: VerdictsReport) -> str:
    from wikiwright.wiki.ledger import BY_MODEL

    lines = [f"Recorded {plural(len(report.recorded), 'verdict')}.", *report.notices]
    for each in report.recorded:
        is_open_to_user = each.verdict == "conflict" and each.by.startswith(BY_MODEL)
        step = "" if is_open_to_user else _next_step(each.verdict, each.pages, each.line)
        lines.append(f"{each.id} {each.verdict}. {step}".rstrip())
    return "\n".join(lines)


def _next_step(verdict: str, pages: list[str], line: int) -> str:
    return {
        "conflict": f"Next: wikiwright resolve {shlex.quote(pages[0])}",
        "same": f"Next: wikiwright kb merge {shlex.join(pages)}",
        "unsupported": f"Next: cite a source for {pages[0]}:{line}, or delete the sentence.",
    }.get(verdict, "")
