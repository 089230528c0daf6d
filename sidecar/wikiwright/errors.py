"""The errors that every door knows how to show."""


class WikiwrightError(Exception):
    """The command could not run. The message names the file, the cause and the next step."""

    exit_status = 2

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class RefusedError(WikiwrightError):
    """The request was understood and turned down. Nothing was written."""

    exit_status = 1


class UnreadableError(WikiwrightError):
    """One file cannot be read, decoded, or is past a limit. Callers go on with the rest."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__("unreadable", f"{path}: {reason}")
        self.path = path
        self.reason = reason


class OutsideError(UnreadableError, RefusedError):
    """A path leaves the vault. It refuses a request for that file, and stops no other work."""

    def __init__(self, path: str, root: object) -> None:
        super().__init__(path, "it leads outside the vault, so it is not read.")
        self.code = "outside-vault"
        self.message = f"{path} leads outside the vault. Name a file inside {root}."
