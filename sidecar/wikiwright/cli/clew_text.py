"""A Clew audit and a validation, as text for a person."""

from collections.abc import Sequence

from wikiwright.clew.findings import ClewError, ClewWarning
from wikiwright.clew.report import ClewReport, State
from wikiwright.clew.reshape import ClewReshape, describe_move
from wikiwright.clew.validation import ClewValidation
from wikiwright.cli.terminal import Terminal
from wikiwright.wording import plural

_SHOWN = 5
_MOVES_SHOWN = 20
_STATES: dict[State, tuple[str, str]] = {
    "importable": ("Importable as-is", "green"),
    "needs-choices": ("Importable with your choices", "yellow"),
    "needs-reshaping": ("Needs reshaping first", "red"),
    "missing-source": ("Missing source data", "red"),
    "missing-frame": ("Missing learning frame", "yellow"),
    "has-orphans": ("Contains orphan documents", "yellow"),
}


def show_report(terminal: Terminal, report: ClewReport, *, in_full: bool) -> None:
    label, colour = _STATES[report.state]
    if report.errors and all(error.code == "ambiguous-link" for error in report.errors):
        label = "Needs a choice of which notes are meant"
    terminal.say(f"{label} ({report.state})", colour)
    if report.state != "missing-source":
        terminal.say(_counts(report), "bold")
        terminal.say(f"Audit: {_audit(report)}\nSettings: {_settings(report)}")
    warnings = [warning for warning in report.warnings if warning.code != "orphan"]
    _show_findings(terminal, report.errors, warnings, in_full=in_full)
    if blocking := [found for found in report.ambiguities if found.open_links]:
        terminal.say(
            f"\nSettle {plural(len(blocking), 'ambiguous name')} for this export with"
            " --pick TARGET PATH, or all with --follow-obsidian."
        )
    if report.reshape:
        _show_reshape(terminal, report.reshape, in_full=in_full)
    if report.orphans:
        fate = "excluded" if report.settings.orphans == "exclude" else "kept"
        terminal.say(
            f"\n{plural(len(report.orphans), 'orphan')} outside the main graph, {fate}:", "bold"
        )
        _show_some(terminal, report.orphans, None if in_full else _SHOWN)


def show_validation(terminal: Terminal, result: ClewValidation, *, in_full: bool) -> None:
    if result.errors:
        terminal.say(f"Not a valid Clew package: {plural(len(result.errors), 'error')}.", "red")
    else:
        terminal.say(f"A valid Clew package: {_counts(result)}.", "green")
    _show_findings(terminal, result.errors, result.warnings, in_full=in_full)


def _counts(counted: ClewReport | ClewValidation) -> str:
    counts = {"topic": counted.topics, "edge": counted.edges, "zone": counted.zones}
    return ", ".join(plural(count, noun) for noun, count in counts.items())


def _audit(report: ClewReport) -> str:
    audit = report.audit
    meaning = "meaningful" if audit.meaningful_folders else "not meaningful"
    counts = {
        "wikilink": audit.wikilinks,
        "Markdown link": audit.markdown_links,
        "unresolved link": audit.unresolved_links,
        "relation marker": audit.relation_markers,
        "shared name": audit.name_collisions,
        "poor title": audit.poor_titles,
        "stub": audit.stubs,
    }
    folders = f" in {plural(audit.folders, 'folder')} ({audit.folder_depth} deep, {meaning})"
    notes = plural(audit.notes, "note") + (folders if audit.folders else "")
    return ", ".join([notes, *(plural(count, noun) for noun, count in counts.items())])


def _settings(report: ClewReport) -> str:
    settings = report.settings
    switches = {
        "zones": settings.zones,
        "placeholders": settings.placeholders,
        "artifacts": settings.artifacts,
        "clean titles": settings.clean_titles,
    }
    parts = [f"{name} {'on' if is_on else 'off'}" for name, is_on in switches.items()]
    parts += [f"untyped links {settings.untyped}", f"orphans {settings.orphans}"]
    return ", ".join([*parts, f"language {settings.language}"])


def _show_findings(
    terminal: Terminal, errors: list[ClewError], warnings: list[ClewWarning], *, in_full: bool
) -> None:
    if errors:
        terminal.say()
    for error in errors:
        kind = terminal.styled(f"error {error.code}", "red")
        place, message = (
            terminal.styled(f"{error.path}:{error.line}"),
            terminal.styled(error.message),
        )
        terminal.write(f"{place}: {kind} {message}\n")
    for warning in warnings:
        terminal.say(f"\nwarning {warning.code} ({warning.count:,}) {warning.message}", "yellow")
        places = [f"{place.path}:{place.line} {place.target}".rstrip() for place in warning.places]
        _show_some(terminal, places, None if in_full else _SHOWN)


def _show_reshape(terminal: Terminal, reshape: ClewReshape, *, in_full: bool) -> None:
    terminal.say("\nReshape recommendation", "bold")
    _show_some(terminal, reshape.why, None)
    moves = [f"{describe_move(move)}. {move.why}" for move in reshape.moves]
    _show_some(terminal, moves, None if in_full else _MOVES_SHOWN)
    terminal.say(f"  Leave {plural(len(reshape.leave), 'note')} unchanged.")
    if reshape.moves:
        terminal.say(
            "  Each change needs approval and applies only to the package: --approve all,"
            " --approve ACTION:PATH, --rename PATH TITLE, --split PATH, --exclude PATH.",
            "dim",
        )


def _show_some(terminal: Terminal, lines: Sequence[str], limit: int | None) -> None:
    for line in lines[:limit]:
        terminal.say(f"  {line}")
    if limit is not None and len(lines) > limit:
        terminal.say(f"  and {len(lines) - limit:,} more (--all lists them)", "dim")
