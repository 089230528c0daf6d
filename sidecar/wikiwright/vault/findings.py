"""What any workflow reports about a span of a file, and the ways to fix it."""

from msgspec import Struct

from wikiwright.markdown.splice import Splice
from wikiwright.vault.config import Config, Severity


class Fix(Struct, frozen=True):
    title: str
    splices: tuple[Splice, ...] = ()
    """Edits to the file that the finding is in."""
    certain: bool = False
    """Safe to apply with nobody choosing."""
    files: tuple[tuple[str, str], ...] = ()
    """Other files to create or replace, each as its path and whole new text."""


class Finding(Struct, frozen=True):
    code: str
    start: int
    end: int
    message: str
    target: str = ""
    severity: Severity = "warning"
    """The default, which `.wikiwright.toml` can override."""
    suggestion: str | None = None
    """The likely target, as a link would name it."""
    cause: str = ""
    """What the finding shares with others that have the same remedy. By default its code."""
    fixes: tuple[Fix, ...] = ()


def severity_of(finding: Finding, config: Config) -> Severity | None:
    """None where the user has turned the code off."""
    severity = config.severity.get(finding.code, finding.severity)
    if severity == "off":
        return None
    return "information" if severity == "info" else severity
