"""Audit the vault or a folder, and export it as a package for Clew."""

import gc
import os
import sys
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from wikiwright.api.session import Session
from wikiwright.clew import delivery
from wikiwright.clew.package import Language, package_schema
from wikiwright.clew.relations import RELATIONS
from wikiwright.clew.report import ClewAmbiguity
from wikiwright.clew.request import ClewPick, ClewRename, ClewRequest
from wikiwright.clew.validation import validate_package
from wikiwright.clew.workflow import Export, export_vault
from wikiwright.cli import clew_text, prompts
from wikiwright.cli.command import Call, Command
from wikiwright.cli.writing import NOT_CONFIRMED, report_questions
from wikiwright.dialogue import Answer, Choice, Question
from wikiwright.errors import RefusedError


def main(arguments: list[str]) -> int:
    command = Command(__name__, asks=True)
    add = command.add_argument

    def repeated(flag: str, names: str, text: str) -> None:
        words = tuple(names.split())
        count = len(words) if len(words) > 1 else None
        add(
            flag,
            nargs=count,
            action="append",
            default=[],
            metavar=words if count else names,
            help=text,
        )

    add("folder", nargs="?", metavar="FOLDER", help="default: the whole vault")
    add("--out", metavar="FILE", help="write the package here")
    add("--send", metavar="URL", help=f"import it into Clew, as at {delivery.DEFAULT_ADDRESS}")
    add("--yes", "-y", action="store_true", help="take the safe defaults and do not ask")
    add("--dry-run", action="store_true", help="show the preview and stop")
    add("--zones", choices=("auto", "on", "off"), help="folders as zones")
    add("--placeholders", action="store_true", default=None, help="topics for missing notes")
    add("--artifacts", action="store_true", default=None, help="keep each note's whole text")
    add("--clean-titles", action="store_true", default=None, help="tidy noisy titles")
    add("--untyped", choices=(*RELATIONS, "ask"), default="bridges", help="for unmarked links")
    add("--orphans", choices=("keep", "exclude"), help="notes outside the main graph")
    add("--title", help="the graph's title; default: the folder's name")
    add("--language", choices=get_args(Language), help="default: told from the notes")
    repeated("--pick", "TARGET PATH", "settle an ambiguous link for this export")
    add("--follow-obsidian", action="store_true", help="settle the other ones as Obsidian does")
    repeated("--approve", "ID", "apply a recommended move, or all, to the package")
    repeated("--rename", "PATH TITLE", "give a note's topic another title")
    repeated("--split", "PATH", "make a topic of each section of a note")
    repeated("--exclude", "PATH", "leave a note or a folder out")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add("--all", action="store_true", help="list every place of every warning")
    add("--validate", metavar="FILE", help="check a package instead; - reads standard input")
    add("--schema", action="store_true", help="print the package's JSON Schema")
    return command.run(arguments, _run)


def _run(call: Call) -> int:
    if call.options.schema:
        call.terminal.json(package_schema())
        return 0
    if call.options.validate is not None:
        return _validate(call, call.options.validate)
    gc.disable()  # Nothing that an export makes is garbage before it ends.
    return _export(call, call.open(recovering=False))


def _validate(call: Call, name: str) -> int:
    data = sys.stdin.buffer.read() if name == "-" else Path(os.path.expanduser(name)).read_bytes()
    result = validate_package(data, name)
    if call.terminal.as_json:
        call.terminal.json(result)
    else:
        clew_text.show_validation(call.terminal, result, in_full=call.options.all)
    return int(bool(result.errors))


def _export(call: Call, session: Session) -> int:
    options, terminal, file = call.options, call.terminal, None
    if options.out is not None:
        named = Path(os.path.expanduser(options.out))
        file = delivery.output_file(session.vault.root, named, replaces_any=True)
    url = None if options.send is None else delivery.import_address(options.send)
    export = _converse(call, session, _request(call, session))
    _keep_until_exit(export)
    report = export.report
    is_wanted = bool(export.data and (file or url)) and not options.dry_run
    if not terminal.as_json or (is_wanted and not options.yes and terminal.can_ask):
        clew_text.show_report(terminal, report, in_full=options.all)
    result: dict[str, Any] = msgspec.structs.asdict(report) | {"out": None, "sent": None}
    if is_wanted and not _is_confirmed(call):
        result["error"] = {"code": "not-confirmed", "message": NOT_CONFIRMED}
    elif is_wanted:
        if file:
            delivery.save_package(file, export.data)
            result["out"] = options.out
        if url:
            graph_id = delivery.send_package(url, export.data, report.settings.title)
            result["sent"] = {"url": options.send, "graph_id": graph_id}
    if terminal.as_json:
        terminal.json(result)
    else:
        _conclude(call, export, result)
    return int(not export.data or "error" in result)


