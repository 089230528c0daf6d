import asyncio
import json
import re

from tests.support.mcp_client import connect
from tests.support.reviewing import BRIDGE, FILES
from tests.support.vaults import REPOSITORY, run
from wikiwright import __version__
from wikiwright.mcp.tools import LEAN_TOOLS
from wikiwright.memory.hook import MUTATING_TOOLS


def test_an_agent_writes_is_told_fixes_merges_judges_and_undoes(make_vault):
    vault = make_vault(FILES)
    before = vault.snapshot()

    async def work():
        async with connect(vault.root, "--vault", vault.root, "--lean") as agent:
            tools = await agent.tools()
            assert "kb_write" in tools
            assert not any(tool.output_schema for tool in tools.values())
            page = await agent.call("kb_read", page="heron-bridge")
            wrong = page["text"].replace("1932", "1923") + "\nSee [[crosings]].\n"
            report = (await agent.call("kb_write", page=page["path"], text=wrong))["report"]
            assert report["claims"][0]["status"] == "differs"
            assert "crossings" in report["problems"][-1]["suggestion"]
            right = BRIDGE + "\nSee [[crossings]].\n"
            await agent.write("kb_write", page=page["path"], text=right, digest=page["digest"])
            await agent.write("kb_merge", page="starter-sourdough", into="sourdough-starter")
            item = (await agent.call("kb_review", kind="conflict"))["items"][0]
            told = await agent.write("kb_verdict", id=item["id"], verdict="compatible")
            assert told["recorded"][0]["by"] == "agent"
            for _ in range(3):
                await agent.write("undo")

    asyncio.run(work())
    assert vault.snapshot() == before


def test_the_guidance_names_only_tools_of_the_lean_set():
    named = set(re.findall(r"`((?:kb|memory|vault)_\w+)`", run("guide").out))
    assert {"kb_write", "kb_hand_in", "memory_capture"} <= named <= set(LEAN_TOOLS)


def test_the_plugin_has_this_version_and_the_hooks_that_install_registers():
    marketplace = json.loads((REPOSITORY / ".claude-plugin/marketplace.json").read_bytes())
    folder = REPOSITORY / marketplace["plugins"][0]["source"]
    plugin = json.loads((folder / ".claude-plugin/plugin.json").read_bytes())
    assert plugin["version"] == __version__
    assert plugin["hooks"]["PostToolUse"][1]["matcher"] == "|".join(MUTATING_TOOLS)
