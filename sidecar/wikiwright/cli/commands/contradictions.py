"""List the open contradictions."""

from wikiwright.api.operations.resolve import ContradictionsParams, contradictions
from wikiwright.cli.command import Call, Command
from wikiwright.kb.resolve.choose import NONE_OPEN, list_line
from wikiwright.wiki.pages import layout_of
from wikiwright.wiki.wiki import Wiki


def main(arguments: list[str]) -> int:
    command = Command(__name__)
    command.add_argument("slug", nargs="?", metavar="SLUG", help="only this page")
    return command.run(arguments, _list)


def _list(call: Call) -> int:
    session, terminal, slug = call.open(), call.terminal, call.options.slug
    found, vault = contradictions(session, ContradictionsParams(slug)), session.vault
    if terminal.as_json:
        terminal.json(found)
        return 0
    for number, entry in enumerate(found.contradictions, 1):
        terminal.say(f"{number}. {list_line(layout_of(vault), entry)}")
    if not found.contradictions:
        page = slug and layout_of(vault).inner(Wiki(vault).find(slug))
        terminal.say(f"{page} has no open contradictions." if page else NONE_OPEN)
    for skipped in found.skipped:
        terminal.warn(skipped.message)
    return 0
