"""Repository memory for coding agents."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation
from wikiwright.errors import WikiwrightError
from wikiwright.memory.capture_request import CaptureReport, CaptureRequest
from wikiwright.memory.enroll import EnrollReport, EnrollRequest, plan_enrolment
from wikiwright.memory.identity import identify
from wikiwright.memory.location import holds_memory, memory_root
from wikiwright.memory.matching import Match, match_subgraphs
from wikiwright.memory.opening import open_memory
from wikiwright.memory.registry import load_registry
from wikiwright.memory.state import PAUSED, SessionState, current_session
from wikiwright.vault.vault import Vault

MEMORY_SETTING = "memoryVault"
_NO_HOOKS = "No session loads it yet: Claude Code has no active hooks for this memory vault."


class MatchParams(Struct, frozen=True, forbid_unknown_fields=True):
    directory: str | None = None
    """Any folder of the repository; by default the working folder."""


class Matches(Struct, frozen=True):
    matches: list[Match]
    root: str
    """The memory vault's folder, which the paths start from."""


class MemorySearchParams(Struct, frozen=True, forbid_unknown_fields=True):
    query: str
    """Words or a question."""
    k: int = 8
    """How many results, up to 50."""
    subgraphs: tuple[str, ...] | None = None
    """Only these subgraphs or namespaces; by default all."""


class MemoryResult(Struct, frozen=True):
    path: str
    subgraph: str
    """Empty for a note outside every subgraph."""
    title: str
    snippet: str


class MemoryResults(Struct, frozen=True):
    results: list[MemoryResult]
    root: str
    """The memory vault's folder, which the paths start from."""
    skipped: list[str]
    """Why a note could not be searched, for each such note."""


def memory_match(session: Session, params: MatchParams) -> Matches:
    """Find the memory subgraphs of a repository, best first. None means it is not enrolled."""
    root = _memory(session).root
    return Matches(
        match_subgraphs(load_registry(root), identify(params.directory or ".")), str(root)
    )


def memory_search(session: Session, params: MemorySearchParams) -> MemoryResults:
    """Search what earlier sessions learned, across all repositories. Best first.

    Use it before investigating a bug, a design choice or a dependency. Read a result in full at
    `root`/`path`.
    """
    from wikiwright.memory.search import search_memory

    vault = _memory(session)
    found, skipped = search_memory(
        vault, params.query, params.k, params.subgraphs or (), session.progress
    )
    results = [MemoryResult(page.path, holder, page.title, page.snippet) for page, holder in found]
    return MemoryResults(results, str(vault.root), skipped)


def memory_enroll(session: Session, params: EnrollRequest) -> Outcome[EnrollReport]:
    """Plan giving a repository a memory subgraph. Where it goes is the user's choice."""
    vault = _memory(session)
    proposal = plan_enrolment(vault, params)
    is_skipped = proposal.report is not None and proposal.report.id is None
    if is_skipped and (state := current_session(params.session)):
        state.write(PAUSED)
    if proposal.report and not is_skipped:
        proposal = replace(proposal, report=_with_hooks(proposal.report, params.directory))
    return session.offer(proposal, vault)


def _with_hooks(report: EnrollReport, directory: str | None) -> EnrollReport:
    from wikiwright.setup.agent_settings import hooked_vaults

    roots = map(memory_root, hooked_vaults(Path(identify(directory or ".").root)))
    has_hooks = report.root in roots
    text = "Future sessions in this repo will auto-load it." if has_hooks else _NO_HOOKS
    return replace(report, text=f"{report.text} {text}", has_hooks=has_hooks)


def memory_capture(session: Session, params: CaptureRequest) -> Outcome[CaptureReport]:
    """Plan saving what was learned about this repository as linked nodes.

    Send only lasting knowledge that took effort to find: a cause, a reason, a trap. Lists of routes
    or props, and secrets, are rejected. A known topic is merged into its node, and a near match
    comes back as a question. With nothing to save, send no nodes.
    """
    return capture_nodes(session, params, params.nodes)


def capture_nodes(
    session: Session, params: CaptureRequest, nodes: Sequence[object], *, is_trial: bool = False
) -> Outcome[CaptureReport]:
    """With `nodes` not yet validated. The hooks learn of it once it is written, unless a trial."""
    from wikiwright.memory.capture import plan_capture

    vault, record = _memory(session), _recorder(params.session)
    answers = {answer.id: answer.value for answer in params.answers}
    proposal = plan_capture(vault, nodes, params.directory or ".", answers, session.progress)
    outcome = session.offer(proposal, vault)
    if outcome.plan:
        session.shelf.after(outcome.plan.id, record)
    elif not outcome.questions and not is_trial:
        record()
    return outcome


def _recorder(session_id: str | None) -> Callable[[], None]:
    state = SessionState(session_id) if session_id else None

    def record() -> None:
        # The nodes are saved by now. Where this fails, the hooks cannot work either.
        with suppress(OSError, WikiwrightError):
            if known := state or current_session(None):
                known.record_capture()

    return record


def _memory(session: Session) -> Vault:
    """The one that the door was given; else the open vault if it is one; else the user's usual."""
    given = session.settings.get(MEMORY_SETTING)
    if not given and holds_memory(session.vault.root):
        return session.vault
    root = memory_root(str(given) if given else None)
    return session.vault if root == str(session.vault.root) else open_memory(root)


OPERATIONS = (
    Operation("memoryMatch", memory_match, needs=Needs(vault="memory")),
    Operation("memorySearch", memory_search, needs=Needs(vault="memory")),
    Operation(
        "memoryEnroll", memory_enroll, "plan", needs=Needs(vault="memory", repository="directory")
    ),
    Operation("memoryCapture", memory_capture, "plan", needs=Needs(vault="memory")),
)
