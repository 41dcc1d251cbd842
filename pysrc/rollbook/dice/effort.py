"""Long work as generators: priced before it is done, and paused between slices.

The unit is a step, one turn of a Python loop on small numbers. Counting steps rather than
seconds means that a text is exact, or estimated, on every device alike.
"""

from collections.abc import Generator, Iterator, Sequence
from time import perf_counter
from typing import Generic, TypeAlias, TypeVar

from rollbook.dice.refusals import OutOfReachError

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]

SLICE = 10_000
MOST_AT_ONCE = 10 * SLICE  # For one operation on big integers, which nothing can interrupt.
MOST_VALUES = 100_000
MOST_BITS = 1 << 27


def multiplying(bits: float, by_bits: float = 0) -> float:
    """Steps to multiply two integers and add the product to a third."""
    return 1 + (bits / 30) * (by_bits / 30 + 2) / 50


class Effort:
    """What is left of a budget."""

    def __init__(self, steps: float) -> None:
        self.left = steps

    def foresee(self, steps: float) -> None:
        if steps > self.left:
            raise OutOfReachError

    def spend(self, steps: float) -> None:
        self.foresee(steps)
        self.left -= steps

    def hold(self, values: int, bits: int) -> None:
        """Refuses a distribution that would take too much memory."""
        if values > MOST_VALUES or values * bits > MOST_BITS:
            raise OutOfReachError

    def slices(self, items: Sequence[T], each: float) -> Iterator[Sequence[T]]:
        """Pays for all of `items`, then hands them out a slice of work at a time."""
        self.spend(len(items) * each + 20)
        size = int(SLICE / each) + 1
        return (items[start : start + size] for start in range(0, len(items), size))


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result


class Job(Generic[T]):
    """Work that a page does between keystrokes. To cancel it, stop advancing it."""

    result: T

    def __init__(self, work: Work[T]) -> None:
        self._work = work

    def advance(self, seconds: float) -> bool:
        """Works for about that long, and says whether `result` is ready."""
        deadline = perf_counter() + seconds
        try:
            next(self._work)
            while perf_counter() < deadline:
                next(self._work)
        except StopIteration as stop:
            self.result = stop.value
            return True
        return False
