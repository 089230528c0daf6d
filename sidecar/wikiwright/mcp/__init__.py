"""The door for agents: the operation table as MCP tools, on stdio."""
