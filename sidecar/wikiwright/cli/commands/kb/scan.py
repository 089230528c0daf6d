"""Find statements that contradict each other. Writes nothing."""

from argparse import ArgumentTypeError
from pathlib import Path

from msgspec import UNSET

from wikiwright.api.operations.scan import ScanParams, kb_scan
from wikiwright.cli.command import Call, Command
from wikiwright.cli.terminal import Terminal
from wikiwright.kb.scan.report import DisputedFact, ScanLead, ScanResult, Stated
from wikiwright.wording import plural

_SHOWN_STATEMENTS = 5
_WIDTH = 110


def main(arguments: list[str]) -> int:
    command = Command(__name__)
    command.add_argument("pages", nargs="*", metavar="PAGE", help="only pairs with a side on these")
    command.add_argument(
        "--leads", type=_count, default=0, metavar="N", help="add the N pairs likeliest to disagree"
    )
    command.add_argument(
        "--no-model", action="store_true", help="rank the leads without the chat model's verdicts"
    )
    command.add_argument("--all", action="store_true", help="list every statement of a value")
    return command.run(arguments, _scan)


def _count(written: str) -> int:
    if not written.isdecimal():
        raise ArgumentTypeError(f"'{written}' is no whole number; try --leads 10")
    return int(written)


def _scan(call: Call) -> int:
    terminal, options, session = call.terminal, call.options, call.open()
    pages = tuple(
        session.vault.path_of(page, Path.cwd()) if Path(page).is_file() else page
        for page in options.pages
    )
    result = kb_scan(session, ScanParams(pages, options.leads, not options.no_model))
    terminal.warn(*result.notices)
    if terminal.as_json:
        terminal.json(result)
    else:
        for number, fact in enumerate(result.facts, 1):
            _show(terminal, number, fact, None if call.options.all else _SHOWN_STATEMENTS)
        _show_leads(terminal, [lead for lead in result.leads or () if not lead.is_finding])
        terminal.say(_summary(result))
    return 1 if result.candidates else 0


def _show(terminal: Terminal, number: int, fact: DisputedFact, limit: int | None) -> None:
    terminal.say(f"{number}. {fact.about or 'Two statements'} ({fact.score:.2f})", "bold")
    for value in fact.values:
        pages = len({stated.path for stated in value.statements})
        terminal.say(f"   {value.value} — {plural(pages, 'page')}", "yellow")
        for stated in value.statements[:limit]:
            terminal.say(f"     {stated.path}:{stated.line}  {stated.date}", "cyan")
            terminal.say(f"       {_excerpt(stated)}")
        if hidden := len(value.statements) - len(value.statements[:limit]):
            terminal.say(f"     and {hidden} more; --all lists them", "dim")
    terminal.say()


def _show_leads(terminal: Terminal, leads: list[ScanLead]) -> None:
    for number, lead in enumerate(leads, 1):
        terminal.say(f"Lead {number}. Do these disagree? ({lead.score:.2f})", "bold")
        for side in (lead.a, lead.b):
            terminal.say(f"     {side.path}:{side.line}", "cyan")
            terminal.say(f"       {side.text}")
        terminal.say()


def _excerpt(stated: Stated) -> str:
    text = stated.text
    start = max(0, min(text.find(stated.value) - _WIDTH // 2, len(text) - _WIDTH))
    return "…" * (start > 0) + text[start : start + _WIDTH] + "…" * (start + _WIDTH < len(text))


def _summary(result: ScanResult) -> str:
    read = f"{plural(result.statements, 'statement')} of {plural(result.notes, 'note')}"
    dismissed = f" {result.dismissed:,} dismissed." if result.dismissed else ""
    if not result.facts:
        hint = "\nOnly plain ones are found; --leads 10 lists pairs that may disagree."
        return f"No contradictions found in {read}.{dismissed}{hint * (result.leads is UNSET)}"
    step = "Fix one with wikiwright kb correct, or record it with wikiwright kb flag."
    return f"{plural(len(result.facts), 'disputed fact')} in {read}.{dismissed}\n{step}"
