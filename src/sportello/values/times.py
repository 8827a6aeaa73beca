"""Time expressions: built by the rules without a clock, and resolved later against one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Literal

from sportello.core.jsontext import JsonObject
from sportello.values.clocks import Clock, Part, in_part, spans_on
from sportello.values.grains import DAY, MONTH, QUARTER, WEEK, YEAR, Grain, TimeSpan, floor
from sportello.values.grammar import Readings

Occurrences = Callable[[datetime, datetime, datetime], Iterator[TimeSpan]]
"""Given a window's start and end, and now: the spans that overlap the window, in order."""

Edge = Literal["from", "to"]

# What an expression has already said. Two that say the same thing cannot be joined.
Fields = frozenset[Grain | str]
WEEKDAY = "weekday"

# "Friday 29 February" comes round within this many years.
_MAX_MISSES = 40
_ONE_DAY = timedelta(1)

_MAX_STEPS = 5000
"""Through the calendar, for all the times of one message. A usual time takes under twenty."""
_steps_left: ContextVar[Iterator[int]] = ContextVar("steps_left")


class OutOfStepsError(Exception): ...


@contextmanager
def limited_steps() -> Iterator[None]:
    token = _steps_left.set(iter(range(_MAX_STEPS, 0, -1)))
    try:
        yield
    finally:
        _steps_left.reset(token)


def take_step(size: int = 1) -> None:
    if (left := _steps_left.get(None)) and not next(islice(left, size - 1, None), 0):
        raise OutOfStepsError


@dataclass(frozen=True, slots=True)
class Time:
    """Some days of the calendar, a time of day, or both."""

    calendar: Occurrences | None = field(default=None, compare=False)
    fields: Fields = frozenset()
    part: Part | None = None
    clock: Clock | None = None
    until: Clock | None = None
    edge: Edge | None = None
    is_range: bool = False
    choice: Literal["next", "not today", "this month", "latest"] = "next"
    """Which occurrence is meant. Duckling takes "Monday" for next week's on a Monday, and
    "March 3" for this year's during all of March."""
    holiday: str = ""

    def readings(self) -> Readings:
        yield "time", self
        yield "limit", self
        if self.edge or self.is_range or self.until:
            return
        if {MONTH, DAY} <= self.fields and WEEKDAY not in self.fields:
            yield "idiom", None  # Should the day not exist, no piece of it may pass for the date.
        if self.calendar:
            yield "bound", self
        if self.clock is None:
            yield from [("daypart", self)] if self.part else [("date", self), ("period", self)]
        elif self.part and not self.calendar:
            yield "clock", self.clock

    @property
    def is_fixed(self) -> bool:
        """Happens once, unlike "Monday"."""
        return YEAR in self.fields

    def spans(self, start: datetime, end: datetime, now: datetime) -> Iterator[TimeSpan]:
        if self.calendar and not (self.clock or self.part):
            return self.calendar(start, end, now)
        return overlapping(self._daily_spans(start - _ONE_DAY, end, now), start, end)

    def upcoming(self, moment: datetime, now: datetime) -> Iterator[TimeSpan]:
        return self.spans(moment, all_time(now)[1], now)

    def previous(self, moment: datetime, now: datetime) -> TimeSpan | None:
        """The last occurrence that began before `moment`."""
        widths = [1, 7, 62, 366, 3000] if not self.is_fixed else []
        starts = [moment - timedelta(days) for days in widths] or all_time(now)[:1]
        for start in starts:
            if found := list(islice(self.spans(start, moment, now), 800)):
                return found[-1]
        return None

    def describe(self, now: datetime) -> JsonObject | None:
        """Duckling's value, or `None` when there is no such time, as with 31 February 2026."""
        try:
            chosen, upcoming = self._choose(now)
            if chosen is None or chosen.end < chosen.start:
                return None
            info = self._format(chosen) | {"values": [self._format(each) for each in upcoming]}
        except (OverflowError, ValueError, OSError):  # Beyond the years that `datetime` has.
            return None
        return info | {"holidayBeta": self.holiday} if self.holiday else info

    def _choose(self, now: datetime) -> tuple[TimeSpan | None, list[TimeSpan]]:
        start = floor(now, MONTH) if self.choice == "this month" else now
        if self.choice == "latest" and (latest := self.previous(now, now)):
            return latest, [latest]
        upcoming = list(islice(self.upcoming(start, now), 3))
        if not upcoming and self.is_fixed:
            upcoming = list(islice(self.spans(*all_time(now), now), 3))
        if self.choice == "not today" and upcoming[0].start <= now:
            return upcoming[1], upcoming
        if not upcoming or self._has_wrong_weekday(upcoming[0], now):
            return None, []
        return upcoming[0], upcoming

    def _has_wrong_weekday(self, span: TimeSpan, now: datetime) -> bool:
        """A "Friday 12 May" that is years away is a slip, and better left as two values."""
        return WEEKDAY in self.fields and not self.is_fixed and (span.start - now).days > 730

    def _daily_spans(self, start: datetime, end: datetime, now: datetime) -> Iterator[TimeSpan]:
        periods = self.calendar(start, end, now) if self.calendar else [TimeSpan(start, end, DAY)]
        for period in periods:
            day = floor(max(period.start, start), DAY)
            while day < period.end and day < end:
                take_step()
                if self.clock:
                    yield from spans_on(day, self.clock, self.until)
                elif self.part:
                    yield self.part.on(day)
                if period.grain < DAY and not period.is_interval:
                    break
                day += _ONE_DAY

    def _format(self, span: TimeSpan) -> JsonObject:
        start = _format_moment(span.start, span.grain)
        if self.edge:
            return {self.edge: start, "type": "interval"}
        if span.is_interval:
            return {"from": start, "to": _format_moment(span.end, span.grain), "type": "interval"}
        return start | {"type": "value"}


