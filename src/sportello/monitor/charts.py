"""The geometry of a chart over time, in percent, for `charts.html` to draw at any width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

GRID_LINES = 4
MAX_LABELS = 6


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    link: str
    readout: str
    values: Sequence[float | None]
    """One for each series; `None` leaves a gap."""


@dataclass(frozen=True)
class Chart:
    columns: Sequence[Column]

    @property
    def column_width(self) -> float:
        return 100 / len(self.columns)

    @cached_property
    def ticks(self) -> list[int]:
        """Round whole numbers, from zero to the first one at or above the highest value."""
        highest = max(value or 0 for column in self.columns for value in column.values)
        rough = max(highest / GRID_LINES, 1)
        magnitude: int = 10 ** math.floor(math.log10(rough))
        step = next(m * magnitude for m in (1, 2, 5, 10) if m * magnitude >= rough)
        return [step * index for index in range(max(math.ceil(highest / step), 1) + 1)]

    @property
    def labelled(self) -> range:
        """The columns whose label there is room for."""
        every = math.ceil(len(self.columns) / MAX_LABELS)
        return range(every // 2, len(self.columns), every)

    def x(self, index: float) -> float:
        """The middle of a column."""
        return round((index + 0.5) * self.column_width, 2)

    def y(self, value: float) -> float:
        return round(100 - 100 * value / self.ticks[-1], 2)

    def line(self, series: int) -> str:
        """An SVG path, broken where values are missing."""
        runs = (run for is_drawn, run in groupby(self._points(series), bool) if is_drawn)
        return "".join(f"M{'L'.join(run)}" for run in runs)

    def dots(self, series: int) -> str:
        """Lines of no length with round caps, which stay round however the chart is stretched."""
        return "".join(f"M{point}h0" for point in self._points(series) if point)

    def _points(self, series: int) -> list[str]:
        return [
            "" if (value := column.values[series]) is None else f"{self.x(index)},{self.y(value)}"
            for index, column in enumerate(self.columns)
        ]
