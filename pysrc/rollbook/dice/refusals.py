"""Why a text was not rolled: where the trouble is, and what to try instead."""

from collections.abc import Iterable
from typing import NamedTuple

from rollbook.errors import RollbookError


class Place:
    """Characters `start` to `end` of the text as it was typed.

    All places are equal, so that syntax trees compare by meaning and not by spacing.
    """

    __slots__ = ("end", "start")

    def __init__(self, start: int, end: int) -> None:
        self.start = start
        self.end = end

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return f"Place({self.start}, {self.end})"


class Mend(NamedTuple):
    """A whole text to use instead, and what it would mean."""

    text: str
    meaning: str


class NotationError(RollbookError):
    """Text that is not a roll, or a roll that cannot be worked out."""

    def __init__(self, message: str, place: Place, mends: Iterable[Mend] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        self.mends = tuple(mends)

    def __str__(self) -> str:
        offers = " or ".join(f"“{mend.text}” ({mend.meaning})" for mend in self.mends)
        return f"{self.message} Try {offers}." if offers else self.message


class AmbiguousError(NotationError):
    """Text that rollers read in different ways. Its mends are the readings."""


class LimitError(NotationError):
    """A roll that is too big, or could never stop."""


class OutOfReachError(RollbookError):
    """Exact odds would cost more work than was allowed. The roll itself is sound."""

    def __init__(self) -> None:
        super().__init__("The exact odds of these dice would take too long to work out.")
