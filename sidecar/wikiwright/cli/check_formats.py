"""The problems of `check` as text, as GitHub Actions annotations, and as SARIF."""

import os
from pathlib import Path

from wikiwright import __version__
from wikiwright.api.problems import CheckResult, Problem
from wikiwright.cli.terminal import Terminal, printable
from wikiwright.wording import plural

_COLOURS = {"error": "red", "warning": "yellow", "information": "cyan"}
_MAX_CAUSES = 8


def show_text(terminal: Terminal, result: CheckResult, *, lists_old_pages: bool) -> None:
    styled, lines = terminal.styled, []
    old = {p for p in result.problems if p.code == "kb-stale" and p.severity == "information"}
    old = set() if lists_old_pages or len(old) < 2 else old
    for problem in (problem for problem in result.problems if problem not in old):
        # A CI runner reads a line that starts with `::` as a command, also after blanks.
        path = ("./" if problem.path.lstrip().startswith("::") else "") + problem.path
        place = styled(f"{_one_line(path)}:{problem.line}:{problem.column}:", "bold")
        kind = styled(f"{problem.severity} {problem.code}", _COLOURS[problem.severity])
        lines.append(f"{place} {kind} {styled(_one_line(problem.message))}\n")
        if problem.source.strip():
            lead = "…" if problem.source_column > 1 else ""
            lines.append(styled(f"  | {lead}{problem.source.strip()}", "dim") + "\n")
    terminal.write("".join(lines) + ("\n" if lines else ""))
    found = plural(len(result.problems), "problem") if result.problems else "no problems"
    terminal.say(
        f"{plural(result.notes, 'note')}, {plural(result.links, 'link')}, {found}.", "bold"
    )
    if old:
        terminal.say(f"  {len(old):,} say only that a page is old: --stale lists them")
    for cause in result.causes[:_MAX_CAUSES]:
        terminal.say(
            f"  {_one_line(cause.title)}" + (": run wikiwright fix" if cause.certain else "")
        )


def _one_line(text: str) -> str:
    """A name with a line break could otherwise start a line that CI reads as a command."""
    return text.replace("\n", "\\n")


def show_github(terminal: Terminal, result: CheckResult, root: Path) -> None:
    levels = {"error": "error", "warning": "warning", "information": "notice"}
    for problem in result.problems:
        place = (
            f"file={_github_property(_from_working_folder(root, problem))},line={problem.line},"
            f"col={problem.column},endLine={problem.end_line},endColumn={problem.end_column}"
        )
        message = _github_data(problem.message)
        terminal.say(f"::{levels[problem.severity]} {place},title={problem.code}::{message}")


def _github_data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _github_property(text: str) -> str:
    return _github_data(text).replace(":", "%3A").replace(",", "%2C")


def _from_working_folder(root: Path, problem: Problem) -> str:
    """A code host names files from the repository's root, which may be above the vault's."""
    working = Path(os.path.realpath(Path.cwd()))
    file = root / problem.path
    return file.relative_to(working).as_posix() if root.is_relative_to(working) else problem.path


def as_sarif(result: CheckResult, root: Path) -> dict[str, object]:
    codes = sorted({problem.code for problem in result.problems})
    driver = {"name": "wikiwright", "version": __version__, "rules": [{"id": c} for c in codes]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(problem, root) for problem in result.problems],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _sarif_result(problem: Problem, root: Path) -> dict[str, object]:
    from urllib.parse import quote

    region = {
        "startLine": problem.line,
        "startColumn": problem.column,
        "endLine": problem.end_line,
        "endColumn": problem.end_column,
    }
    uri = quote(os.fsencode(_from_working_folder(root, problem)))
    return {
        "ruleId": problem.code,
        "level": "note" if problem.severity == "information" else problem.severity,
        "message": {"text": problem.message},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
