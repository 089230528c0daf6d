"""Work outside the vault that is due only once a plan has been applied."""

from collections.abc import Callable

from wikiwright.api.session import Shelf


class FollowUpShelf(Shelf):
    def __init__(self) -> None:
        super().__init__()
        self._follow_ups: dict[str, Callable[[], None]] = {}

    def after(self, plan_id: str, follow_up: Callable[[], None]) -> None:
        held = {key: value for key, value in self._follow_ups.items() if key in self._plans}
        self._follow_ups = held | {plan_id: follow_up}

    def drop(self, plan_id: str) -> None:
        """A session drops a plan when it has written it."""
        super().drop(plan_id)
        if follow_up := self._follow_ups.pop(plan_id, None):
            follow_up()
