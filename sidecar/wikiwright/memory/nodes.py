"""The seven types of node, and what an agent sends to have one written."""

from typing import Literal

from msgspec import Struct

NodeType = Literal["bug", "component", "api", "architecture", "pattern", "domain", "dependency"]

FOLDERS: dict[str, str] = {
    "bug": "bugs",
    "component": "components",
    "api": "api",
    "architecture": "architecture",
    "pattern": "patterns",
    "domain": "domain",
    "dependency": "dependencies",
}
OWN_FIELDS: dict[str, tuple[str, ...]] = {
    "bug": ("ticket",),
    "component": ("path",),
    "api": ("method", "path"),
    "dependency": ("version",),
}
_FIELDS = ("ticket", "method", "path", "version", "source")

Words = tuple[str, ...] | str | None


class SentNode(Struct, frozen=True, forbid_unknown_fields=True):
    """One thing learned."""

    type: NodeType
    title: str
    """The topic in a few words. It becomes the file's name."""
    body: str
    """Markdown: the reason, trap or incident. For a bug: symptom, cause and fix."""
    tags: Words = None
    links: Words = None
    """Related nodes, by path, name or title. By default the nearest one."""
    applies_to: Words = None
    """The ids of other subgraphs that this also holds for."""
    provisional: bool | None = None
    """Not confirmed yet. Capturing the same sentences without this flag confirms them."""
    confirms: bool | None = None
    """Everything provisional in the existing node is now confirmed."""
    merge_into: str | None = None
    """The existing node to add this to."""
    entry: bool | None = None
    """List it among the nodes to read first."""
    ticket: str | int | None = None
    method: str | None = None
    path: str | None = None
    """A component's file, or an endpoint's route."""
    version: str | int | float | None = None
    source: str | None = None
    """The address of the document that this comes from."""

    def fields(self) -> dict[str, str]:
        values = ((name, getattr(self, name)) for name in _FIELDS)
        given = {name: " ".join(str(value).split()) for name, value in values if value is not None}
        return {name: v.upper() if name == "method" else v for name, v in given.items() if v}

    def tag_names(self) -> list[str]:
        """As Obsidian accepts them: no `#` and no spaces."""
        written = self.tags.split(",") if isinstance(self.tags, str) else self.tags or ()
        tags = ("-".join(tag.replace("#", " ").split()) for tag in written)
        return list(dict.fromkeys(filter(None, tags)))


def as_list(words: Words) -> list[str]:
    listed = [words] if isinstance(words, str) else words or ()
    return [word.strip() for word in listed if word.strip()]
