"""Puts questions to a person at a terminal."""

import sys
from contextlib import suppress

from wikiwright.cli.terminal import Terminal
from wikiwright.dialogue import Question


def read_line(terminal: Terminal, prompt: str = "> ", ready: str = "") -> str:
    """One line, with `ready` already typed where line editing exists. End of input cancels."""
    try:
        if terminal.stream is not sys.stdout:
            terminal.write(prompt)
            terminal.stream.flush()
            return input()
        if sys.platform != "win32":
            with suppress(ImportError):
                import readline

                readline.set_startup_hook(lambda: readline.insert_text(ready))
        return input(prompt)
    except EOFError:
        raise KeyboardInterrupt from None


def confirm(terminal: Terminal, question: str) -> bool:
    """Anything but yes is no."""
    return read_line(terminal, terminal.styled(f"{question} [y/N] ")).strip().lower() in (
        "y",
        "yes",
    )


def show_question(terminal: Terminal, question: Question) -> None:
    terminal.say("\n" + question.text, "bold")
    if question.why:
        terminal.say(question.why, "dim")
    for line in question.context.splitlines():
        terminal.say(f"  | {line}")
    for number, choice in enumerate(question.choices, 1):
        terminal.say(f"{number}. {choice.label}")


def ask(terminal: Terminal, question: Question) -> str:
    """Words that are not a choice's number are passed on: the workflow asks again if it must."""
    show_question(terminal, question)
    suggested, values = question.suggested, [choice.value for choice in question.choices]
    if question.multiple:
        terminal.say("Give numbers separated by spaces, or 0 for none.", "dim")
    if values and suggested is not None:
        numbers = [str(values.index(v) + 1) for v in suggested.splitlines() if v in values]
        terminal.say(f"Enter accepts: {' '.join(numbers) or 'none'}", "dim")
    is_editable = suggested and not values and suggested.isprintable()
    while True:
        typed = read_line(terminal, ready=suggested if suggested and is_editable else "").strip()
        if typed:
            return _chosen(typed, values, multiple=question.multiple)
        if suggested is not None:
            return suggested


def _chosen(typed: str, values: list[str], *, multiple: bool) -> str:
    words = typed.replace(",", " ").split() if multiple else [typed]
    if multiple and words == ["0"]:
        return ""
    if values and all(word.isdecimal() and 1 <= int(word) <= len(values) for word in words):
        return "\n".join(values[int(word) - 1] for word in words)
    return typed


def report_questions(
    terminal: Terminal, questions: tuple[Question, ...], beside: dict[str, object] | None = None
) -> int:
    """Print the questions that nobody is there to answer, and return the exit status."""
    if terminal.as_json:
        terminal.json({"questions": questions, **(beside or {})})
        return 1
    for question in questions:
        show_question(terminal, question)
        values = ", ".join(choice.value for choice in question.choices)
        terminal.say(
            f"Answer with: --answer {question.id} VALUE" + (values and f" ({values})"), "dim"
        )
    return 1
