"""Whatever happens to the vault or the store, an answer is that of a fresh start."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from tests.support.reviewing import FILES, RAW, STARTER
from tests.support.vaults import COMMAND
from wikiwright import device
from wikiwright.api.session import Session
from wikiwright.api.table import all_operations
from wikiwright.store import decoded
from wikiwright.store.folder import store_folder
from wikiwright.vault.vault import Vault

ASKED = [
    ("check", {}),
    ("kbStatus", {}),
    ("kbReview", {}),
    ("kbReview", {"kind": "conflict"}),
    ("kbVerify", {}),
    ("kbScan", {"leads": 5}),
    ("kbDuplicates", {}),
    ("contradictions", {}),
    ("ask", {"question": "When did the bridge open?", "sources": True}),
]
PATHS = [
    *FILES,
    *("raw/toll.md", "wiki/sources/toll-summary.md", "wiki/sources/digest.md"),
    *("wiki/concepts/toll.md", "wiki/entities/ouse.md", "wiki/bridge.md"),
]
HEADS = [
    "",
    "---\nsources: [raw/bridge.md]\n---\n",
    "---\nsources: [toll, 'https://example.com/toll']\n---\n",
    "---\nsources: ['[[Toll notes]]']\naliases: [Heron Bridge]\n---\n",
    "---\ntitle: Toll notes\nurl: https://example.com/toll\n---\n",
    "---\nhas_demoted_or_debunk_claim: true\nsources: [raw/toll.md]\n---\n",
    "---\nstatus: pending\n---\n",
    "---\nbroken: [\n---\n",
    "# Heron Bridge\n\n",
]
LINES = [
    RAW,
    STARTER,
    "Heron Bridge opened in 1932.",
    "Heron Bridge opened in 1934.",
    "The toll was 12 pence, as [[toll]] says.",
    "The toll was 15 pence.",
    "See [[digest]], [[heron-bridge#History]] and [[Toll notes]].",
    "## History",
    "> [!warning] Contradiction\n> One says 12 pence, and another 15.",
]


def answers(root, *, cached):
    operations = all_operations()
    return {
        f"{name} {params}": operations[name].call(Session(Vault(root, cached=cached)), params)
        for name, params in ASKED
    }


def change(vault, chance):
    file = vault.root / chance.choice(PATHS)
    kind = chance.choice(["write", "write", "append", "append", "move", "delete", "spoil"])
    if kind == "write" or not file.exists():
        text = chance.choice(HEADS) + "\n\n".join(chance.sample(LINES, 3)) + "\n"
        vault.write(file.relative_to(vault.root), text)
    elif kind == "append":
        file.write_bytes(file.read_bytes() + f"\n{chance.choice(LINES)}\n".encode())
    elif kind == "move":
        target = vault.root / chance.choice(PATHS)
        target.parent.mkdir(parents=True, exist_ok=True)
        file.replace(target)
    elif kind == "delete":
        file.unlink()
    else:
        file.write_bytes(b"caf\xe9")


@pytest.mark.parametrize("seed", range(6))
def test_after_any_edit_move_or_deletion(make_vault, seed):
    vault, chance = make_vault(FILES), random.Random(seed)
    for step in range(14):
        change(vault, chance)
        time.sleep(0.03 * (step % 4 > 0))  # Mostly long enough for the new stamp to be trusted.
        kept, fresh = (answers(vault.root, cached=cached) for cached in (True, False))
        for name, answer in fresh.items():
            assert kept[name] == answer, (step, name)


@pytest.fixture
def wiki(make_vault):
    pages = {f"wiki/concepts/{n}.md": HEADS[1] + f"{RAW} It has {n} arches.\n" for n in range(60)}
    made = make_vault(FILES | pages)
    time.sleep(0.03)
    made.expected = answers(made.root, cached=False)
    return made


def start_status(vault):
    words = [*COMMAND, "kb", "status", "--json", "--vault", vault.root]
    return subprocess.Popen(words, stdout=subprocess.PIPE)


def test_with_several_processes_at_once(wiki):
    told = [json.loads(each.communicate()[0]) for each in [start_status(wiki) for _ in range(3)]]
    assert told == [json.loads(json.dumps(wiki.expected["kbStatus {}"]))] * 3
    assert answers(wiki.root, cached=True) == wiki.expected


KILLED = """
import os, sys
from contextlib import contextmanager
from wikiwright.cli import main
from wikiwright.store import rows

real, left = rows.writing, [int(sys.argv.pop())]

@contextmanager
def dying(db):
    with real(db):
        db.execute("PRAGMA cache_size = 1")
        yield
        left[0] -= 1
        if not left[0]:
            os._exit(9)

rows.writing = dying
main()
"""


@pytest.mark.parametrize("writes", [1, 30])
def test_after_a_kill_in_the_middle_of_a_write(wiki, writes):
    words = [sys.executable, "-c", KILLED, "kb", "status", "--vault", wiki.root, str(writes)]
    assert subprocess.run(words).returncode == 9
    assert answers(wiki.root, cached=True) == wiki.expected


@pytest.mark.parametrize("damage", ["cut", "noise", "words", "text"])
def test_after_its_files_are_damaged(wiki, damage):
    start_status(wiki).communicate()
    chance = random.Random(1)
    for file in store_folder(wiki.root).iterdir():
        data = bytearray(file.read_bytes())
        for _ in range(40 * (damage == "noise")):
            data[chance.randrange(len(data))] ^= 0x55
        spoiled = {"cut": data[: len(data) // 2], "words": data.replace(b"1932", b"1999")}
        file.write_bytes(b"Not a database." * 99 if damage == "text" else spoiled.get(damage, data))
    wiki.write("wiki/log.md", FILES["wiki/log.md"])
    decoded._values.clear()
    assert answers(wiki.root, cached=True) == wiki.expected


def test_when_the_cache_folder_cannot_be_written(wiki):
    # Root may write in any folder, but nobody can make one inside a file.
    folder = device.cache_folder(wiki.root).parent
    shutil.rmtree(folder, ignore_errors=True)
    os.makedirs(folder.parent, exist_ok=True)
    folder.write_text("")
    assert answers(wiki.root, cached=True) == wiki.expected
