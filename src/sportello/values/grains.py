"""Units of time and their arithmetic, which is on the wall clock unless it says otherwise."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from typing import NamedTuple


class Grain(IntEnum):
    """Each value is the unit's nominal length in seconds."""

    SECOND = 1
    MINUTE = 60
    HOUR = 3600
    DAY = 86400
    WEEK = 7 * DAY
    MONTH = 30 * DAY
    QUARTER = 90 * DAY
    YEAR = 365 * DAY


SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER, YEAR = Grain
MONTHS_IN = {MONTH: 1, QUARTER: 3, YEAR: 12}
FINER = {
    SECOND: SECOND,
    MINUTE: SECOND,
    HOUR: MINUTE,
    DAY: HOUR,
    WEEK: DAY,
    MONTH: DAY,
    QUARTER: MONTH,
    YEAR: MONTH,
}


class TimeSpan(NamedTuple):
    start: datetime
    end: datetime
    grain: Grain
    is_interval: bool = False


def floor(moment: datetime, grain: Grain) -> datetime:
    """The start of the unit that holds `moment`. Weeks start on Monday."""
    if grain < DAY:
        return moment.replace(
            minute=moment.minute if grain < HOUR else 0,
            second=moment.second if grain < MINUTE else 0,
        )
    if months := MONTHS_IN.get(grain):
        month = moment.month - (moment.month - 1) % months
        return datetime(moment.year, month, 1, tzinfo=moment.tzinfo)
    day = datetime(moment.year, moment.month, moment.day, tzinfo=moment.tzinfo)
    return day - timedelta(day.weekday()) if grain is WEEK else day


def shift(moment: datetime, count: int, grain: Grain) -> datetime:
    """A month after 31 January is the last day of February."""
    if months := MONTHS_IN.get(grain):
        year, month = divmod(moment.year * 12 + moment.month - 1 + count * months, 12)
        return moment.replace(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))
    return moment + timedelta(0, count * grain)


def elapse(moment: datetime, count: int, grain: Grain) -> datetime:
    """Like `shift`, but hours, minutes and seconds really pass, also when the clocks change."""
    if grain >= DAY:
        return shift(moment, count, grain)
    return in_zone_of(moment, shift(moment.astimezone(UTC), count, grain))


def in_zone_of(reference: datetime, moment: datetime) -> datetime:
    return moment.astimezone(reference.tzinfo).replace(tzinfo=reference.tzinfo)


def unit_at(start: datetime, grain: Grain) -> TimeSpan:
    return TimeSpan(start, shift(start, 1, grain), grain)