def _format_moment(moment: datetime, grain: Grain) -> JsonObject:
    take_step(3)
    # The way through UTC mends an hour that the change to summer time skips.
    local = moment.astimezone(UTC).astimezone(moment.tzinfo)
    if (offset := local.utcoffset()) and offset.seconds % 60:  # Mean time, before there were zones.
        local = moment.replace(tzinfo=UTC)
    return {"grain": grain.name.lower(), "value": local.isoformat(timespec="milliseconds")}


def all_time(now: datetime) -> tuple[datetime, datetime]:
    return datetime(500, 1, 1, tzinfo=now.tzinfo), datetime(9000, 1, 1, tzinfo=now.tzinfo)


def overlapping(spans: Iterator[TimeSpan], start: datetime, end: datetime) -> Iterator[TimeSpan]:
    for span in spans:
        if span.start >= end:
            return
        if span.end > start:
            yield span


def down_to(grain: Grain) -> Fields:
    """The fields of a fixed time: "next month" also says which quarter and year."""
    return frozenset(each for each in (YEAR, QUARTER, MONTH, WEEK, DAY) if each >= grain)


def at(clock: Clock) -> Time | None:
    return None if clock.is_latent else Time(clock=clock)


def join(first: Time, second: Time) -> Time | None:
    """The times that are both: "Friday" and "at 5", or "the 3rd" and "next month"."""
    if not _can_join(first, second):
        return None
    outer, inner = (first, second) if _breadth(first) >= _breadth(second) else (second, first)
    part, clock = first.part or second.part, first.clock or second.clock
    fields = first.fields | second.fields
    is_range = first.is_range or second.is_range
    is_in_month = {MONTH, DAY} <= fields and YEAR not in fields and not is_range
    return Time(
        _intersect(outer.calendar, inner.calendar),
        fields,
        part,
        in_part(clock, part) if clock and part else clock,
        first.until or second.until,
        first.edge or second.edge,
        is_range,
        "this month" if is_in_month else "next",
        first.holiday or second.holiday,
    )


def join_clock(time: Time, clock: Clock) -> Time | None:
    """Also for a bare number, as in "8 tonight"."""
    return join(time, Time(clock=clock._replace(is_latent=False)))


def open_ended(time: Time, edge: Edge) -> Time | None:
    return None if time.edge or time.is_range or time.until else replace(time, edge=edge)


def _can_join(first: Time, second: Time) -> bool:
    if first.fields & second.fields or (first.clock and second.clock):
        return False
    if (first.part and second.part and first.part != second.part) or (first.edge and second.edge):
        return False
    # In "from today to Friday at 5", and in "after Friday at 5", the hour belongs to Friday.
    if first.is_range and (second.clock or second.part) and not second.until:
        return False
    return not (first.edge and first.calendar) and not (second.edge and second.calendar)


def _breadth(time: Time) -> int:
    return max((each for each in time.fields if isinstance(each, Grain)), default=0)


def _intersect(outer: Occurrences | None, inner: Occurrences | None) -> Occurrences | None:
    if outer is None or inner is None:
        return outer or inner

    def occurrences(start: datetime, end: datetime, now: datetime) -> Iterator[TimeSpan]:
        misses = 0
        for period in outer(start, end, now):
            misses += 1
            for span in inner(max(period.start, start), min(period.end, end), now):
                if span.start >= period.start:
                    misses = 0
                    yield span
                elif period.grain <= DAY and not period.is_interval:
                    misses = 0
                    yield period
            if misses > _MAX_MISSES:
                return

    return occurrences
