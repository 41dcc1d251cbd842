"""Refusals whose message can be shown to a player as it is."""


class RollbookError(Exception):
    """Bad input. The message names the cause, and nothing was changed."""


class InputError(RollbookError):
    """A value that a field cannot take. `path` lets a form mark the field."""

    def __init__(self, message: str, path: str = "") -> None:
        super().__init__(message)
        self.path = path
