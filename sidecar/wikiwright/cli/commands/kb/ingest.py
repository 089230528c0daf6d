"""Compile pending sources into pages, one undoable change a source."""

from pathlib import Path
from typing import Any

import msgspec

from wikiwright.api.operations.ingest import IngestParams, kb_ingest
from wikiwright.api.session import Session
from wikiwright.cli.command import Call, Command
from wikiwright.cli.terminal import Terminal
from wikiwright.cli.writing import run_plan
from wikiwright.errors import WikiwrightError
from wikiwright.kb.ingest.request import IngestReport
from wikiwright.wiki.raw import find_raw, pending_paths
from wikiwright.wording import plural

_DECLINED = "Skipped. The source stays pending."
_REJECTED_SHOWN = 5


class _Gathering(Terminal):
    """Holds each source's JSON back, since the command prints one object."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__(as_json=as_json)
        self.results: list[dict[str, Any]] = []

    def json(self, value: object) -> None:
        self.results.append(msgspec.to_builtins(value))


def main(arguments: list[str]) -> int:
    command = Command(__name__, writes=True)
    command.add_argument("sources", nargs="*", metavar="RAW", help="default: every pending source")
    command.add_argument("--no-model", action="store_true", help="quote the source's own sentences")
    return command.run(arguments, _ingest)


def _ingest(call: Call) -> int:
    session, terminal = call.open(), _Gathering(as_json=call.terminal.as_json)
    session.progress = terminal
    named = dict.fromkeys(_source(session, name) for name in call.options.sources)
    paths, status = list(named or pending_paths(session.vault)), 0
    failed: list[dict[str, str]] = []
    for path in paths:
        try:
            status = max(status, _ingest_one(Call(call.options, terminal), session, path))
        except WikiwrightError as error:
            status = max(status, error.exit_status)
            failed.append({"source": path, "code": error.code, "message": error.message})
            if not terminal.as_json:
                terminal.warn(error.message)
            if error.code in ("model-unreachable", "model-unauthorized", "model-settings"):
                break
        if path != paths[-1]:
            session.vault.refresh()
    terminal.write("")
    if terminal.as_json:
        call.terminal.json(_result(session, terminal.results, failed))
    elif not paths:
        terminal.say("No source is pending. Add one with wikiwright kb drop FILE|URL|-.")
    elif call.options.dry_run and len(paths) > 1:
        terminal.say("Each source was planned against the wiki as it is, without the others.")
    return status


def _source(session: Session, name: str) -> str:
    is_file = Path(name).is_file() or Path(name).is_absolute()
    return find_raw(session.vault, session.vault.path_of(name, Path.cwd()) if is_file else name)


def _ingest_one(call: Call, session: Session, path: str) -> int:
    params = IngestParams(path, use_model=not call.options.no_model)
    return run_plan(call, session, lambda *_: kb_ingest(session, params), _describe, _DECLINED)


def _result(
    session: Session, results: list[dict[str, Any]], failed: list[dict[str, str]]
) -> dict[str, object]:
    errors = [{key: each[key] for key in ("code", "message")} for each in failed]
    errors += [result.pop("error") for result in results if "error" in result]
    return {
        "ingested": [result["source"] for result in results if result["applied"]],
        "sources": results,
        "failed": failed,
        "pending": pending_paths(session.vault),
        **({"error": errors[0]} if errors else {}),
    }


def _describe(report: IngestReport) -> str:
    if report.status != "ingested":
        return f"{report.source} is ingested already. Nothing was changed."
    lines = [f"Ingested '{report.title}': {plural(report.claims, 'claim')} written."]
    lines += [f"  created {path}" for path in report.created]
    lines += [f"  updated {path}" for path in report.updated]
    for flagged in report.contradictions:
        lines += [f"  Contradiction on {flagged.page}"]
        lines += [f"    the wiki:   {flagged.existing}", f"    the source: {flagged.new}"]
    if report.contradictions:
        lines.append("  Settle it with wikiwright resolve.")
    if report.left_out:
        lines.append(f"  {plural(report.left_out, 'lesser sentence')} left in the source only.")
    if report.rejected:
        lines.append(f"  {plural(len(report.rejected), 'claim')} not borne out by the source:")
        lines += [f"    {each.text} ({each.why})" for each in report.rejected[:_REJECTED_SHOWN]]
    return "\n".join([*lines, *report.warnings])
