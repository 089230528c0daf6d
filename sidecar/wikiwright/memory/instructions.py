"""The instructions that tell an agent what to capture, and how."""

import shlex

from wikiwright.memory.location import launcher

_CAPTURE = """\
Save only what took real effort to find out and will stay true: a cause, a reason, a trap, an
incident, a fact about the environment. Leave out whatever one file shows in two minutes (routes,
props, method lists), and every secret. When in doubt, leave it out.

{command} <<'JSON'
{{"nodes": [{{"type": "bug", "title": "A few words", "body": "Symptom, cause and fix."}}]}}
JSON

- type, with its own fields: bug (ticket), component (path), api (method, path), architecture,
  pattern (seen twice), domain, dependency (version).
- Optional: tags; links (related nodes); source (a URL); applies_to (other subgraphs that it also
  holds for); provisional: true (not yet confirmed); entry: true (worth reading first);
  merge_into (an existing node's path).
- Naming, linking and merging are done for you. If a question comes back, run the command again
  with --answer ID VALUE.
- With nothing worth saving, send {{"nodes": []}}. That is a complete capture.
- If the shell is sandboxed or is PowerShell, use the memory_capture tool{session}, then apply.

Afterwards tell the user which paths were created or updated."""


def memory_command(name: str, vault: str | None, *flags: str) -> str:
    """A shell command that an agent can run as it stands."""
    return shlex.join([*launcher(), "memory", name, *(["--vault", vault] if vault else []), *flags])


def capture_instructions(vault: str | None, session_id: str | None = None) -> str:
    session = [f"--session={session_id}"] if session_id else []
    command = memory_command("capture", vault, "--yes", *session)
    return _CAPTURE.format(command=command, session=f" with session {session_id}" * len(session))
