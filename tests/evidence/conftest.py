import pytest

from wikiwright.evidence import evidence


@pytest.fixture
def lane(make_vault):
    """A configured MemoryLane vault with the given files."""
    return lambda files=(): make_vault({"AGENTS.md": "## Frontend type mapping\n", **dict(files)})


@pytest.fixture
def page(lane):
    """The evidence of one page with this text, beside any other files."""

    def read(text, others=(), folder="moments"):
        return evidence("page", vault=lane({f"{folder}/page.md": text, **dict(others)}).root)

    return read
