import pytest

from tests.support.memory import Memory


@pytest.fixture
def memory(home, monkeypatch):
    (home / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(home / "tmp"))
    return Memory(home)


@pytest.fixture
def shop(memory):
    return memory.enrolled("shop")
