"""Questions as data: a workflow returns them, a door asks and calls again with the answers."""

from msgspec import Struct


class Choice(Struct, frozen=True):
    value: str
    label: str


class Question(Struct, frozen=True):
    """One thing that the user must settle. Its answer comes back under `id`, as text."""

    id: str
    text: str
    why: str = ""
    suggested: str | None = None
    """Offered ready to accept or edit, and never assumed."""
    choices: tuple[Choice, ...] = ()
    """Empty for free text."""
    multiple: bool = False
    """The answer holds any number of the choices' values, one on each line."""
    context: str = ""
    """Text to show with the question, such as the passage to reword."""


class Understood(Struct, frozen=True):
    """What code took the user to mean. A door says it back before anything follows from it."""

    id: str
    """An answer under this id changes it."""
    value: str
    text: str
    choices: tuple[Choice, ...] = ()
    """All that they may have meant. Empty where it cannot be changed by an answer."""


class Answer(Struct, frozen=True):
    id: str
    value: str
