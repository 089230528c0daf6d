"""The dialogue as a person at a terminal has it."""

import json
import os
import subprocess

import pytest

from tests.support.clew import PROSE
from tests.support.vaults import COMMAND


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_picks_then_questions_then_the_confirmation(make_vault, tmp_path):
    links = PROSE + "[[Sets]]::unlocks [[Proofs]]"
    vault = make_vault(
        {"Logic.md": links, "Proofs.md": PROSE, "a/Sets.md": PROSE, "b/Sets.md": PROSE}
    )
    file = tmp_path / "graph.json"
    keyboard, terminal = os.openpty()
    # The second note; a word that is no relation, then the first one; exclude the orphan; yes.
    os.write(keyboard, b"2\nnonsense\n1\n2\ny\n")
    command = [*COMMAND, "clew", "--vault", vault.root, "--out", file, "--json"]
    try:
        done = subprocess.run(
            command, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, timeout=60
        )
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert json.loads(done.stdout)["settings"]["relations"] == {"unlocks": "requires"}
    topics = json.loads(file.read_bytes())["graph"]["topics"]
    assert [t["metadata"]["relative_path"] for t in topics] == [
        "Logic.md",
        "Proofs.md",
        "b/Sets.md",
    ]
