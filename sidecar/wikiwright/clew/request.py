"""What the user asks of an export. A setting left as None is open: asked about, or defaulted."""

from typing import Literal

from msgspec import Struct

from wikiwright.clew.package import Language
from wikiwright.clew.relations import Relation
from wikiwright.dialogue import Answer, Question
from wikiwright.errors import RefusedError


class ClewPick(Struct, frozen=True, forbid_unknown_fields=True):
    target: str
    """An ambiguous link's target, as written."""
    path: str | None = None
    """The note that it means; if none, the one that Obsidian opens from each linking note."""


class ClewRename(Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    title: str


class ClewRequest(Struct, frozen=True, forbid_unknown_fields=True):
    folder: str = ""
    """By default the whole vault."""
    defaults: bool = False
    """Take the safe default for every setting that is still open."""
    zones: Literal["auto", "on", "off"] | None = None
    placeholders: bool | None = None
    artifacts: bool | None = None
    clean_titles: bool | None = None
    untyped: Relation | Literal["ask"] = "bridges"
    """The relation of a link that has no marker."""
    orphans: Literal["keep", "exclude"] | None = None
    title: str | None = None
    language: Language | None = None
    picks: tuple[ClewPick, ...] = ()
    follow_obsidian: bool = False
    """Settle every ambiguous link that has no pick as Obsidian does."""
    approve: tuple[str, ...] = ()
    """Ids of recommended reshape moves, or `all`."""
    renames: tuple[ClewRename, ...] = ()
    exclude: tuple[str, ...] = ()
    """Notes or folders to leave out of the package."""
    split: tuple[str, ...] = ()
    """Notes whose sections become topics of their own."""
    answers: tuple[Answer, ...] = ()


_SYNONYMS = {"on": "yes", "true": "yes", "y": "yes", "off": "no", "false": "no", "n": "no"}


class Dialogue:
    """The questions that apply to this vault, each with its answer or still open."""

    def __init__(self, request: ClewRequest) -> None:
        self._answers = {answer.id.lower(): answer.value.strip() for answer in request.answers}
        self._defaults = request.defaults
        self.asked: list[Question] = []
        self.open: list[Question] = []

    def settle(
        self, question: Question, given: str | None = None, *, matters: bool = True
    ) -> str | None:
        """The answer from a flag or from the user, else None. An open question is noted."""
        answer = self._answers.get(question.id, given)
        if answer is not None and question.choices and not question.multiple:
            answer = _checked(question, answer)
        if matters:
            self.asked.append(question)
            has_safe_default = not question.id.startswith("relation:")
            if answer is None and not (self._defaults and has_safe_default):
                self.open.append(question)
        return answer

    def confirm(self, question: Question, given: bool | None, *, matters: bool) -> bool:
        flag = None if given is None else "yes" if given else "no"
        default = question.suggested if matters else "no"
        return (self.settle(question, flag, matters=matters) or default) == "yes"


def _checked(question: Question, answer: str) -> str:
    values = [choice.value for choice in question.choices]
    value = _SYNONYMS.get(answer.lower(), answer.lower())
    if value not in values:
        message = f'"{answer}" does not answer "{question.id}". Use one of: {", ".join(values)}.'
        raise RefusedError("bad-answer", message)
    return value
