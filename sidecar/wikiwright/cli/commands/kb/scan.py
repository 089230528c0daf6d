"""Find statements that contradict each other. Writes nothing."""

from wikiwright.api.operations.scan import ScanParams, kb_scan
from wikiwright.cli.command import Call, Command
from wikiwright.cli.terminal import Terminal
from wikiwright.kb.scan.report import DisputedFact, ScanResult, Stated
from wikiwright.wording import plural

_SHOWN_STATEMENTS = 5
_WIDTH = 110


def main(arguments: list[str]) -> int:
    command = Command(__name__)
    command.add_argument("--no-model", action="store_true", help="judge by the rules alone")
    command.add_argument("--all", action="store_true", help="list every statement of a value")
    return command.run(arguments, _scan)


def _scan(call: Call) -> int:
    terminal = call.terminal
    result = kb_scan(call.open(), ScanParams(models=not call.options.no_model))
    for notice in result.notices:
        terminal.warn(notice)
    if terminal.as_json:
        terminal.json(result)
    else:
        for number, fact in enumerate(result.facts, 1):
            _show(terminal, number, fact, None if call.options.all else _SHOWN_STATEMENTS)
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


def _excerpt(stated: Stated) -> str:
    text = stated.text
    start = max(0, min(text.find(stated.value) - _WIDTH // 2, len(text) - _WIDTH))
    return "…" * (start > 0) + text[start : start + _WIDTH] + "…" * (start + _WIDTH < len(text))


def _summary(result: ScanResult) -> str:
    read = f"{plural(result.statements, 'statement')} of {plural(result.notes, 'note')}"
    dismissed = f" {result.dismissed:,} dismissed." if result.dismissed else ""
    if not result.facts:
        return f"No contradictions found in {read}.{dismissed}"
    step = "Mend one with wikiwright kb correct, or record it with wikiwright kb flag."
    return f"{plural(len(result.facts), 'disputed fact')} in {read}.{dismissed}\n{step}"
