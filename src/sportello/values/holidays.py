"""Days that come once a year."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, timedelta

from sportello.values.grains import (
    DAY,
    MONTH,
    QUARTER,
    WEEK,
    YEAR,
    TimeSpan,
    unit_at,
)
from sportello.values.periods import every
from sportello.values.times import Time


def holiday(find: Callable[[int], date], name: str = "") -> Time:
    """The day that `find` gives for each year."""

    def in_that_year(year: datetime) -> TimeSpan:
        day = find(year.year)
        return unit_at(year.replace(month=day.month, day=day.day), DAY)

    return replace(every(YEAR, in_that_year, QUARTER, MONTH, WEEK, DAY), holiday=name)


def fixed_holiday(month: int, day: int, name: str = "") -> Time:
    return holiday(lambda year: date(year, month, day), name)


def weekday_holiday(weekday: int, month: int, earliest: int, name: str = "") -> Time:
    """The first such weekday from the `earliest` day of the month on."""

    def find(year: int) -> date:
        day = date(year, month, earliest)
        return day + timedelta((weekday - day.isoweekday()) % 7)

    return holiday(find, name)


def from_easter(days: int, name: str = "") -> Time:
    def find(year: int) -> date:
        from dateutil.easter import easter

        return easter(year) + timedelta(days)

    return holiday(find, name)
