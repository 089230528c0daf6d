"""Errors, which block an export one by one, and warnings, which are shown in groups."""

from msgspec import Struct


class ClewError(Struct, frozen=True, gc=False):
    code: str
    message: str
    path: str
    line: int = 1
    target: str = ""
    candidates: tuple[str, ...] = ()
    """For an ambiguous link, the notes that it may mean."""


class ClewPlace(Struct, frozen=True, gc=False):
    path: str
    line: int = 1
    target: str = ""
    """What the warning is about there, such as a link's target."""


class ClewWarning(Struct, frozen=True):
    code: str
    message: str
    count: int
    places: list[ClewPlace]


_WARNINGS = {
    "requires-cycle": "Prerequisites form a cycle, so these topics can never be completed."
    " Remove or soften one of the links.",
    "unreadable": "Notes or folders could not be read, so their links and text are missing.",
    "unreadable-properties": "Properties are not valid YAML. Only tags, aliases and relations"
    " were read from them.",
    "relation-alias": "Other names for relations were normalised in the package.",
    "malformed-relation": "Markers name no relation or lack a colon. The links count as untyped.",
    "ignored-relation": "Markers are on links to an attachment or to the note itself, which are"
    " no edges.",
    "unresolved-link": "Links lead to no note and give no edge. Placeholders would keep them.",
    "outside-folder": "Links lead to notes that are not exported, and give no edge.",
    "outside-vault": "Links lead outside the vault and were not followed.",
    "not-a-link": "Obsidian reads no link here, so there is no edge. Run wikiwright fix.",
    "unused-pick": "Picks match no ambiguous link.",
    "title-changed": "Titles were changed in the package because they were empty or the same"
    " as another.",
    "noisy-title": "Titles are noisy or vague. They are exported as they are.",
    "excluded": "Notes are left out of the package, with the links to them.",
    "folders-ignored": "Folders are ignored because zoning is off.",
    "stub": "Notes have next to no prose of their own.",
    "weak-description": "Notes have a weak description or none.",
    "metadata-unused": "Tags and aliases are kept as metadata and shape nothing in the graph.",
    "missing-frame": "The notes do not show what is to be learned, and no target was given.",
    "orphan": "Notes are not connected to the main graph. They are kept.",
    "self-edge": "Edges lead from a topic to itself.",
    "repeated-edge": "Edges repeat another with the same ends and relation.",
    "zone-mismatch": "A zone and a topic disagree on whether the topic is in the zone.",
    "has-progress": "The package carries study progress.",
}


class ClewFindings:
    def __init__(self) -> None:
        self.errors: list[ClewError] = []
        self.places: dict[str, list[ClewPlace]] = {code: [] for code in _WARNINGS}
        self.details: dict[str, str] = {}
        """A sentence to add to a group's message."""

    def warn(self, code: str, path: str, line: int = 1, target: str = "") -> None:
        self.places[code].append(ClewPlace(path, line, target))

    def warnings(self) -> list[ClewWarning]:
        """The gravest first."""
        return [
            ClewWarning(code, _WARNINGS[code] + self.details.get(code, ""), len(places), places)
            for code, places in self.places.items()
            if places
        ]
