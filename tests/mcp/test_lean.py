import asyncio

from tests.support.mcp_client import connect
from tests.support.reviewing import BRIDGE, FILES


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
