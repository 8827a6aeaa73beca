"""The figures of a stretch of the log. Tallies add up, so finished days are counted only once."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from sportello.core.jsontext import loads
from sportello.monitor.log.filters import is_completed, is_left_waiting, matching
from sportello.monitor.log.indicators import indicators_of
from sportello.monitor.log.tables import Rows
from sportello.monitor.periods import Stretch
from sportello.store import rollups

MAX_RANKED = 50
MAX_TOOL_LISTS = 500

_NAMED_BY = ("input_verdict", "output_verdict", "tools_used", "intent", "forms")
_DURATION = np.dtype("<i8")
_DAY = timedelta(days=1)

Ranking = list[tuple[str, int]]


@dataclass
class FormTally:
    name: str
    started: int = 0
    finished: int = 0
    abandoned: int = 0
    failed: int = 0
    by_slot: Counter[str] = field(default_factory=Counter)

    @property
    def abandoned_at(self) -> Ranking:
        return _ranked(self.by_slot.items())


@dataclass
class Tally:
    named: Counter[tuple[str, str]]
    """Rows by kind and name. The indicators are of the kind `count`."""
    durations: NDArray[np.int64]
    """Of the completed turns, in order of size."""
    latest: datetime | None = None

    @classmethod
    def of_turns(cls, total: int) -> Self:
        return cls(Counter({("count", "total"): total}), np.empty(0, _DURATION))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(dict(self._of("count")))

    @property
    def total(self) -> int:
        return self.counts["total"]

    @property
    def completed(self) -> int:
        return len(self.durations)

    @cached_property
    def mean_ms(self) -> float | None:
        return float(self.durations.mean()) if self.completed else None

    @property
    def median_ms(self) -> float | None:
        middle = self.durations[(self.completed - 1) // 2 : self.completed // 2 + 1]
        return float(middle.mean()) if self.completed else None

    @property
    def p95_ms(self) -> float | None:
        """By nearest rank, so it is the duration of a real turn."""
        rank = math.ceil(self.completed * 95 / 100)
        return float(self.durations[rank - 1]) if rank else None

    def at_least(self, milliseconds: int) -> int:
        return self.completed - int(np.searchsorted(self.durations, milliseconds))

    def ranked(self, kind: str) -> Ranking:
        return _ranked(self._of(kind))[:MAX_RANKED]

    @property
    def tools(self) -> Ranking:
        turns: Counter[str] = Counter()
        for names, count in _ranked(self._of("tools_used"))[:MAX_TOOL_LISTS]:
            turns.update(dict.fromkeys(tool_names(names), count))
        return _ranked(turns.items())

    @property
    def forms(self) -> list[FormTally]:
        forms: dict[str, FormTally] = {}
        for name, status, slot, count in self._form_steps():
            form = forms.setdefault(name, FormTally(name))
            form.started += count * (status == "started")
            form.finished += count * (status == "finished")
            form.failed += count * (status == "failed")
            if status == "abandoned":
                form.abandoned += count
                form.by_slot[slot or ""] += count
        return sorted(forms.values(), key=lambda form: (-form.started, form.name))

    def _form_steps(self) -> Iterator[tuple[str, str, str | None, int]]:
        for steps, count in self._of("forms"):
            for name, status, slot in {tuple(step) for step in loads(steps)}:
                yield name, status, slot, count
        for steps, count in self._of("left_waiting"):
            name, _, slot = [step for step in loads(steps) if step[1] == "asked"][-1]
            yield name, "abandoned", slot, count

    def _of(self, kind: str) -> Ranking:
        return [(name, count) for (each, name), count in self.named.items() if each == kind]


def tool_names(tools_used: str | None) -> list[str]:
    """In call order, with repeats."""
    return [name for part in (tools_used or "").split(",") if (name := part.strip())]


def tally_span(connection: sa.Connection, rows: Rows, span: Stretch, *, with_names: bool) -> Tally:
    """Without names it has no rankings and no `latest`, and is quicker."""
    named: Counter[tuple[str, str]] = Counter()
    parts = [np.empty(0, _DURATION)]
    days, uncounted = _split(connection, rows, span)
    if days:
        named.update(rollups.stored_counts(connection, *days, None if with_names else "count"))
        parts.append(np.frombuffer(rollups.stored_durations(connection, *days), _DURATION))
    for part in uncounted:
        named.update(_count(connection, rows, part, with_names))
        parts.append(_durations(connection, rows, part))
    tally = Tally(named, np.sort(np.concatenate(parts)))
    if with_names:
        tally.latest = connection.scalar(
            rows.select(rows["ts"]).where(rows.counted(span)).order_by(rows["ts"].desc()).limit(1)
        )
    return tally


def count_span(connection: sa.Connection, rows: Rows, span: Stretch) -> int:
    days, uncounted = _split(connection, rows, span)
    counting = rows.select(sa.func.count())
    total = rollups.stored_total(connection, *days) if days else 0
    return total + sum(
        connection.execute(counting.where(rows.counted(part))).scalar_one() for part in uncounted
    )


def tally_day(rows: Rows, connection: sa.Connection, day: date) -> tuple[rollups.Counts, bytes]:
    """A day's figures, as the index stores them."""
    span = _whole_day(day)
    return _count(connection, rows, span, True), _durations(connection, rows, span).tobytes()


