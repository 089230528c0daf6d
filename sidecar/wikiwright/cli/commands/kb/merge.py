"""Merge one page into another. Its text and properties move, and the links to it follow."""

from pathlib import Path

from wikiwright.api.operations.duplicates import kb_merge
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import run_plan
from wikiwright.errors import RefusedError
from wikiwright.kb.merge.workflow import MergeReport, MergeRequest
from wikiwright.vault.reading import decode
from wikiwright.wording import plural


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("page", metavar="PAGE", help="the page that goes: a slug or a path")
    command.add_argument("into", metavar="INTO", help="the page that stays")
    command.add_argument("--text", metavar="FILE", help="the merged page, in your own words")
    return command.run(arguments, _merge)


def _merge(call: Call) -> int:
    session, options = call.open(), call.options
    text = decode(Path(options.text).read_bytes(), options.text) if options.text else ""
    if options.text and not text.strip():
        raise RefusedError("bad-text", f"{options.text} is empty. Write the merged page into it.")
    request = MergeRequest(options.page, options.into, text)
    return run_plan(call, session, lambda _answers, _digest: kb_merge(session, request), _told)


def _told(report: MergeReport) -> str:
    told = f"Merged into {report.into}; {plural(report.links, 'link')} rewritten."
    if report.left_out:
        told += f" {plural(len(report.left_out), 'piece')} left out, as listed above."
    if report.contradictions:
        found = plural(report.contradictions, "contradiction")
        told += f"\nThe two pages disagreed: {found} recorded. Next: wikiwright resolve"
    return told
