"""Rank the pairs of pages that may have one subject. Writes nothing."""

from wikiwright.api.operations.duplicates import kb_duplicates
from wikiwright.api.table import NoParams
from wikiwright.cli.command import Call, Command
from wikiwright.wording import plural

_SHOWN_LEADS = 10


def main(arguments: list[str]) -> int:
    command = Command(__name__)
    command.add_argument("--all", action="store_true", help="list every lead")
    return command.run(arguments, _duplicates)


def _duplicates(call: Call) -> int:
    terminal, result = call.terminal, kb_duplicates(call.open(), NoParams())
    terminal.warn(*result.notices)
    sure = sum(pair.sure for pair in result.pairs)
    shown = result.pairs if call.options.all else result.pairs[: sure + _SHOWN_LEADS]
    if terminal.as_json:
        terminal.json(result)
    elif not shown:
        terminal.say("No two pages seem to have one subject.")
    else:
        for pair in shown:
            terminal.say(f"{'Duplicate' if pair.sure else 'Perhaps'}: {pair.a}  {pair.b}", "bold")
            terminal.say(f"  {pair.why}")
        more = " --all lists them all." if len(shown) < len(result.pairs) else ""
        leads = plural(len(result.pairs) - sure, "lead")
        terminal.say(f"\n{plural(sure, 'duplicate')} and {leads}.{more}")
        terminal.say(
            "Next: wikiwright kb merge PAGE INTO, or wikiwright kb review --kind duplicate"
        )
    return 0
