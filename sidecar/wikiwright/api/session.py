"""What a door hands to an operation, and how a workflow's plan is offered and applied."""

import os
from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct

from wikiwright.dialogue import Question, Understood
from wikiwright.errors import RefusedError
from wikiwright.progress import Progress
from wikiwright.vault.plan import Plan, Proposal
from wikiwright.vault.preview import FileChange, preview
from wikiwright.vault.vault import Vault

if TYPE_CHECKING:
    from wikiwright.vault.transaction import Transaction, Undoing

Report = TypeVar("Report")
_PLANS_KEPT = 16


class PlanPreview(Struct, frozen=True):
    id: str
    """What `apply` takes."""
    title: str
    files: list[FileChange]
    warnings: tuple[str, ...] = ()
    """What the plan would break and cannot fix. Show them before it is applied."""


class Outcome(Struct, Generic[Report], frozen=True):
    """Either questions, or a report with the plan that makes it true (none if nothing changes)."""

    questions: tuple[Question, ...]
    digest: str
    plan: PlanPreview | None
    report: Report | None
    understood: Understood | None = None
    """What the request was taken to mean. Show it with the questions and with the plan."""


class Applied(Struct, frozen=True):
    change: int
    """Its id in the history, for `undo`."""
    title: str
    paths: tuple[str, ...]
    notices: list[str]


class ShownPlan(Struct):
    vault: Vault
    plan: Plan
    undoing: "Undoing | None" = None
    write: Callable[[Plan], None] | None = None
    """For files that are in no vault, and so in no history."""
    follow_up: Callable[[], None] | None = None


class ShownPlans:
    """The last plans shown, so that `apply` writes exactly what the user saw."""

    def __init__(self) -> None:
        self._plans: dict[str, ShownPlan] = {}

    def put(self, shown: ShownPlan) -> str:
        plan_id = os.urandom(8).hex()
        self._plans[plan_id] = shown
        for old in list(self._plans)[:-_PLANS_KEPT]:
            self._plans.pop(old, None)
        return plan_id

    def get(self, plan_id: str) -> ShownPlan:
        if kept := self._plans.get(plan_id):
            return kept
        message = "That plan is applied already or no longer held. Preview the change again."
        raise RefusedError("unknown-plan", message)

    def after(self, plan_id: str, follow_up: Callable[[], None]) -> None:
        """Work outside the vault that is due only once the plan is written."""
        self.get(plan_id).follow_up = follow_up

    def mark_written(self, plan_id: str) -> None:
        if (shown := self._plans.pop(plan_id, None)) and shown.follow_up:
            shown.follow_up()


class Session:
    def __init__(
        self,
        vault: Vault,
        *,
        shelf: ShownPlans | None = None,
        progress: Progress | None = None,
        settings: Mapping[str, object] | None = None,
        unsaved: Collection[str] = (),
    ) -> None:
        self.vault = vault
        self.shelf = shelf or ShownPlans()
        self.progress = progress or Progress()
        self.settings = settings or {}
        """Per-device settings from the editor. Never from the vault."""
        self.unsaved = unsaved
        """Files with changes in an editor that are not yet on disk."""
        self.held: Transaction | None = None
        """The vault's lock, where a door holds it from before the plan is made."""

    def offer(
        self,
        proposal: Proposal[Report],
        vault: Vault | None = None,
        undoing: "Undoing | None" = None,
        write: Callable[[Plan], None] | None = None,
    ) -> Outcome[Report]:
        """Keep a workflow's plan and show it. `vault` is for a plan on another vault."""
        plan, shown, vault = proposal.plan, None, vault or self.vault
        if plan:
            if vault.likely_layout and any(map(vault.likely_layout.is_gated, plan.paths())):
                vault.require_sure_layout()
            self._refuse_unsaved(vault, plan)
            plan_id = self.shelf.put(ShownPlan(vault, plan, undoing, write))
            shown = PlanPreview(plan_id, plan.title, preview(plan), proposal.warnings)
        return Outcome(
            proposal.questions, proposal.digest, shown, proposal.report, proposal.understood
        )

    def apply(self, plan_id: str) -> Applied:
        from wikiwright.vault.transaction import transaction

        shown = self.shelf.get(plan_id)
        vault, plan = shown.vault, shown.plan
        if shown.write:
            shown.write(plan)
            self.shelf.mark_written(plan_id)
            return Applied(0, plan.title, tuple(plan.paths()), [])
        self._refuse_unsaved(vault, plan)
        with nullcontext(self.held) if self.held else transaction(vault.root) as locked:
            header = locked.apply(plan, shown.undoing)
        self.shelf.mark_written(plan_id)
        return Applied(header.id, header.title, header.paths, locked.notices)

    def _refuse_unsaved(self, vault: Vault, plan: Plan) -> None:
        unsaved = [path for path in plan.paths() if path in self.unsaved]
        if unsaved and vault.root == self.vault.root:
            message = f"{', '.join(unsaved)} has unsaved changes. Save it and try again."
            raise RefusedError("unsaved-changes", message)
