"""The course of every command that writes: its questions, its diff, the user's yes, the report."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from wikiwright.api.session import Outcome, PlanPreview, Session
from wikiwright.cli import prompts
from wikiwright.cli.command import Call
from wikiwright.cli.terminal import Terminal
from wikiwright.dialogue import Answer, Question, Understood
from wikiwright.errors import RefusedError
from wikiwright.wording import plural

Report = TypeVar("Report")
Step = Callable[[tuple[Answer, ...], str | None], Outcome[Report]]

NOT_CONFIRMED = "Nothing was written: there is no terminal to ask in. Add --yes to apply it."
# With --yes nobody has seen the plan, so one that another process overtook is simply made again.
_UNATTENDED_RETRIES = 20
_CHANGE = "change"
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def run_plan(
    call: Call,
    session: Session,
    step: Step[Report],
    describe: Callable[[Report], str],
    declined: str = "Cancelled. No changes written.",
    *,
    failure: Callable[[Report], RefusedError | None] = lambda _: None,
    beside_questions: Callable[[Outcome[Report]], dict[str, object]] = lambda _: {},
) -> int:
    """Call `step` with the answers so far and the last digest until a plan comes; apply it.

    `failure` is for a plan that only records why the request could not be met.
    """
    terminal, options = call.terminal, call.options
    answers, digest = {answer.id: answer for answer in call.answers()}, None
    stale_plans = 0
    while True:
        outcome = step(tuple(answers.values()), digest)
        digest = outcome.digest or digest
        plan, will_ask = outcome.plan, not options.yes and not options.dry_run
        failed = failure(outcome.report) if outcome.report else None
        is_asking = terminal.can_ask and bool(outcome.questions or will_ask)
        if plan and (not terminal.as_json or is_asking):
            show_plan(terminal, plan)
        if outcome.understood and (not terminal.as_json or is_asking):
            _say_back(terminal, outcome.understood, is_asking=is_asking)
        if outcome.questions and not terminal.can_ask:
            return prompts.report_questions(terminal, outcome.questions, beside_questions(outcome))
        if not outcome.questions and (not plan or options.dry_run or will_ask != is_asking):
            return _finish(call, outcome, describe, failed, applied=False)
        if is_asking and not _is_agreed(terminal, outcome, answers, declined):
            continue
        assert plan
        if _apply(call, session, plan, may_retry=will_ask or stale_plans < _UNATTENDED_RETRIES):
            return _finish(call, outcome, describe, failed, applied=True)
        stale_plans += 1


def _say_back(terminal: Terminal, understood: Understood, *, is_asking: bool) -> None:
    terminal.say(f"Understood: {understood.text}", "cyan")
    if understood.choices and is_asking:
        terminal.say(f'Type "{_CHANGE}" if that is not what you meant.', "dim")


def _is_agreed(
    terminal: Terminal, outcome: Outcome[Report], answers: dict[str, Answer], declined: str
) -> bool:
    """Ask the next question, or whether to apply. False where the reply is one more answer."""
    question, understood = next(iter(outcome.questions), None), outcome.understood
    if question:
        reply = prompts.ask(terminal, question)
    else:
        files = plural(len(outcome.plan.files) if outcome.plan else 0, "file")
        reply = prompts.read_line(terminal, terminal.styled(f"Apply to {files}? [y/N] "))
    # It may be typed after the text that stood ready.
    typed = reply.removeprefix((question and question.suggested) or "").strip().lower()
    if typed == _CHANGE and understood and understood.choices:
        question = Question(understood.id, "What did you mean?", choices=understood.choices)
        reply = prompts.ask(terminal, question)
        if reply == understood.value:
            return False
        answers.clear()  # They followed from what was misunderstood.
    if question:
        answers[question.id] = Answer(question.id, reply)
    elif typed not in ("y", "yes"):
        raise RefusedError("cancelled", declined)
    return question is None


def _apply(call: Call, session: Session, plan: PlanPreview, *, may_retry: bool) -> bool:
    try:
        call.terminal.warn(*session.apply(plan.id).notices)
    except RefusedError as error:
        if error.code != "stale-plan" or not may_retry:
            raise
        call.terminal.say("\nA file changed meanwhile, so it is read afresh.", "yellow")
        session.vault.refresh()
        return False
    return True


def _finish(
    call: Call,
    outcome: Outcome[Report],
    describe: Callable[[Report], str],
    failed: RefusedError | None,
    *,
    applied: bool,
) -> int:
    terminal = call.terminal
    is_refused = outcome.plan is not None and not applied and not call.options.dry_run
    if terminal.as_json:
        result = msgspec.to_builtins(outcome.report) or {}
        result |= {"applied": applied, "changes": outcome.plan.files if outcome.plan else []}
        if is_refused:
            result["error"] = {"code": "not-confirmed", "message": NOT_CONFIRMED}
        elif failed:
            result["error"] = {"code": failed.code, "message": failed.message}
        terminal.json(result)
    elif is_refused:
        terminal.warn(NOT_CONFIRMED)
    elif outcome.plan and not applied:
        terminal.say(f"Dry run of '{outcome.plan.title}': nothing was written.")
    elif failed:
        terminal.warn(failed.message)
    elif outcome.report is not None:
        terminal.say(describe(outcome.report))
    return int(is_refused or failed is not None)


def show_plan(terminal: Terminal, plan: PlanPreview) -> None:
    for change in plan.files:
        old = "/dev/null" if change.kind == "create" else f"a/{change.path}"
        new = "/dev/null" if change.kind == "delete" else f"b/{change.to or change.path}"
        terminal.say(f"--- {old}\n+++ {new}", "bold")
        lines = change.diff.split("\n")[:-1]
        terminal.write(
            "".join(terminal.styled(x, _DIFF_STYLES.get(x[:1], "")) + "\n" for x in lines)
        )
    terminal.say()
    for warning in plan.warnings:
        terminal.say(f"Warning: {warning}", "yellow")
