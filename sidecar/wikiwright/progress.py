"""How long work reports on itself and learns that it should stop."""

import time

from wikiwright.errors import RefusedError


class Progress:
    """Reports nowhere and is never cancelled unless told. Doors subclass it."""

    def __init__(self, seconds_apart: float = 0) -> None:
        self.cancelled = False
        self._seconds_apart, self._last = seconds_apart, time.monotonic()

    def report(self, message: str, done: int = 0, total: int = 0) -> None:
        """Say what is happening, and raise if the user has cancelled."""
        if self.cancelled:
            raise RefusedError("cancelled", "Cancelled. No changes written.")
        if (now := time.monotonic()) - self._last >= self._seconds_apart:
            self._last = now
            self.show(message, done, total)

    def tell(self, **figures: object) -> None:
        """Pass on the fields of the result that are known already."""

    def show(self, message: str, done: int, total: int) -> None:
        """Put a report in front of the user."""
