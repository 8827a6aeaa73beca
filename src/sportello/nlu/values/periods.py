"""Days, weeks, months and years: by name, counted from now, or counted inside another."""

from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice

from sportello.nlu.values.clocks import Part
from sportello.nlu.values.durations import Duration
from sportello.nlu.values.grains import (
    DAY,
    FINER,
    HOUR,
    MONTH,
    QUARTER,
    SECOND,
    WEEK,
    YEAR,
    Grain,
    Span,
    elapse,
    floor,
    shift,
    unit_at,
)
from sportello.nlu.values.times import WEEKDAY, Fields, Time, down_to, join, overlapping

_MAX_REPEATS = 1200


def once(find: Callable[[datetime], Span | None], fields: Fields) -> Time:
    """The one span that `find` makes of now."""

    def occurrences(start: datetime, end: datetime, now: datetime) -> Iterator[Span]:
        if (span := find(now)) and span.start < end and span.end > start:
            yield span

    return Time(occurrences, fields)


def every(grain: Grain, find: Callable[[datetime], Span | None], *fields: Grain | str) -> Time:
    """The span that `find` makes of the start of each week, month or year."""

    def repeat(start: datetime, end: datetime) -> Iterator[Span]:
        unit = floor(start, grain)
        for _ in range(_MAX_REPEATS):
            if unit >= end:
                return
            if span := find(unit):
                yield span
            unit = shift(unit, 1, grain)

    return Time(
        lambda start, end, _: overlapping(repeat(start, end), start, end), frozenset(fields)
    )


def derived(
    time: Time, change: Callable[[Span, datetime], Span | None], fields: Fields, reach: int = 0
) -> Time:
    """What `change` makes of each occurrence, which it may move by up to `reach` seconds."""

    def occurrences(start: datetime, end: datetime, now: datetime) -> Iterator[Span]:
        margin = timedelta(0, reach)
        sources = islice(time.spans(start - margin, end + margin, now), 60)
        return overlapping(filter(None, (change(span, now) for span in sources)), start, end)

    return Time(occurrences, fields)


def weekday(number: int) -> Time:
    """Monday is 1."""
    days = every(WEEK, lambda monday: unit_at(shift(monday, number - 1, DAY), DAY), WEEKDAY)
    return replace(days, choice="not today")


def month(number: int) -> Time:
    return every(YEAR, lambda year: unit_at(year.replace(month=number), MONTH), MONTH, QUARTER)


def quarter(number: int) -> Time | None:
    if not 1 <= number <= 4:
        return None
    return every(YEAR, lambda year: unit_at(shift(year, number - 1, QUARTER), QUARTER), QUARTER)


def week_of_year(number: int) -> Time | None:
    """As ISO 8601 counts: week 1 holds 4 January."""

    def find(year: datetime) -> Span:
        return unit_at(shift(floor(year.replace(day=4), WEEK), number - 1, WEEK), WEEK)

    return every(YEAR, find, QUARTER, MONTH, WEEK) if 1 <= number <= 53 else None


def year(number: int) -> Time:
    """Two digits mean 1950 to 2049."""
    full = (number + 50) % 100 + 1950 if number < 100 else number
    return once(lambda now: unit_at(datetime(full, 1, 1, tzinfo=now.tzinfo), YEAR), down_to(YEAR))


def day_of_month(number: int) -> Time | None:
    return every(MONTH, lambda first: _day(first, number), DAY) if 1 <= number <= 31 else None


def day_in(day: int, time: Time) -> Time | None:
    """ "The 3rd of next month", "Friday the 13th"."""
    days = day_of_month(day)
    return days and join(days, time)


def month_day(month: int, day: int) -> Time | None:
    if not (1 <= month <= 12 and 1 <= day <= monthrange(2000, month)[1]):
        return None
    days = every(YEAR, lambda year: _day(year.replace(month=month), day), QUARTER, MONTH, WEEK, DAY)
    return replace(days, choice="this month")


def in_year(time: Time | None, number: int) -> Time | None:
    """Only what lies in a certain part of the year takes one: "Monday 2000" is no date."""
    return join(time, year(number)) if time and QUARTER in time.fields else None


def in_short_year(time: Time | None, number: int) -> Time | None:
    return in_year(time, number) if number < 100 else None


def holiday(find: Callable[[int], date], name: str = "") -> Time:
    """The day that `find` gives for each year."""

    def in_that_year(year: datetime) -> Span:
        day = find(year.year)
        return unit_at(year.replace(month=day.month, day=day.day), DAY)

    return replace(every(YEAR, in_that_year, QUARTER, MONTH, WEEK, DAY), holiday=name)


def fixed_holiday(month: int, day: int, name: str = "") -> Time:
    return holiday(lambda year: date(year, month, day), name)


def from_easter(days: int, name: str = "") -> Time:
    def find(year: int) -> date:
        from dateutil.easter import easter

        return easter(year) + timedelta(days)

    return holiday(find, name)


def cycle(grain: Grain, offset: int = 0) -> Time:
    """This, the next or the last day, week, month..."""
    return once(
        lambda now: unit_at(elapse(floor(now, grain), offset, grain), grain), down_to(grain)
    )


