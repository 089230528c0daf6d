"""Asks the user, through the client and past the agent, whether the sources may be read."""

import os
from typing import Any

import mcp_types as types
from mcp import MCPError
from mcp.server.context import ServerRequestContext
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

_KEY = "sources"
_OPEN_QUESTIONS = 32
_FORM = {
    "type": "object",
    "properties": {_KEY: {"type": "boolean", "title": "Read the sources", "default": False}},
    "required": [_KEY],
}


class InputNeededError(Exception):
    """Newer clients take the question as the call's result, and call again with the answer."""

    def __init__(self, result: types.InputRequiredResult) -> None:
        super().__init__()
        self.result = result


class SourceGate:
    def __init__(self) -> None:
        self._asked: dict[str, str] = {}

    async def opens(
        self, context: ServerRequestContext[Any], call: types.CallToolRequestParams, question: str
    ) -> bool:
        """One yes is good for one call. With nobody to ask, the answer is no."""
        capabilities = context.session.client_capabilities
        modes = capabilities.elicitation if capabilities else None
        if modes is None or (modes.form is None and modes.url is not None):
            return False
        if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            return self._answer_in(call, question)
        try:
            return _is_yes(await context.session.elicit_form(question, _FORM, context.request_id))
        except MCPError:
            return False

    def _answer_in(self, call: types.CallToolRequestParams, question: str) -> bool:
        if self._asked.pop(call.request_state or "", None) == question:
            return _is_yes((call.input_responses or {}).get(_KEY))
        token = os.urandom(16).hex()
        self._asked = dict([*self._asked.items(), (token, question)][-_OPEN_QUESTIONS:])
        form = types.ElicitRequestFormParams(message=question, requested_schema=_FORM)
        asked = {_KEY: types.ElicitRequest(params=form)}
        raise InputNeededError(
            types.InputRequiredResult(input_requests=dict(asked), request_state=token)
        )


def _is_yes(answer: object) -> bool:
    is_accepted = isinstance(answer, types.ElicitResult) and answer.action == "accept"
    return is_accepted and (getattr(answer, "content", None) or {}).get(_KEY) is True