def _split(
    connection: sa.Connection, rows: Rows, span: Stretch
) -> tuple[tuple[date, date] | None, list[Stretch]]:
    """The whole days that the index may have figures for, and all that they leave to count."""
    first, stop = (span.start - timedelta.resolution).date() + _DAY, span.stop.date()
    if not rows.is_index or first >= stop:
        return None, [span]
    stale = map(_whole_day, rollups.stale_days(connection, first, stop))
    before, after = Stretch(span.start, _midnight(first)), Stretch(_midnight(stop), span.stop)
    return (first, stop), _joined([before, *stale, after])


def _count(
    connection: sa.Connection, rows: Rows, span: Stretch, with_names: bool
) -> rollups.Counts:
    inside = rows.counted(span)
    totals = connection.execute(_totals(rows).where(inside)).one()._asdict()
    counts = {("count", key): int(count) for key, count in totals.items() if count}
    if not (counts and with_names):
        return counts
    groups: list[tuple[str, str, sa.ColumnElement[bool]]]
    groups = [(kind, kind, rows[kind].is_not(None)) for kind in _NAMED_BY if kind in rows]
    if "forms" in rows:
        groups.append(("left_waiting", "forms", is_left_waiting(rows)))
    for kind, column, condition in groups:
        query = rows.select(rows[column], sa.func.count()).where(inside, condition)
        found: Iterable[Any] = connection.execute(query.group_by(rows[column]))
        counts |= {(kind, str(name)): count for name, count in found}
    return counts


@lru_cache(maxsize=8)
def _totals(rows: Rows) -> sa.Select[Any]:
    counted = (
        sa.func.count(sa.case((matching(rows, indicator.filters), 1))).label(key)
        for key, indicator in indicators_of(rows).items()
    )
    return rows.select(sa.func.count().label("total"), *counted)


def _durations(connection: sa.Connection, rows: Rows, span: Stretch) -> NDArray[np.int64]:
    """Equal durations are counted by the database, so that far fewer rows travel."""
    duration = rows["duration_ms"]
    query = rows.select(duration, sa.func.count()).where(rows.counted(span), is_completed(rows))
    found: Sequence[Any] = connection.execute(query.group_by(duration)).all()
    values = np.array([row[0] for row in found], _DURATION)
    return np.repeat(values, np.array([row[1] for row in found], np.intp))


def _ranked(counts: Iterable[tuple[str, int]]) -> Ranking:
    return sorted(counts, key=lambda each: (-each[1], each[0]))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())


def _whole_day(day: date) -> Stretch:
    return Stretch(_midnight(day), _midnight(day + _DAY))


def _joined(spans: list[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for span in spans:
        if joined and joined[-1].stop == span.start:
            joined[-1] = Stretch(joined[-1].start, span.stop)
        elif span.start < span.stop:
            joined.append(span)
    return joined
