"""Stretches of time. As in Duckling, `to` is the first moment after them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from enum import Enum

from sportello.values.clocks import Clock, align
from sportello.values.durations import Duration
from sportello.values.grains import (
    DAY,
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
from sportello.values.holidays import fixed_holiday
from sportello.values.periods import day_in, day_of_month, derived, first_of, month_day, once
from sportello.values.relative import nth_in, units
from sportello.values.times import Time, down_to, open_ended, overlapping


class Portion(Enum):
    EARLY = 0
    MIDDLE = 1
    LATE = 2


# For each portion, its start and end in finer units. `None` is the end of the whole.
_PORTIONS = {
    DAY: (HOUR, ((0, 9), (11, 14), (17, None))),
    WEEK: (DAY, ((0, 3), (1, 4), (4, None))),
    MONTH: (DAY, ((0, 10), (10, 20), (20, None))),
    QUARTER: (MONTH, ((0, 1), (1, 2), (2, None))),
    YEAR: (MONTH, ((0, 3), (4, 8), (8, None))),
}


def between(first: Time | None, last: Time | None) -> Time | None:
    """From the start of one to the end of the other."""
    if not first or not last or any(t.edge or t.is_range or t.until for t in (first, last)):
        return None

    def from_first(start: datetime, end: datetime, now: datetime) -> Iterator[TimeSpan]:
        begun = first.previous(start, now)
        for opening in first.spans(begun.start if begun else start, end, now):
            closing = next(last.upcoming(opening.start, now), None)
            if closing and closing.start == opening.start and not last.is_fixed:
                closing = next(last.upcoming(closing.end, now), None)
            if closing is None:
                return
            # Where a closing is missing, as 29 February mostly is, its opening is passed over.
            latest = first.previous(closing.start, now) if last.fields <= first.fields else None
            if not (latest and (latest.start - opening.start).days > 1):
                yield _stretch(opening, closing)

    def from_last(now: datetime) -> TimeSpan | None:
        closing = first_of(last, now)
        opening = closing and first.previous(closing.end, now)
        return _stretch(opening, closing) if opening and closing else None

    if last.is_fixed and not first.is_fixed:
        return replace(once(from_last, last.fields), is_range=True)
    return Time(
        lambda start, end, now: overlapping(from_first(start, end, now), start, end),
        first.fields | last.fields,
        is_range=True,
    )


def between_clocks(first: Clock, last: Clock) -> Time:
    start, end = align(first, last)
    return Time(clock=start, until=end)


def between_days(first: int, last: int, month: int) -> Time | None:
    """As in "13 to 15 July"; "28 to 3 July" begins in June."""
    opening = month_day(month if first < last else (month - 2) % 12 + 1, first)
    return between(opening, month_day(month, last))


def until_day(first: Time, last: int) -> Time | None:
    return between(first, day_of_month(last)) if DAY in first.fields and not first.clock else None


def days_in(first: int, last: int, time: Time) -> Time | None:
    """As in "From the 4th to the 22nd of this month"."""
    return between(day_in(first, time), day_in(last, time)) if first < last else None


def years(first: int, count: int) -> Time:
    """A decade or a century."""

    def find(now: datetime) -> TimeSpan:
        start = datetime(first, 1, 1, tzinfo=now.tzinfo)
        return TimeSpan(start, shift(start, count, YEAR), YEAR, True)

    return replace(once(find, down_to(YEAR)), is_range=True)


def decade(year: int) -> Time | None:
    """Two digits mean 1930 to 2029."""
    first = year if year > 100 else year + (1900 if year > 20 else 2000)
    return years(first, 10) if year % 10 == 0 and 1000 <= first < 2200 else None


def century(number: int) -> Time | None:
    return years(number * 100 - 100, 100) if 10 < number < 30 else None


def from_day(first: int, last: Time) -> Time | None:
    """As in "From the 3rd to 5 May 2027"."""
    if DAY not in last.fields or last.clock or last.part:
        return None
    opening = day_of_month(first)
    if opening is None:
        return None

    def stretch(closing: TimeSpan, now: datetime) -> TimeSpan | None:
        span = opening.previous(closing.start, now)
        return _stretch(span, closing) if span and (closing.start - span.start).days <= 31 else None

    return replace(derived(last, stretch, last.fields, MONTH), is_range=True)


def season(number: int) -> Time:
    """Spring is 1. The dates are the astronomical ones of the northern hemisphere."""
    starts = [(3, 20), (6, 21), (9, 23), (12, 21), (3, 20)]
    days = between(fixed_holiday(*starts[number - 1]), fixed_holiday(*starts[number]))
    return Time(days.calendar if days else None, frozenset({QUARTER}))


def season_from_now(offset: int) -> Time:
    """As in "This season", "next season"."""

    def find(now: datetime) -> TimeSpan:
        spans = [span for number in range(1, 5) if (span := first_of(season(number), now))]
        current = spans.index(min(spans))
        wanted = season((current + offset) % 4 + 1)
        return (wanted.previous(now, now) if offset < 0 else None) or spans[(current + offset) % 4]

    return once(find, down_to(QUARTER))


def portion(which: Portion, time: Time) -> Time:
    """As in "Early March", "the end of the week"."""

    def cut(span: TimeSpan, now: datetime) -> TimeSpan | None:
        if span.is_interval:
            third = (span.end - span.start) / 3
            start, end = (
                floor(span.start + third * n, span.grain) for n in (which.value, which.value + 1)
            )
            return TimeSpan(start, end, span.grain, True) if start < end else None
        if span.grain not in _PORTIONS:
            return None
        grain, cuts = _PORTIONS[span.grain]
        first, last = cuts[which.value]
        end = span.end if last is None else shift(span.start, last, grain)
        return TimeSpan(shift(span.start, first, grain), end, grain, True)

    return derived(time, cut, time.fields)


def half_of(number: int, time: Time) -> Time | None:
    """As in "The first half of 2027"."""

    def cut(span: TimeSpan, now: datetime) -> TimeSpan | None:
        if span.grain not in (YEAR, MONTH) or span.is_interval:
            return None
        count, grain = (6, MONTH) if span.grain is YEAR else (15, DAY)
        middle = shift(span.start, count, grain)
        start, end = (span.start, middle) if number == 1 else (middle, span.end)
        return TimeSpan(start, end, grain, True)

    return derived(time, cut, time.fields) if number <= 2 else None


def edge_of(sign: int, duration: Duration, time: Time) -> Time | None:
    """The first (1) or the last (-1) so many days, weeks or months of a period."""
    count, grain = duration
    ends = (1, count) if sign > 0 else (-count, -1)
    if not count or grain < DAY:
        return None
    first, last = (nth_in(position, units(grain), time) for position in ends)
    return between(first, last) if count > 1 else first


def end_of(time: Time) -> Time:
    """The first moment after it, for "before the end of May"."""
    return derived(time, lambda span, _: unit_at(span.end, min(span.grain, DAY)), time.fields)


def whole_units(duration: Duration, sign: int) -> Time | None:
    """As in "The last three weeks" and "the next three weeks", which both leave out this one."""
    count, grain = duration

    def find(now: datetime) -> TimeSpan:
        start = elapse(floor(now, grain), 1 if sign > 0 else -count, grain)
        return TimeSpan(start, elapse(start, count, grain), grain, True)

    return once(find, down_to(max(grain, WEEK))) if count else None


def within(duration: Duration) -> Time:
    count, grain = duration

    def find(now: datetime) -> TimeSpan:
        start = floor(now, DAY) if grain > DAY else floor(now, HOUR) if grain is DAY else now
        return TimeSpan(now, elapse(start, count, grain), SECOND, True)

    return replace(once(find, down_to(DAY)), is_range=True)


def by(time: Time) -> Time | None:
    """From now to the start of a point, or to the end of a stretch."""
    return _from_now(time, lambda span: span.end if span.is_interval else span.start)


def by_end_of(time: Time) -> Time | None:
    return _from_now(time, lambda span: span.end)


def _from_now(time: Time, limit: Callable[[TimeSpan], datetime]) -> Time | None:
    def find(now: datetime) -> TimeSpan | None:
        span = first_of(time, now)
        if span and span.start <= now and time.choice == "not today":
            span = next(time.upcoming(span.end, now), None)
        if span is None or span.end <= now:
            return None
        return TimeSpan(now, limit(span) if limit(span) > now else span.end, SECOND, True)

    return None if time.edge else replace(once(find, down_to(DAY)), is_range=True)


def rest_of(time: Time) -> Time:
    def cut(span: TimeSpan, now: datetime) -> TimeSpan | None:
        grain = DAY if span.grain > DAY else SECOND
        return TimeSpan(floor(now, grain), span.end, grain, True) if span.start <= now else None

    return derived(time, cut, time.fields)


def all_of(grain: Grain) -> Time | None:
    def find(now: datetime) -> TimeSpan:
        start = floor(now, grain)
        return TimeSpan(start, shift(start, 1, grain), DAY, True)

    return once(find, down_to(grain)) if grain > DAY else None


def so_far(time: Time) -> Time:
    """As in "Year to date", "earlier this week"."""

    def cut(span: TimeSpan, now: datetime) -> TimeSpan | None:
        grain = DAY if span.grain > DAY else SECOND
        end = shift(floor(now, grain), 1, grain)
        return TimeSpan(span.start, end, grain, True) if span.start <= now else None

    return once(lambda now: (span := first_of(time, now)) and cut(span, now), down_to(DAY))


def starting(time: Time, duration: Duration) -> Time | None:
    """As in "From 4 pm for 30 minutes". Duckling counts the unit at the far end too."""
    if time.edge or time.is_range or time.until:
        return None

    def extend(span: TimeSpan, now: datetime) -> TimeSpan:
        grain = min(span.grain, duration.grain)
        return TimeSpan(span.start, shift(elapse(span.start, *duration), 1, grain), grain, True)

    def occurrences(start: datetime, end: datetime, now: datetime) -> Iterator[TimeSpan]:
        return (extend(span, now) for span in time.spans(start, end, now))

    return Time(occurrences, time.fields, is_range=True)


def after(time: Time) -> Time | None:
    return open_ended(time, "from")


def before(time: Time) -> Time | None:
    return open_ended(time, "to")


def since(time: Time) -> Time | None:
    """Looks back for a date: "since January" is not next January."""
    return after(replace(time, choice="latest") if time.calendar else time)


def _stretch(first: TimeSpan, last: TimeSpan) -> TimeSpan:
    return TimeSpan(first.start, last.end, min(first.grain, last.grain), True)