NOW = cycle(SECOND)
TODAY = cycle(DAY)
WEEKEND = every(
    WEEK, lambda monday: Span(shift(monday, 114, HOUR), shift(monday, 7, DAY), HOUR, True), WEEKDAY
)
WORKING_DAYS = every(WEEK, lambda monday: Span(monday, shift(monday, 5, DAY), DAY, True), WEEKDAY)


def part_of(day: Time, part: Part) -> Time:
    return Time(day.calendar, day.fields, part)


def from_now(duration: Duration, sign: int = 1) -> Time:
    """One grain finer than it was said: "in 3 days" keeps the hour."""
    grain = FINER[duration.grain]
    return once(
        lambda now: unit_at(
            elapse(floor(now, grain), sign * duration.units, duration.grain), grain
        ),
        down_to(DAY),
    )


def ago(duration: Duration) -> Time:
    return from_now(duration, -1)


def moved(time: Time, duration: Duration, sign: int = 1) -> Time | None:
    """ "Two days after Christmas"."""
    if time.edge or time.is_range or time.until:
        return None

    def move(span: Span, now: datetime) -> Span:
        is_now = span.start == now
        grain = FINER[duration.grain] if is_now else min(span.grain, duration.grain)
        start = span.end if span.is_interval and sign > 0 else floor(span.start, grain)
        return unit_at(elapse(start, sign * duration.units, duration.grain), grain)

    if time.is_fixed:
        return once(lambda now: (s := first_of(time, now)) and move(s, now), down_to(DAY))
    return derived(time, move, time.fields | {DAY}, duration.units * duration.grain * 32 // 30)


def first_of(time: Time, now: datetime) -> Span | None:
    """The current or next occurrence, else the one that has passed."""
    return next(time.upcoming(now, now), None) or time.previous(now, now)


def counted(time: Time, offset: int) -> Time | None:
    """0 is "this March", 1 "next March" (not the current one) and -1 "last March"."""
    if time.is_fixed or not time.calendar or abs(offset) > 100:
        return None

    def find(now: datetime) -> Span | None:
        if offset >= 0:
            spans = (span for span in time.upcoming(now, now) if not offset or span.start > now)
            return next(islice(spans, max(offset - 1, 0), None), None)
        span = time.previous(now, now)
        for _ in range(-offset - (span is not None and span.end <= now)):
            span = span and time.previous(span.start, now)
        return span

    return replace(once(find, time.fields | down_to(_finest(time))), holiday=time.holiday)


def weekday_in_week(number: int, offset: int) -> Time | None:
    return join(cycle(WEEK, offset), weekday(number))


def units(grain: Grain) -> Time:
    """Every day, week or month."""
    return every(grain, lambda start: unit_at(start, grain), grain)


def nth_in(position: int, inner: Time, outer: Time) -> Time | None:
    """ "The third Tuesday of May". Position -1 is the last."""
    if outer.fields & (inner.fields | {DAY, WEEKDAY}) or not inner.calendar or inner.is_fixed:
        return None

    def pick(period: Span, now: datetime) -> Span | None:
        spans = [
            span
            for span in inner.spans(period.start, period.end, now)
            if span.start >= period.start and (position > 0 or span.end <= period.end)
        ]
        return spans[position - (position > 0)] if abs(position) <= len(spans) else None

    return derived(outer, pick, outer.fields | inner.fields)


def nth_from(position: int, inner: Time, base: Time) -> Time | None:
    """ "The third Tuesday after Christmas"; before it, when `position` is negative."""
    if inner.is_fixed or not inner.calendar or not 0 < abs(position) <= 100:
        return None

    def find(now: datetime) -> Span | None:
        span = first_of(base, now)
        if span and position > 0:
            later = (each for each in inner.upcoming(span.end, now) if each.start >= span.end)
            return next(islice(later, position - 1, None), None)
        for _ in range(-position):
            span = span and inner.previous(span.start, now)
        return span

    return once(find, inner.fields | down_to(_finest(inner)))


def closest(number: int, base: Time) -> Time:
    """ "The closest Monday to October 5"."""

    def move(span: Span, now: datetime) -> Span:
        days = (number - span.start.isoweekday() + 3) % 7 - 3
        return unit_at(shift(floor(span.start, DAY), days, DAY), DAY)

    return derived(base, move, base.fields | {WEEKDAY}, 4 * DAY)


def week_of(time: Time) -> Time | None:
    """A Sunday is taken to open the week that follows it."""

    def week(span: Span, now: datetime) -> Span:
        return unit_at(floor(shift(span.start, 1, DAY), WEEK), WEEK)

    return derived(time, week, time.fields - {DAY}, WEEK) if DAY in time.fields else None


def weekend_of(time: Time) -> Time | None:
    """The weekend nearest to a day."""

    def weekend(span: Span, now: datetime) -> Span | None:
        return next(WEEKEND.upcoming(shift(span.start, -2, DAY), now), None)

    return derived(time, weekend, time.fields, WEEK) if DAY in time.fields else None


def _finest(time: Time) -> Grain:
    return min(each if isinstance(each, Grain) else DAY for each in time.fields)


def _day(first: datetime, day: int) -> Span | None:
    exists = day <= monthrange(first.year, first.month)[1]
    return unit_at(first.replace(day=day), DAY) if exists else None
