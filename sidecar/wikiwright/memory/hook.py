"""Answers an agent's hook events. Counting a tool call reads no registry and loads no library."""

import json

from wikiwright.errors import WikiwrightError
from wikiwright.memory.state import ASKED, DUE, FOLDER, PAUSED, TICK, SessionState

MUTATING_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit", "Bash", "PowerShell")
CALLS_BEFORE_ASKING = 40
QUIET_SECONDS = 300
REARM_SECONDS = 1800

NOW_PAUSED = "Memory is paused for this session."
NOW_ON = "Memory is on for this session."
NO_DELTA = "no knowledge delta — nothing to capture this turn"
_CAPTURED = ("Created ", "Updated ", "Already known: ", NO_DELTA)

Event = dict[str, object]


def answer(event: Event, vault: str | None, *, as_feedback: bool = False) -> str:
    """What to tell the agent.

    `as_feedback` asks at Stop with added context, which the client does not show as an error.
    """
    name, folder = event.get("hook_event_name"), str(event.get("cwd") or ".")
    session_id = event.get("session_id")
    if event.get("agent_id") and name != "PostToolUse":
        return ""
    try:
        state = SessionState(session_id if isinstance(session_id, str) else "")
    except (WikiwrightError, OSError):
        if name != "SessionStart":
            raise
        return _session_start(None, folder, vault)
    if name == "PostToolUse":
        _follow_own_command(state, event)
    if state.has(PAUSED):
        return ""
    if name == "PostToolUse":
        return _after_tool(state, event, folder, vault)
    if name == "SessionStart":
        return _session_start(state, folder, vault)
    if name == "Stop" and not event.get("stop_hook_active"):
        if not as_feedback:
            return _stop(state, folder, vault)
        has_worked = state.number(TICK) or state.has(DUE)
        return _added_context("Stop", _stop(state, folder, vault) if has_worked else "")
    if name == "PreCompact":
        state.write(DUE)
    return ""


def _session_start(state: SessionState | None, folder: str, vault: str | None) -> str:
    from wikiwright.memory.briefing import Briefing

    try:
        briefing = Briefing(vault, folder)
    except WikiwrightError as error:
        return f"Repository memory is not loaded. Tell the user: {error.message}"
    request = ""
    if state:
        state.write(FOLDER, folder)
        if briefing.matches and (state.has(DUE) or state.has(ASKED)):
            request = "\n\n" + briefing.capture_request(state.id, "The context was cut short.")
    return briefing.overview() + request


def _after_tool(state: SessionState, event: Event, folder: str, vault: str | None) -> str:
    is_work = event.get("tool_name") in MUTATING_TOOLS and not _ran(event, "capture")
    count = state.count_call() if is_work else 0
    if event.get("agent_id"):  # A subagent's work counts, but only the main agent is asked.
        return ""
    is_time = _is_time_to_ask(state, count)
    previous = state.read(FOLDER)
    if previous != folder:
        state.write(FOLDER, folder)
    has_moved = bool(previous) and previous != folder
    if not is_time and not has_moved:
        return ""
    from wikiwright.memory.briefing import Briefing

    briefing, parts = Briefing(vault, folder), []
    if previous and has_moved and Briefing(vault, previous).ids != briefing.ids:
        parts.append("The working folder has changed. " + briefing.overview())
    if is_time and briefing.matches:
        parts.append(briefing.capture_request(state.id, "A good deal of work has been done."))
    return _added_context("PostToolUse", "\n\n".join(parts))


def _added_context(event_name: str, text: str) -> str:
    output = {"hookEventName": event_name, "additionalContext": text}
    return json.dumps({"hookSpecificOutput": output}) if text else ""


def _text_in(event: Event, part: str, key: str) -> str:
    fields = event.get(part)
    return str(fields.get(key)) if isinstance(fields, dict) else ""


def _ran(event: Event, name: str) -> bool:
    command = _text_in(event, "tool_input", "command")
    return "wikiwright" in command and f" memory {name}" in command


def _follow_own_command(state: SessionState, event: Event) -> None:
    """A sandboxed command has another temporary folder, so what it recorded is not seen here."""
    command = _text_in(event, "tool_input", "command").partition("\n")[0]
    if "--dry-run" in command or ("--session" in command and state.id not in command):
        return
    printed = _text_in(event, "tool_response", "stdout").splitlines()
    if _ran(event, "pause") and NOW_PAUSED in printed:
        state.write(PAUSED)
    elif _ran(event, "resume") and NOW_ON in printed:
        state.clear(PAUSED)
    elif _ran(event, "capture") and any(line.startswith(_CAPTURED) for line in printed):
        state.record_capture()


def _is_time_to_ask(state: SessionState, count: int) -> bool:
    """A request that the agent passes over is repeated only after as many calls again."""
    if count < CALLS_BEFORE_ASKING or 0 <= count - state.number(ASKED) < CALLS_BEFORE_ASKING:
        return False
    age = state.seconds_since_capture()
    if age is not None and age < QUIET_SECONDS:
        return False
    state.write(ASKED, f"{count}\n")
    return True


def _stop(state: SessionState, folder: str, vault: str | None) -> str:
    age = state.seconds_since_capture()
    if age is not None and (age < REARM_SECONDS or not state.number(TICK)):
        return ""
    from wikiwright.memory.briefing import Briefing

    briefing = Briefing(vault, folder)
    occasion = "One step is left before you stop."
    return briefing.capture_request(state.id, occasion) if briefing.matches else ""
