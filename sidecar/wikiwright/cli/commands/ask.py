"""Answer a question from the wiki, with citations."""

import re

import msgspec

from wikiwright.api.operations.ask import always_allows_sources, gate_for
from wikiwright.api.session import Outcome, Session
from wikiwright.cli import prompts
from wikiwright.cli.command import Call, Command
from wikiwright.cli.terminal import Terminal
from wikiwright.cli.writing import run_plan
from wikiwright.kb.ask.answer import WikiAnswer
from wikiwright.kb.ask.workflow import Permit, answer_question


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("question", nargs="+", metavar="QUESTION")
    command.add_argument(
        "--sources",
        metavar="yes|no",
        help="whether source summaries may be read; anything but yes is no, and --yes is not it",
    )
    command.add_argument("--file", action="store_true", help="save the answer as a wiki page")
    command.add_argument("--title", help="with --file: the new page's title")
    return command.run(arguments, _ask)


def _ask(call: Call) -> int:
    session, terminal = call.open(recovering=False), call.terminal
    question = " ".join(call.options.question)
    answer = answer_question(session.vault, question, _permit(call, session), terminal)
    if not terminal.as_json:
        terminal.write(_marked(terminal, answer))
        if answer.gate.wanted and not (answer.gate.granted or terminal.can_ask or _given(call)):
            terminal.warn(f"\nSources may help, because {answer.gate.reason}: add --sources yes.")
    if call.options.file and answer.quotes:
        return _file(call, session, answer)
    if call.options.file:
        terminal.warn("Nothing was filed: the wiki's pages gave no answer.")
    if terminal.as_json:
        terminal.json(answer)
    return 0


def _marked(terminal: Terminal, answer: WikiAnswer) -> str:
    """The answer, with the matching words of its passages in bold where there is colour."""
    words = {re.escape(word) for quote in answer.quotes for word in quote.marks}
    marks = re.compile(rf"(?<![A-Za-z])({'|'.join(sorted(words, reverse=True))})(?![a-z])")
    lines = []
    for line in answer.markdown.rstrip().split("\n"):
        parts = marks.split(line) if words and line.startswith(">") else [line]
        lines.append("".join(terminal.styled(p, "bold" * (n % 2)) for n, p in enumerate(parts)))
    return "\n".join(lines) + "\n"


def _given(call: Call) -> str | None:
    given: str | None = call.options.sources
    return dict(call.options.answer).get("sources") if given is None else given


def _permit(call: Call, session: Session) -> Permit:
    if (given := _given(call)) is not None:
        return gate_for(session, given.strip().lower() in ("y", "yes"))
    if always_allows_sources(session) or not call.terminal.can_ask:
        return gate_for(session, None)

    def ask_once(reason: str) -> bool:
        request = (
            f"This query would benefit from source summaries because {reason}. "
            "Want me to search them? [y/n] "
        )
        try:
            reply = prompts.read_line(call.terminal, request) if reason else ""
        except KeyboardInterrupt as stop:
            if not isinstance(stop.__context__, EOFError):
                raise
            return False
        return reply.strip().lower() in ("y", "yes")

    return ask_once


def _file(call: Call, session: Session, answer: WikiAnswer) -> int:
    from wikiwright.kb.ask.filing import plan_filing

    def step(*_: object) -> Outcome[WikiAnswer]:
        offered = session.offer(plan_filing(session.vault, answer, call.options.title))
        will_write = call.options.yes or call.terminal.can_ask
        path = offered.report and offered.report.filed
        filed = path if will_write and not call.options.dry_run else None
        return Outcome((), "", offered.plan, msgspec.structs.replace(answer, filed=filed))

    if not call.terminal.as_json:
        call.terminal.say()
    return run_plan(call, session, step, lambda report: f"Filed as {report.filed}.")
