"""Settle one contradiction, in a dialogue or with flags."""

from typing import get_args

from msgspec.structs import replace

from wikiwright.api.operations.resolve import SourceParams, contradiction_source, resolve
from wikiwright.api.session import Outcome, Session
from wikiwright.cli import prompts
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.dialogue import Answer, Question
from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.kb.resolve.choose import choose_entry
from wikiwright.kb.resolve.decision import Winner, is_cancel
from wikiwright.kb.resolve.request import (
    CANCELLED,
    Replacement,
    ResolveReport,
    ResolveRequest,
    cancelled,
)
from wikiwright.wiki.contradictions import Contradiction


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    add = command.add_argument
    add("slug", nargs="?", metavar="SLUG", help="default: choose from every open entry")
    add("--entry", type=int, metavar="N", help="which open entry, from 1")
    add("--decision", metavar="TEXT", help="your decision, in your own words")
    add("--winner", choices=get_args(Winner))
    add("--replace", nargs=2, action="append", default=[], metavar=("OLD", "NEW"), help="reword")
    add("--keep-body", action="store_true", help="leave the page's prose as it is")
    add("--choose-passages", action="store_true", help="choose the sentences to reword yourself")
    add("--endorse", action="append", default=[], metavar="RAW", help="also keep this source")
    add("--demote", action="append", default=[], metavar="RAW", help="demote only these sources")
    add("--keep-cited", action="store_true", help="leave demoted sources in the page's sources")
    add("--rationale", metavar="TEXT", help="why; recorded on each demoted source's summary")
    add("--remove-callout", action="store_true", help="delete a callout instead of marking it")
    add("--everywhere", action="store_true", help="also correct the losing value on other pages")
    return command.run(arguments, _resolve)


def _resolve(call: Call) -> int:
    session, options = call.open(), call.options
    request = ResolveRequest(
        page=options.slug,
        entry=options.entry,
        decision=options.decision,
        winner=options.winner,
        replace=tuple(Replacement(*pair) for pair in options.replace),
        keep_body=options.keep_body,
        choose_passages=options.choose_passages,
        endorse=tuple(options.endorse),
        demote=tuple(options.demote),
        keep_cited=options.keep_cited or None,
        rationale=options.rationale,
        remove_callout=options.remove_callout,
        everywhere=options.everywhere,
        attended=call.terminal.can_ask and not options.yes and not options.dry_run,
    )
    while True:
        try:
            return _converse(call, session, request)
        except KeyboardInterrupt:
            raise cancelled() from None
        except RefusedError as error:
            if error.code == "none-open" and not call.terminal.as_json:
                call.terminal.say(error.message)
                return 0
            if error.code != "entry-changed" or not call.terminal.can_ask:
                raise
            # What was said about the old entry does not carry over to what is there now.
            call.terminal.say("\n" + error.message, "yellow")
            request, options.answer = (
                ResolveRequest(page=options.slug, attended=request.attended),
                [],
            )


def _converse(call: Call, session: Session, request: ResolveRequest) -> int:
    shown: list[Contradiction] = []

    def step(answers: tuple[Answer, ...], digest: str | None) -> Outcome[ResolveReport]:
        nonlocal request
        current = replace(request, answers=answers, digest=digest)
        outcome = resolve(session, current)
        is_for_person = call.terminal.can_ask or not call.terminal.as_json
        if is_for_person and outcome.digest and not shown:
            entry = choose_entry(session.vault, replace(current, digest=outcome.digest))
            if not isinstance(entry, Question):
                shown.append(entry)
                call.terminal.say(f"\n{entry.page}", "bold")
                call.terminal.say(f"\n{entry.text}\n")
                may_read = call.terminal.can_ask and "decision" in (q.id for q in outcome.questions)
                if may_read and (decision := _offer_sources(call, session, entry)):
                    request = replace(request, decision=decision)
                    return step(answers, outcome.digest)
        return outcome

    def winner(outcome: Outcome[ResolveReport]) -> dict[str, object]:
        return {"winner": outcome.understood and outcome.understood.value}

    return run_plan(call, session, step, lambda r: r.text, CANCELLED, beside_questions=winner)


def _offer_sources(call: Call, session: Session, entry: Contradiction) -> str:
    """Returns the decision, if the user typed that straight away."""
    terminal, sides = call.terminal, {"a": entry.existing.sources, "b": entry.new.sources}
    while any(sides.values()):
        terminal.say("Read a source first? A is the existing claim's, B the new claim's.", "bold")
        line = prompts.read_line(terminal, "[a, b, both, or Enter to decide] ").strip()
        typed = line.lower()
        if is_cancel(typed):
            raise cancelled()
        if typed in ("", "n", "no"):
            break
        wanted = (
            (*sides["a"], *sides["b"]) if typed in ("both", "y", "yes") else sides.get(typed, ())
        )
        if not wanted and len(typed.split()) > 1:
            return line
        for source in dict.fromkeys(wanted):
            terminal.say(f"\n{source}", "bold")
            try:
                terminal.say(contradiction_source(session, SourceParams(entry.page, source)).text)
            except (UnreadableError, RefusedError) as error:
                terminal.say(error.message, "yellow")
    return ""
