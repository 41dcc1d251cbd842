"""The geometry of the odds chart, in percentages of its plot."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rollbook.rules.curve import Band, Curve, bands, round_step
from rollbook.rules.words import figure

_AXIS_CHARACTERS = 26  # What fits along the foot of the chart on a phone.
_GRID_LINES = 4


class Tick(NamedTuple):
    at: str
    label: str


class Chart:
    def __init__(self, curves: Sequence[Curve], view: str, marked: Sequence[int] = ()) -> None:
        self.bands = bands(curves, marked)
        self.width = self.bands[0].high - self.bands[0].low + 1
        self._chances = [[curve.chance(view, band) for band in self.bands] for curve in curves]
        tallest = max(map(max, self._chances))
        self._step = round_step(tallest * 10_000 / _GRID_LINES) / 10_000
        if view != "exactly" or self._step > 0.25:
            self._step = 1 / _GRID_LINES
        self._lines = max(1, -int(-round(tallest / self._step, 6) // 1))

    def _y(self, chance: float) -> float:
        return 100 - 100 * chance / (self._step * self._lines)

    def x(self, total: int) -> str:
        """The middle of the bar that holds a total."""
        index = (total - self.bands[0].low) // self.width
        return f"{100 * (index + 0.5) / len(self.bands):.2f}"

    def holds(self, total: int | None) -> bool:
        return total is not None and self.bands[0].low <= total <= self.bands[-1].high

    @property
    def grid(self) -> list[Tick]:
        chances = (self._step * line for line in range(1, self._lines + 1))
        return [Tick(f"{self._y(chance):.2f}", f"{chance * 100:.4g}%") for chance in chances]

    @property
    def axis(self) -> list[Tick]:
        low, high = self.bands[0].low, self.bands[-1].high
        room = max(1, _AXIS_CHARACTERS // max(2, len(str(low)), len(str(high))))
        step = round_step((high - low + 1) / room)
        totals = range(-(-low // step) * step, high + 1, step)
        return [Tick(self.x(total), figure(total)) for total in totals]

    def bars(self, low: int | None = None, high: int | None = None) -> str:
        """A path of the first curve's bars, or of those between two totals."""
        pitch = 100 / len(self.bands)
        gap = pitch * 0.07
        return "".join(
            f"M{index * pitch + gap:.2f} 100V{self._y(chance):.1f}h{pitch - 2 * gap:.2f}V100z"
            for index, (band, chance) in enumerate(zip(self.bands, self._chances[0], strict=True))
            if chance and (low is None or band.low >= low) and (high is None or band.high <= high)
        )

    def line(self, series: int) -> str:
        points = zip(self.bands, self._chances[series], strict=True)
        return "M" + " ".join(
            f"{self.x(band.low)} {self._y(chance):.1f}" for band, chance in points
        )


def table_rows(curves: Sequence[Curve]) -> Iterable[Band]:
    """The chart's bands, out to the very ends where that makes no more rows than a chart has."""
    ends = [end for curve in curves for end in (curve.found.totals[0], curve.found.totals[-1])]
    whole = bands(curves, ends)
    rows = whole if whole[0].low == whole[0].high else bands(curves)
    return [row for row in rows if any(curve.chance("exactly", row) for curve in curves)]
