"""Resolve as a person meets it: the real command on a real terminal."""

import os
import select
import subprocess
import time

import pytest

from tests.kb.resolving import changed, varied
from tests.support.knowledge_base import ENTRY, FILES, LOG, OLD_SUMMARY, PAGE, PAGE_TEXT
from tests.support.vaults import COMMAND

pty = pytest.importorskip("pty")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
CLEAR_LINE = "\x15"
QUAY = "knowledge-base/wiki/entities/north-quay.md"
REPEAT = FILES[QUAY] + "\nThe [[island-ferry]] crossing takes 40 minutes.\n"
# Each prompt, and what a user who sides with the new claim types at it.
STEPS = [
    ("Which contradiction", "1"),
    ("Read a source first?", ""),
    ("What is your decision?", "B is right"),
    ("How should this passage read?", ""),
    ("Why did the other side lose?", "They bought a slower boat."),
    ("Keep the demoted source cited?", ""),
    ("Apply to", "y"),
]


class Dialogue:
    def __init__(self, vault, *arguments):
        self.keyboard, screen = pty.openpty()
        self.process = subprocess.Popen(
            [*COMMAND, *arguments, "--vault", vault.root],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            env=os.environ | {"TERM": "dumb", "COLUMNS": "200"},
        )
        os.close(screen)
        self.shown, self._seen = "", 0

    def _read(self):
        try:
            ready = select.select([self.keyboard], [], [], 0.2)[0]
            self.shown += os.read(self.keyboard, 65536).decode().replace("\r", "") if ready else ""
        except OSError:
            return False
        return True

    def expect(self, *texts):
        deadline = time.monotonic() + 60
        for text in texts:
            while (at := self.shown.find(text, self._seen)) < 0:
                assert self._read() and time.monotonic() < deadline, f"no {text!r} in {self.shown}"
            self._seen = at + len(text)

    def answer(self, *steps):
        for prompt, typed in steps:
            self.expect(prompt, "] " if prompt.startswith(("Apply", "Read a")) else "\n> ")
            os.write(self.keyboard, typed.encode() + b"\n")

    def finish(self, text):
        self.expect(text)
        return self.process.wait(60)


@pytest.fixture
def converse():
    started = []

    def start(vault, *arguments):
        started.append(Dialogue(vault, *arguments))
        return started[-1]

    yield start
    for dialogue in started:
        dialogue.process.kill()
        dialogue.process.wait()
        os.close(dialogue.keyboard)


def test_the_whole_dialogue(make_vault, converse):
    vault = make_vault(FILES)
    user = converse(vault, "resolve")
    user.answer(("Which contradiction", "fery"), ("No page found for slug 'fery'", "island-ferry"))
    user.expect(PAGE, ENTRY)
    user.answer(("Read a source first?", "b"))
    user.expect("They say 55 minutes.")
    user.answer(STEPS[1], ("What is your decision?", "A is not right"))
    user.answer(("Which claim wins?", "hard to say"), ("Which claim wins?", "2"))
    user.answer((STEPS[3][0], CLEAR_LINE + "Allow 55 minutes."), *STEPS[4:])
    assert user.finish("Resolution applied:") == 0
    assert "north quay. Allow 55 minutes. Bicycles" in vault.read(PAGE)
    assert "**Rationale:** They bought a slower boat." in vault.read(OLD_SUMMARY)
    assert "The new claim replaces the existing one. A is not right" in vault.read(LOG)


@pytest.mark.parametrize("step", [3, 4, 6])
def test_what_was_understood_is_said_and_can_be_changed(make_vault, converse, step):
    vault = make_vault(FILES)
    user = converse(vault, "resolve")
    user.answer(*STEPS[:step])
    user.expect("Understood: The new claim, 55 minutes, replaces 40 minutes.")
    user.answer((STEPS[step][0], "change"), ("What did you mean?", "1"))
    user.expect("Understood: The existing claim, 40 minutes, stands against 55 minutes.")
    user.answer(("Which passages", "0"), STEPS[4], STEPS[-1])
    assert user.finish("Resolution applied:") == 0
    assert "takes 40 minutes." in vault.read(PAGE) and "55" not in vault.read(PAGE)


