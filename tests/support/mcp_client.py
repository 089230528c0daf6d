"""The real server over real pipes, through the SDK's own client."""

import json
import os
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from tests.support.vaults import COMMAND


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        """The client checks each result against the tool's output schema."""
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return json.loads(result.content[0].text)["error"]["code"]

    async def write(self, tool, **arguments):
        outcome = await self.call(tool, **arguments)
        await self.call("apply", plan=outcome["plan"]["id"])
        return outcome["report"]

    async def tools(self):
        return {tool.name: tool for tool in (await self.client.list_tools()).tools}


@asynccontextmanager
async def connect(folder, *flags, **options):
    words = [*COMMAND[1:], "mcp", *map(str, flags)]
    server = StdioServerParameters(command=COMMAND[0], args=words, env=dict(os.environ), cwd=folder)
    async with Client(server, read_timeout_seconds=120, **options) as client:
        yield Agent(client)
