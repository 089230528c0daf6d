"""The wording of every question, in the order in which they are asked."""

from collections.abc import Iterable, Sequence

from wikiwright.clew.edges import REVERSED, UNTYPED
from wikiwright.clew.linking import TopicLink
from wikiwright.clew.relations import MEANINGS, NEUTRAL, likely_relation
from wikiwright.clew.reshape import ClewReshape, describe_move
from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError

_ORDER = (
    *("source", "pick", "zones", "placeholders", "artifacts", "clean-titles"),
    *("untyped", "relation", "target", "start", "reshape", "orphans"),
)
_EXAMPLES = 5
_RELATIONS = tuple(Choice(name, f"{name}: {meaning}") for name, meaning in MEANINGS.items())

SOURCE = Question(
    "source",
    "This folder has no markdown notes. Is this the right vault,"
    " or should I inspect another folder?",
    "Name a folder inside the vault.",
)
UNTYPED_LINKS = Question(
    "untyped",
    "Should links without a marker stay neutral, or take a stronger relation?",
    "With requires, every linked note must be finished before the note that links it.",
    NEUTRAL,
    _RELATIONS,
)
TARGET = Question(
    "target",
    "What do you want to learn from this vault?",
    "The notes do not make that clear. The answer becomes the graph's subject.",
    "",
)


def check_ids(ids: Iterable[str]) -> None:
    for name in ids:
        if name.partition(":")[0] not in _ORDER:
            known = (
                ", ".join(_ORDER).replace("relation", "relation:WORD").replace("pick", "pick:NAME")
            )
            raise RefusedError("bad-answer", f'"{name}" is not a question. They are: {known}.')


def in_order(questions: Sequence[Question]) -> list[Question]:
    return sorted(questions, key=lambda question: _ORDER.index(question.id.partition(":")[0]))


def _examples(lines: Sequence[str]) -> str:
    more = [f"and {len(lines) - _EXAMPLES:,} more"] if len(lines) > _EXAMPLES else []
    return "\n".join([*lines[:_EXAMPLES], *more])


def _yes_or_no(name: str, text: str, why: str, safe: str, examples: Sequence[str] = ()) -> Question:
    choices = Choice("yes", "Yes"), Choice("no", "No")
    return Question(name, text, why, safe, choices, context=_examples(examples))


def pick(target: str, candidates: Sequence[str]) -> Question:
    choices = (
        *(Choice(path, path) for path in candidates),
        Choice("here", "From each note, the one that Obsidian opens"),
        Choice("all", "As Obsidian does, for this and every other ambiguous link"),
    )
    text = f'Which note does "{target}" mean?'
    return Question(f"pick:{target}", text, "The answer holds for this export only.", None, choices)


def zones(folders: Sequence[str]) -> Question:
    why = "Each folder's notes are grouped and coloured together."
    return _yes_or_no("zones", "Should folders become zones?", why, "yes", folders)


def placeholders(names: Sequence[str]) -> Question:
    text = "Should missing linked notes become placeholder topics?"
    why = "Without placeholders, the links to them give no edge."
    return _yes_or_no("placeholders", text, why, "no", names)


def artifacts(long_notes: int) -> Question:
    text = "Should full note bodies be kept as artifacts?"
    why = f"{long_notes:,} of the notes say much more than a description holds."
    return _yes_or_no("artifacts", text, why, "no")


def clean_titles(changes: Sequence[str]) -> Question:
    text = "Should titles be cleaned up in the package?"
    return _yes_or_no("clean-titles", text, "The notes keep their names.", "no", changes)


def relation(word: str, uses: Sequence[TopicLink]) -> Question:
    choices = (
        *_RELATIONS,
        Choice(REVERSED, "requires, reversed: this note must be learned first"),
        Choice(UNTYPED, "No relation: treat them as ordinary links"),
    )
    places = [f"{use.note.path}:{use.line} → {use.other.title}" for use in uses]
    text = f'What does the relation "{word}" mean?'
    why = "Clew has five relations. The answer applies to every link marked with this word."
    return Question(
        f"relation:{word}", text, why, likely_relation(word), choices, context=_examples(places)
    )


def start(*, decides_direction: bool) -> Question:
    why = "It is recorded with the graph."
    if decides_direction:
        why = "Name a topic: of two notes that link each other, the one nearer to it comes first."
    return Question("start", "What is your starting point: what do you already know?", why, "")


def reshape(recommendation: ClewReshape) -> Question:
    ready = set(recommendation.approvals)
    choices = tuple(Choice(m.id, describe_move(m)) for m in recommendation.moves if m.id in ready)
    why = " ".join(recommendation.why)
    if not choices:
        choices = (Choice("none", "Export it as it is"),)
        return Question("reshape", "Should this weak graph be exported anyway?", why, None, choices)
    text = "Which of these changes should apply to the package?"
    return Question("reshape", text, why + " The vault stays as it is.", "", choices, multiple=True)


def orphans(paths: Sequence[str]) -> Question:
    choices = (
        Choice("keep", "Keep them in the export"),
        Choice("exclude", "Exclude them from the export"),
        Choice("later", "Keep them, marked to be linked later"),
    )
    text = "What should happen to the notes that are not connected to the main graph?"
    return Question("orphans", text, "", "keep", choices, context=_examples(paths))