def _keep_until_exit(export: Export) -> None:
    """Freeing a large graph object by object only delays the end of the process."""
    cycle: list[object] = [export]
    cycle.append(cycle)
    gc.freeze()


def _request(call: Call, session: Session) -> ClewRequest:
    options = call.options
    return ClewRequest(
        folder=call.paths(session, [options.folder])[0] if options.folder else "",
        defaults=options.yes,
        zones=options.zones,
        placeholders=options.placeholders,
        artifacts=options.artifacts,
        clean_titles=options.clean_titles,
        untyped=options.untyped,
        orphans=options.orphans,
        title=options.title,
        language=options.language,
        picks=tuple(ClewPick(t, call.paths(session, [path])[0]) for t, path in options.pick),
        follow_obsidian=options.follow_obsidian,
        approve=tuple(options.approve),
        renames=tuple(ClewRename(call.paths(session, [p])[0], new) for p, new in options.rename),
        exclude=call.paths(session, options.exclude),
        split=call.paths(session, options.split),
        answers=tuple(call.answers()),
    )


def _converse(call: Call, session: Session, request: ClewRequest) -> Export:
    """One question at a time, because an answer can make the next one needless."""
    terminal, export = call.terminal, export_vault(session.vault, request, session.progress)
    while terminal.can_ask and not call.options.yes:
        report = export.report
        ambiguous = next((found for found in report.ambiguities if found.open_links), None)
        if ambiguous:
            answer = prompts.ask(terminal, _pick_question(ambiguous))
            picks = (
                *request.picks,
                ClewPick(ambiguous.target, None if answer == "here" else answer),
            )
            answered = replace(request, picks=picks, follow_obsidian=answer == "all")
            answered = replace(answered, picks=request.picks) if answer == "all" else answered
        elif report.questions:
            given = Answer(report.questions[0].id, prompts.ask(terminal, report.questions[0]))
            answered = replace(request, answers=(*request.answers, given))
        else:
            break
        try:
            session.vault.refresh()
            export, request = export_vault(session.vault, answered, session.progress), answered
        except RefusedError as error:
            terminal.say(error.message, "yellow")
    return export


def _pick_question(ambiguous: ClewAmbiguity) -> Question:
    choices = (
        *(Choice(path, path) for path in ambiguous.candidates),
        Choice("here", "From each note, the one that Obsidian opens"),
        Choice("all", "As Obsidian does, for this and every other ambiguous link"),
    )
    text = f'Which note does "{ambiguous.target}" mean?'
    return Question("pick", text, "The answer holds for this export only.", choices=choices)


def _is_confirmed(call: Call) -> bool:
    options, terminal = call.options, call.terminal
    if options.yes or not terminal.can_ask:
        return bool(options.yes)
    places = " and ".join(filter(None, (options.out, options.send)))
    if not prompts.confirm(terminal, f"\nExport the package to {places}?"):
        raise RefusedError("cancelled", "Cancelled. No changes written.")
    return True


def _conclude(call: Call, export: Export, result: dict[str, Any]) -> None:
    terminal, report = call.terminal, export.report
    report_questions(terminal, tuple(report.questions))
    terminal.say()
    if report.errors:
        terminal.say("No package: the errors above block the export.", "red")
    elif report.questions:
        terminal.say("No package yet: answer the questions. --yes takes the safe defaults, if any.")
    elif "error" in result:
        terminal.warn(NOT_CONFIRMED)
    elif not result["out"] and not result["sent"]:
        hint = "Nothing was written." if call.options.dry_run else "Export it with --out or --send."
        terminal.say(f"The package is valid. {hint}")
    if result["out"]:
        terminal.say(f"Wrote {result['out']}.", "green")
    if result["sent"]:
        terminal.say(f'Imported into Clew as "{report.settings.title}".', "green")
