"""The manual stays true: its commands run, its links lead somewhere, and it names every command."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.vaults import REPOSITORY, run
from wikiwright.api.discovery import modules_of
from wikiwright.cli import commands
from wikiwright.cli.command import program_name
from wikiwright.markdown.scan import scan_note
from wikiwright.vault.config import parse_config

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def command_lines(page):
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            if line.startswith("wikiwright "):
                yield shlex.split(re.split(r" (?:<|>|\|)", line)[0], comments=True)[1:]


@pytest.fixture
def demo(tmp_path):
    return shutil.copytree(REPOSITORY / "examples/demo", tmp_path / "demo")


@pytest.mark.parametrize("page", [p for p in PAGES if list(command_lines(p))], ids=lambda p: p.name)
def test_the_commands_of_a_page_run_in_the_demo_vault(page, demo):
    shutil.copytree(REPOSITORY / "examples", demo.parent / "checkout/examples")
    for words in command_lines(page):
        if words[0] in ("lsp", "mcp") or any("://" in word for word in words):
            # These would wait for a client or go to the network, so only their flags are checked.
            known = run(*words[: 2 if words[0] == "kb" else 1], "--help").out
            assert all(word in known for word in words if word.startswith("--")), words
            continue
        names_example = any(word.startswith("examples/") for word in words)
        done = run(*words, cwd=demo.parent / "checkout" if names_example else demo)
        # An example may name a file of the reader's own, which is refused; it may not be misused.
        assert "--help" not in done.err and (done.out or done.err), (words, done.err)


def test_the_settings_and_python_examples_work(demo):
    for name in ("settings.md", "other-wikis.md"):
        assert parse_config(blocks(REPOSITORY / "docs" / name, "toml")[0])[1] == []
    (script,) = blocks(REPOSITORY / "docs/protocol.md", "python")
    assert b"hydratoin" in subprocess.check_output([sys.executable, "-c", script], cwd=demo)


def test_every_command_is_in_the_reference():
    def leaves(group):
        for module in modules_of(group):
            yield from leaves(module) if hasattr(module, "__path__") else [module]

    reference = (REPOSITORY / "docs/commands.md").read_text("utf-8")
    for module in leaves(commands):
        assert "`" + program_name(module.__name__).removeprefix("wikiwright ") in reference


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for link in scan_note(page.read_text("utf-8")).links:
            target = page.parent / link.path if link.path else page
            assert target.exists(), (page.name, link.target)
            if link.subpath:
                headings = scan_note(target.read_text("utf-8")).headings
                slugs = [re.sub(r"[^\w -]", "", h.text.lower()).replace(" ", "-") for h in headings]
                assert link.subpath in slugs, (page.name, link.target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
