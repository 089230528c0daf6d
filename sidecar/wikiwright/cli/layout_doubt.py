"""Asks, before a command goes on, whether a vault is the wiki that it may be."""

from wikiwright.api.operations.layout import LayoutParams, layout
from wikiwright.cli import prompts
from wikiwright.cli.command import Call
from wikiwright.cli.writing import report_questions
from wikiwright.dialogue import Answer


def settle_layout(call: Call) -> bool:
    """False where the question is still open, and has been reported."""
    session, terminal = call.open(recovering=False), call.terminal
    outcome = layout(session, LayoutParams(tuple(call.answers())))
    while outcome.questions and terminal.can_ask:
        question = outcome.questions[0]
        answer = Answer(question.id, prompts.ask(terminal, question))
        outcome = layout(session, LayoutParams((answer,)))
    if outcome.questions:
        report_questions(terminal, outcome.questions)
        return False
    # The answer itself said to remember it.
    if outcome.plan and not getattr(call.options, "dry_run", False):
        session.apply(outcome.plan.id)
    call.is_wiki = session.vault.layout is not None
    return True
