"""What a capture is given, and what it reports."""

from msgspec import Struct

from wikiwright.dialogue import Answer
from wikiwright.memory.nodes import SentNode


class CaptureRequest(Struct, frozen=True, forbid_unknown_fields=True):
    nodes: tuple[SentNode, ...]
    """Empty where nothing is worth saving."""
    directory: str | None = None
    """The folder you are working in, if it has changed since the start."""
    session: str | None = None
    """The session id that the hook gave, so that it stops asking."""
    answers: tuple[Answer, ...] = ()
    """To the questions of an earlier call with the same nodes."""


class RejectedNode(Struct, frozen=True):
    index: int
    """Its place among the nodes sent, from 0."""
    title: str
    code: str
    reason: str


class CaptureReport(Struct):
    subgraph: str | None = None
    created: list[str] = []
    updated: list[str] = []
    unchanged: list[str] = []
    """Nodes that already said all of it."""
    rejected: list[RejectedNode] = []
    notices: list[str] = []
    text: str = ""
    """The report in words, for the user."""
