"""Times of day and parts of the day."""

from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from sportello.values.grains import HOUR, MINUTE, SECOND, Grain, TimeSpan, in_zone_of, unit_at
from sportello.values.grammar import Readings


class Part(NamedTuple):
    """Hours from midnight. Those past 24 belong to the night that follows the day."""

    start: int
    end: int

    def on(self, day: datetime) -> TimeSpan:
        start, end = (day + timedelta(hours=hour) for hour in self)
        return TimeSpan(start, end, HOUR, is_interval=True)


class Clock(NamedTuple):
    hour: int
    seconds: int = 0
    """From the hour: negative in "ten to one", whose hour is still 1."""
    grain: Grain = HOUR
    is_ambiguous: bool = False
    """Both 9:00 and 21:00, whichever comes first."""
    is_settled: bool = False
    """The half of the day was named, so nothing nearby may change it."""
    is_latent: bool = False
    """A bare number, which is a time only in the right company."""
    utc_offset: int | None = None

    def readings(self) -> Readings:
        return (("clock", self),)

    @property
    def is_flexible(self) -> bool:
        return not self.is_settled and 1 <= self.hour <= 12

    def hours(self) -> tuple[int, ...]:
        return (self.hour % 12, self.hour % 12 + 12) if self.is_ambiguous else (self.hour,)

    def on(self, day: datetime, hour: int) -> TimeSpan:
        moment = day + timedelta(0, hour * HOUR + self.seconds)
        if self.utc_offset is None:
            return unit_at(moment, self.grain)
        zone = timezone(timedelta(minutes=self.utc_offset))
        moment = in_zone_of(day, moment.replace(tzinfo=zone))
        return unit_at(moment, min(self.grain, MINUTE))


NOON = Clock(12, is_settled=True)
MIDNIGHT = Clock(0, is_settled=True)


def bare_hour(hour: int, *, is_twelve_hour: bool = True) -> Clock | None:
    is_ambiguous = is_twelve_hour and 1 <= hour <= 12
    return Clock(hour, is_ambiguous=is_ambiguous, is_latent=True) if hour <= 24 else None


def from_digits(
    hour: str, minute: str, second: str | None = None, *, is_twelve_hour: bool = True
) -> Clock:
    return Clock(
        int(hour),
        int(minute) * 60 + int(second or 0),
        SECOND if second else MINUTE,
        is_ambiguous=is_twelve_hour and not hour.startswith("0") and int(hour) < 12,
    )


def certain(clock: Clock) -> Clock:
    return clock._replace(is_latent=False)


def past(clock: Clock, minutes: int) -> Clock | None:
    if clock.grain is not HOUR or abs(minutes) > 59:
        return None
    return clock._replace(seconds=minutes * 60, grain=MINUTE)


def certainly_past(clock: Clock, minutes: int) -> Clock | None:
    return past(certain(clock), minutes)


def in_half(clock: Clock, is_pm: bool) -> Clock | None:
    if clock.is_settled and clock.hour != 12:
        return None
    return _settle(clock, clock.hour % 12 + 12 * is_pm if clock.hour <= 12 else clock.hour)


def in_part(clock: Clock, part: Part) -> Clock:
    """The reading nearest to the part: "8" in the evening is 20, and "1" at night is 25."""

    def distance(hour: int) -> tuple[int, int]:
        is_inside = part.start <= hour < part.end
        return -1 if is_inside else max(part.start - hour, hour - part.end), -hour

    step = 12 if clock.is_flexible else 24
    return _settle(clock, min(range(clock.hour % step, 30, step), key=distance))


def in_zone(clock: Clock, utc_offset: int) -> Clock | None:
    return None if clock.is_latent else clock._replace(utc_offset=utc_offset)


def align(start: Clock, end: Clock) -> tuple[Clock, Clock]:
    """In "9 to 11 pm CET", the end tells the start its half of the day and its zone."""
    if start.is_flexible and end.is_settled:
        earlier = [h for h in (start.hour % 12, start.hour % 12 + 12) if h <= (end.hour or 24)]
        start = _settle(start, max(earlier, default=start.hour % 12 + 12))
    if start.utc_offset is None:
        start = start._replace(utc_offset=end.utc_offset)
    return certain(start), end._replace(utc_offset=start.utc_offset)


def spans_on(day: datetime, clock: Clock, until: Clock | None) -> Iterator[TimeSpan]:
    for hour in clock.hours():
        start = clock.on(day, hour)
        if until is None:
            yield start
            continue
        step = 12 if until.is_flexible else 24
        ends = (until.on(day, last) for last in range(until.hour % step, 96, step))
        end = next(each for each in ends if each.start > start.start)
        grain = min(start.grain, end.grain)
        yield TimeSpan(start.start, unit_at(end.start, grain).end, grain, is_interval=True)


def _settle(clock: Clock, hour: int) -> Clock:
    return clock._replace(hour=hour, is_ambiguous=False, is_settled=True, is_latent=False)
