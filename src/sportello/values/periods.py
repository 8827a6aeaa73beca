"""Days, weeks, months and years: by name, or counted from now."""

from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from sportello.values.clocks import Part
from sportello.values.durations import Duration
from sportello.values.grains import (
    DAY,
    FINER,
    HOUR,
    MONTH,
    QUARTER,
    SECOND,
    WEEK,
    YEAR,
    Grain,
    TimeSpan,
    elapse,
    floor,
    shift,
    unit_at,
)
from sportello.values.times import WEEKDAY, Fields, Time, down_to, join, overlapping, take_step

_MAX_REPEATS = 1200


def once(find: Callable[[datetime], TimeSpan | None], fields: Fields) -> Time:
    """The one span that `find` makes of now."""

    def occurrences(start: datetime, end: datetime, now: datetime) -> Iterator[TimeSpan]:
        take_step()
        if (span := find(now)) and span.start < end and span.end > start:
            yield span

    return Time(occurrences, fields)


def every(grain: Grain, find: Callable[[datetime], TimeSpan | None], *fields: Grain | str) -> Time:
    """The span that `find` makes of the start of each week, month or year."""

    def repeat(start: datetime, end: datetime) -> Iterator[TimeSpan]:
        unit = floor(start, grain)
        for _ in range(_MAX_REPEATS):
            if unit >= end:
                return
            take_step()
            if span := find(unit):
                yield span
            unit = shift(unit, 1, grain)

    return Time(
        lambda start, end, _: overlapping(repeat(start, end), start, end), frozenset(fields)
    )


def derived(
    time: Time,
    change: Callable[[TimeSpan, datetime], TimeSpan | None],
    fields: Fields,
    reach: int = 0,
) -> Time:
    """What `change` makes of each occurrence, which it may move by up to `reach` seconds."""

    def occurrences(start: datetime, end: datetime, now: datetime) -> Iterator[TimeSpan]:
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

    def find(year: datetime) -> TimeSpan:
        return unit_at(shift(floor(year.replace(day=4), WEEK), number - 1, WEEK), WEEK)

    return every(YEAR, find, QUARTER, MONTH, WEEK) if 1 <= number <= 53 else None


def year(number: int) -> Time:
    """Two digits mean 1950 to 2049."""
    full = (number + 50) % 100 + 1950 if number < 100 else number
    return once(lambda now: unit_at(datetime(full, 1, 1, tzinfo=now.tzinfo), YEAR), down_to(YEAR))


def day_of_month(number: int) -> Time | None:
    return every(MONTH, lambda first: _day(first, number), DAY) if 1 <= number <= 31 else None


def day_in(day: int, time: Time) -> Time | None:
    """As in "The 3rd of next month", "Friday the 13th"."""
    days = day_of_month(day)
    return days and join(days, time)


def month_day(month: int, day: int) -> Time | None:
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    if day > monthrange(2000, month)[1]:
        return once(lambda now: None, frozenset({QUARTER, MONTH, WEEK, DAY}))
    days = every(YEAR, lambda year: _day(year.replace(month=month), day), QUARTER, MONTH, WEEK, DAY)
    return replace(days, choice="this month")


def in_year(time: Time | None, number: int) -> Time | None:
    """Only what lies in a certain part of the year takes one: "Monday 2000" is no date."""
    return join(time, year(number)) if time and QUARTER in time.fields else None


def in_short_year(time: Time | None, number: int) -> Time | None:
    return in_year(time, number) if number < 100 else None


def cycle(grain: Grain, offset: int = 0) -> Time:
    """This, the next or the last day, week, month..."""
    return once(
        lambda now: unit_at(elapse(floor(now, grain), offset, grain), grain), down_to(grain)
    )


NOW = cycle(SECOND)
TODAY = cycle(DAY)
WEEKEND = every(
    WEEK,
    lambda monday: TimeSpan(shift(monday, 114, HOUR), shift(monday, 7, DAY), HOUR, True),
    WEEKDAY,
)
WORKING_DAYS = every(
    WEEK, lambda monday: TimeSpan(monday, shift(monday, 5, DAY), DAY, True), WEEKDAY
)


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


def first_of(time: Time, now: datetime) -> TimeSpan | None:
    """The current or next occurrence, else the one that has passed."""
    return next(time.upcoming(now, now), None) or time.previous(now, now)


def weekday_in_week(number: int, offset: int) -> Time | None:
    return join(cycle(WEEK, offset), weekday(number))


def _day(first: datetime, day: int) -> TimeSpan | None:
    exists = day <= monthrange(first.year, first.month)[1]
    return unit_at(first.replace(day=day), DAY) if exists else None
