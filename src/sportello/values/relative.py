"""Times that are counted from, or inside, another time."""

from dataclasses import replace
from datetime import datetime
from itertools import islice

from sportello.values.durations import Duration
from sportello.values.grains import (
    DAY,
    FINER,
    WEEK,
    Grain,
    TimeSpan,
    elapse,
    floor,
    shift,
    unit_at,
)
from sportello.values.periods import WEEKEND, derived, every, first_of, once
from sportello.values.times import WEEKDAY, Time, down_to


def moved(time: Time, duration: Duration, sign: int = 1) -> Time | None:
    """As in "Two days after Christmas"."""
    if time.edge or time.is_range or time.until:
        return None

    def move(span: TimeSpan, now: datetime) -> TimeSpan:
        is_now = span.start == now
        grain = FINER[duration.grain] if is_now else min(span.grain, duration.grain)
        start = span.end if span.is_interval and sign > 0 else floor(span.start, grain)
        return unit_at(elapse(start, sign * duration.units, duration.grain), grain)

    if time.is_fixed:
        return once(lambda now: (s := first_of(time, now)) and move(s, now), down_to(DAY))
    return derived(time, move, time.fields | {DAY}, duration.units * duration.grain * 32 // 30)


def counted(time: Time, offset: int) -> Time | None:
    """0 is "this March", 1 "next March" (not the current one) and -1 "last March"."""
    if time.is_fixed or not time.calendar or abs(offset) > 100:
        return None

    def find(now: datetime) -> TimeSpan | None:
        if offset >= 0:
            spans = (span for span in time.upcoming(now, now) if not offset or span.start > now)
            return next(islice(spans, max(offset - 1, 0), None), None)
        span = time.previous(now, now)
        for _ in range(-offset - (span is not None and span.end <= now)):
            span = span and time.previous(span.start, now)
        return span

    return replace(once(find, time.fields | down_to(_finest(time))), holiday=time.holiday)


def units(grain: Grain) -> Time:
    """Every day, week or month."""
    return every(grain, lambda start: unit_at(start, grain), grain)


def nth_in(position: int, inner: Time, outer: Time) -> Time | None:
    """As in "The third Tuesday of May". Position -1 is the last."""
    if outer.fields & (inner.fields | {DAY, WEEKDAY}) or not inner.calendar or inner.is_fixed:
        return None

    def pick(period: TimeSpan, now: datetime) -> TimeSpan | None:
        spans = [
            span
            for span in inner.spans(period.start, period.end, now)
            if span.start >= period.start and (position > 0 or span.end <= period.end)
        ]
        return spans[position - (position > 0)] if abs(position) <= len(spans) else None

    return derived(outer, pick, outer.fields | inner.fields)


def nth_from(position: int, inner: Time, base: Time) -> Time | None:
    """As in "The third Tuesday after Christmas"; before it, when `position` is negative."""
    if inner.is_fixed or not inner.calendar or not 0 < abs(position) <= 100:
        return None

    def find(now: datetime) -> TimeSpan | None:
        span = first_of(base, now)
        if span and position > 0:
            later = (each for each in inner.upcoming(span.end, now) if each.start >= span.end)
            return next(islice(later, position - 1, None), None)
        for _ in range(-position):
            span = span and inner.previous(span.start, now)
        return span

    return once(find, inner.fields | down_to(_finest(inner)))


def closest(number: int, base: Time) -> Time:
    """As in "The closest Monday to October 5"."""

    def move(span: TimeSpan, now: datetime) -> TimeSpan:
        days = (number - span.start.isoweekday() + 3) % 7 - 3
        return unit_at(shift(floor(span.start, DAY), days, DAY), DAY)

    return derived(base, move, base.fields | {WEEKDAY}, 4 * DAY)


def week_of(time: Time) -> Time | None:
    """A Sunday is taken to open the week that follows it."""

    def week(span: TimeSpan, now: datetime) -> TimeSpan:
        return unit_at(floor(shift(span.start, 1, DAY), WEEK), WEEK)

    return derived(time, week, time.fields - {DAY}, WEEK) if DAY in time.fields else None


def weekend_of(time: Time) -> Time | None:
    """The weekend nearest to a day."""

    def weekend(span: TimeSpan, now: datetime) -> TimeSpan | None:
        return next(WEEKEND.upcoming(shift(span.start, -2, DAY), now), None)

    return derived(time, weekend, time.fields, WEEK) if DAY in time.fields else None


def _finest(time: Time) -> Grain:
    return min(each if isinstance(each, Grain) else DAY for each in time.fields)
