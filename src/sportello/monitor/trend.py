"""The figures of a period, bucket by bucket, and their charts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import groupby
from urllib.parse import urlencode

from sportello.monitor.log.indicators import Indicator
from sportello.monitor.log.tally import Tally
from sportello.monitor.periods import Bucket, is_ambiguous, to_local
from sportello.monitor.visit import Visit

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


@dataclass(frozen=True, slots=True)
class Point:
    first_day: date
    label: str
    link: str
    tally: Tally

    def link_to(self, indicator: Indicator) -> str:
        return f"{self.link}&{urlencode(indicator.filters)}"


class Trend:
    def __init__(self, visit: Visit, buckets: Sequence[Bucket], tallies: Sequence[Tally]) -> None:
        self._format = visit.format
        self.points = [
            Point(bucket.first_day, _label(visit, bucket), _link(visit, bucket), tally)
            for bucket, tally in zip(buckets, tallies, strict=True)
        ]

    @property
    def is_empty(self) -> bool:
        return not self.total("total")

    def total(self, key: str) -> int:
        return sum(point.tally.counts[key] for point in self.points)

    def turns(self) -> Chart:
        return self._chart(lambda tally: ([tally.total], self._format.number(tally.total)))

    def of(self, indicator: Indicator) -> Chart:
        def read(tally: Tally) -> tuple[list[float | None], str]:
            count = tally.counts[indicator.key]
            share = self._format.share(count, tally.total)
            return [count], f"{self._format.number(count)} ({share})"

        return self._chart(read, indicator)

    def durations(self) -> Chart:
        def read(tally: Tally) -> tuple[list[float | None], str]:
            values = [tally.mean_ms, tally.median_ms, tally.p95_ms]
            return values, " · ".join(map(self._format.number, values))

        return self._chart(read)

    def _chart(
        self,
        read: Callable[[Tally], tuple[list[float | None], str]],
        indicator: Indicator | None = None,
    ) -> Chart:
        columns = []
        for point in self.points:
            values, readout = read(point.tally)
            link = point.link_to(indicator) if indicator else point.link
            columns.append(Column(point.label, link, readout, values))
        return Chart(columns)


def _label(visit: Visit, bucket: Bucket) -> str:
    if bucket.is_slice:
        start = to_local(bucket.span.start, visit.format.zone)
        return f"{start:%H:%M %Z}" if is_ambiguous(start) else f"{start:%H:%M}"
    return visit.format.bucket(bucket.first_day, visit.period.grain or "day")


def _link(visit: Visit, bucket: Bucket) -> str:
    start = to_local(bucket.span.start, visit.format.zone)
    end = to_local(bucket.span.stop - timedelta.resolution, visit.format.zone)
    moments = {"from": _written(start, "seconds"), "to": _written(end, "minutes")}
    return visit.url("/interactions", {"period": "custom"} | moments)


def _written(local: datetime, precision: str) -> str:
    return (local if is_ambiguous(local) else local.replace(tzinfo=None)).isoformat("T", precision)
