"""Answers an agent's hook events. Counting a tool call reads no registry and loads no library."""

import json

from wikiwright.errors import WikiwrightError
from wikiwright.memory.state import ASKED, DUE, FOLDER, PAUSED, TICK, SessionState

MUTATING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit", "Bash", "PowerShell")
CALLS_BEFORE_ASKING = 40
QUIET_SECONDS = 300
REARM_SECONDS = 1800

Event = dict[str, object]


class Reply:
    """`context` goes to stdout. A `block` goes to stderr, and keeps the agent from stopping."""

    def __init__(self, context: str = "", block: str = "") -> None:
        self.context, self.block = context, block


def answer(event: Event, vault: str | None) -> Reply:
    name, folder = event.get("hook_event_name"), str(event.get("cwd") or ".")
    session_id = event.get("session_id")
    try:
        state = SessionState(session_id if isinstance(session_id, str) else "")
    except (WikiwrightError, OSError):
        if name != "SessionStart":
            raise
        return _session_start(None, folder, vault)
    if state.has(PAUSED):
        return Reply()
    if name == "PostToolUse":
        return _after_tool(state, event, folder, vault)
    if name == "SessionStart":
        return _session_start(state, folder, vault)
    if name == "Stop" and not event.get("stop_hook_active"):
        return _stop(state, folder, vault)
    if name == "PreCompact":
        state.write(DUE)
    return Reply()


def _session_start(state: SessionState | None, folder: str, vault: str | None) -> Reply:
    from wikiwright.memory.briefing import Briefing

    try:
        briefing = Briefing(vault, folder)
    except WikiwrightError as error:
        return Reply(f"Repository memory is not loaded. Tell the user: {error.message}")
    request = ""
    if state:
        state.write(FOLDER, folder)
        if briefing.matches and (state.has(DUE) or state.has(ASKED)):
            request = "\n\n" + briefing.capture_request(state.id, "The context was cut short.")
    return Reply(briefing.overview() + request)


def _after_tool(state: SessionState, event: Event, folder: str, vault: str | None) -> Reply:
    is_time = _is_work(event) and _is_time_to_ask(state, state.count_call())
    previous = state.read(FOLDER)
    if previous != folder:
        state.write(FOLDER, folder)
    has_moved = bool(previous) and previous != folder
    if not is_time and not has_moved:
        return Reply()
    from wikiwright.memory.briefing import Briefing

    briefing, parts = Briefing(vault, folder), []
    if previous and has_moved and Briefing(vault, previous).ids != briefing.ids:
        parts.append("The working folder has changed. " + briefing.overview())
    if is_time and briefing.matches:
        parts.append(briefing.capture_request(state.id, "A good deal of work has been done."))
    output = {"hookEventName": "PostToolUse", "additionalContext": "\n\n".join(parts)}
    return Reply(json.dumps({"hookSpecificOutput": output}) if parts else "")


def _is_work(event: Event) -> bool:
    tool_input = event.get("tool_input")
    command = str(tool_input.get("command")) if isinstance(tool_input, dict) else ""
    is_capture = "wikiwright" in command and " memory capture" in command
    return event.get("tool_name") in MUTATING_TOOLS and not is_capture


def _is_time_to_ask(state: SessionState, count: int) -> bool:
    """A request that the agent passes over is repeated only after as many calls again."""
    if count < CALLS_BEFORE_ASKING or 0 <= count - state.number(ASKED) < CALLS_BEFORE_ASKING:
        return False
    age = state.seconds_since_capture()
    if age is not None and age < QUIET_SECONDS:
        return False
    state.write(ASKED, f"{count}\n")
    return True


def _stop(state: SessionState, folder: str, vault: str | None) -> Reply:
    age = state.seconds_since_capture()
    if age is not None and (age < REARM_SECONDS or not state.number(TICK)):
        return Reply()
    from wikiwright.memory.briefing import Briefing

    briefing = Briefing(vault, folder)
    if not briefing.matches:
        return Reply()
    return Reply(block=briefing.capture_request(state.id, "One step is left before you stop."))