def test_choosing_the_same_outcome_again_keeps_the_answers(make_vault, converse):
    vault = make_vault(FILES)
    user = converse(vault, "resolve")
    user.answer(*STEPS[:-1], ("Apply to", "change"), ("What did you mean?", "2"), STEPS[-1])
    assert user.finish("Resolution applied:") == 0
    assert "**Decision:** B is right\n" in vault.read(LOG)


def test_a_decision_typed_at_the_first_prompt_counts(make_vault, converse):
    vault = make_vault(FILES)
    user = converse(vault, "resolve", "island-ferry")
    user.answer(("Read a source first?", "B is right"), *STEPS[3:])
    assert user.finish("Resolution applied:") == 0
    assert "The crossing takes 55 minutes." in vault.read(PAGE)


@pytest.mark.parametrize(("step", "typed"), [*((n, "cancel") for n in range(7)), (2, "\x04")])
def test_cancel_at_any_step_writes_nothing(make_vault, converse, step, typed):
    vault = make_vault(FILES)
    before, user = vault.snapshot(), converse(vault, "resolve")
    user.answer(*STEPS[:step], (STEPS[step][0], typed))
    assert user.finish("Resolution cancelled. No changes written.") == 1
    assert vault.snapshot() == before


def test_a_page_edited_while_the_diff_is_shown_is_read_afresh(make_vault, converse):
    vault = make_vault(FILES)
    user = converse(vault, "resolve")
    user.answer(*STEPS[:-1])
    user.expect("+++ b/" + LOG)
    vault.write(PAGE, PAGE_TEXT.replace("Bicycles go free", "Dogs go free"))
    user.answer(STEPS[-1])
    user.expect("read afresh", "55 minutes. Dogs go free.")
    user.answer(STEPS[-1])
    assert user.finish("Resolution applied:") == 0
    assert "55 minutes. Dogs go free." in vault.read(PAGE)


def test_an_entry_edited_meanwhile_is_shown_again(make_vault, converse):
    vault = make_vault(FILES)
    user = converse(vault, "resolve", "island-ferry")
    user.answer(*STEPS[1:3])
    user.expect("Edit it to say")
    vault.write(PAGE, PAGE_TEXT.replace("55 minutes", "65 minutes"))
    user.answer(("what you decided", ""))
    user.expect("has changed", "65 minutes")
    user.answer(*STEPS[1:])
    assert user.finish("Resolution applied:") == 0
    assert "The crossing takes 65 minutes." in vault.read(PAGE)


@pytest.mark.parametrize("wanted", [True, False])
def test_correcting_everywhere_is_the_optional_last_step(make_vault, converse, wanted):
    vault = make_vault(varied(files={QUAY: REPEAT}))
    before, user = vault.snapshot(), converse(vault, "resolve")
    user.answer(*STEPS[:-1], ("in 1 more place.", "yes" if wanted else ""))
    user.answer(*[("[40 → 55]", "")] * wanted, STEPS[-1])
    assert user.finish("Resolution applied:") == 0
    assert (QUAY in changed(before, vault)) is wanted


def test_correct_offers_each_statement(make_vault, converse):
    vault = make_vault({"Ferry.md": "It takes 40 minutes.\n\nAllow 40 minutes.\n"})
    user = converse(vault, "kb", "correct", "--old", "40 minutes", "--new", "55 minutes")
    user.answer(("2. Ferry.md:3", "2"), STEPS[-1])
    assert user.finish("Ferry.md:1: it may give this value") == 0
    assert vault.read("Ferry.md") == "It takes 40 minutes.\n\nAllow 55 minutes.\n"
    assert vault.problems() == []
