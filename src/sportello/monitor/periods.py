"""The stretch of time that a page covers, and the buckets of its trend."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

Preset = Literal["hour", "2hours", "today", "week", "month", "3months", "6months", "year"]
Grain = Literal["day", "week", "month"]

PRESETS: tuple[Preset, ...] = get_args(Preset)
MAX_BUCKETS = 400
MAX_SLICES = 32

_ELAPSED = {"hour": timedelta(hours=1), "2hours": timedelta(hours=2)}
_ON_THE_CALENDAR = {
    "today": relativedelta(hour=0, minute=0, second=0, microsecond=0),
    "week": relativedelta(days=7),
    "month": relativedelta(months=1),
    "3months": relativedelta(months=3),
    "6months": relativedelta(months=6),
    "year": relativedelta(years=1),
}
_STEPS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
}
_SLICES = [timedelta(minutes=minutes) for minutes in (1, 2, 5, 10, 15, 30, 60)]
_MOMENT = re.compile(
    r"[1-8]\d{3}-\d\d-\d\d[T ]\d\d:\d\d(?P<seconds>:\d\d)?(?:Z|[+-]\d\d:\d\d)?", re.ASCII
)


@dataclass(frozen=True, slots=True)
class Stretch:
    """From `start` up to but not including `stop`; in UTC without a zone, as the log has it."""

    start: datetime
    stop: datetime

    def overlaps(self, other: "Stretch") -> bool:
        return self.start < other.stop and other.start < self.stop


@dataclass(frozen=True, slots=True)
class Bucket:
    first_day: date
    span: Stretch
    is_slice: bool = False


@dataclass(frozen=True, slots=True)
class Period:
    name: str
    span: Stretch
    zone: ZoneInfo
    query: Mapping[str, str]
    """The parameters that ask for this period again."""

    @property
    def start(self) -> datetime:
        return to_local(self.span.start, self.zone)

    @property
    def end(self) -> datetime:
        return to_local(self.span.stop - timedelta.resolution, self.zone)

    @property
    def grain(self) -> Grain | None:
        """The size of the trend's buckets; `None` for a period too short to have a trend."""
        if self.name in _ELAPSED:
            return None
        days = (self.end.date() - self.start.date()).days
        return "day" if days <= 31 else "week" if days <= 190 else "month"

    def buckets(self, logged: Stretch | None = None) -> list[Bucket]:
        """Each is cut to the part inside the period.

        Of more than `MAX_BUCKETS`, only those in which turns were `logged` are kept. If they are
        still too many, the first takes in the earliest.
        """
        found = list(self._all_buckets(self.grain)) if self.grain else []
        if len(found) > MAX_BUCKETS and logged:
            found = [each for each in found if each.span.overlaps(logged)]
        if len(found) <= MAX_BUCKETS:
            return found
        last_joined, *rest = found[-MAX_BUCKETS:]
        return [
            Bucket(found[0].first_day, Stretch(found[0].span.start, last_joined.span.stop)),
            *rest,
        ]

    def slices(self) -> list[Bucket]:
        """A period of about a day or less, in round minutes or hours. A longer one has none."""
        start, stop = self.span.start, self.span.stop
        step = next((each for each in _SLICES if stop - start <= MAX_SLICES * each), None)
        if step is None:
            return []
        first = start - (self.start.replace(tzinfo=None) - datetime.min) % step
        edges = (first + number * step for number in range(1, MAX_SLICES + 1))
        return [
            Bucket(to_local(since, self.zone).date(), Stretch(since, until), is_slice=True)
            for since, until in pairwise([start, *(each for each in edges if each < stop), stop])
        ]

    def _all_buckets(self, grain: Grain) -> Iterator[Bucket]:
        day, start = _first_day(self.start.date(), grain), self.span.start
        while start < self.span.stop:
            following = day + _STEPS[grain]
            stop = min(to_utc(datetime.combine(following, time(), self.zone)), self.span.stop)
            yield Bucket(day, Stretch(start, stop))
            day, start = following, stop


def to_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None)


def to_local(stored: datetime, zone: ZoneInfo) -> datetime:
    return stored.replace(tzinfo=UTC).astimezone(zone)


def is_ambiguous(local: datetime) -> bool:
    """It is in the hour that comes twice when the clocks go back."""
    return local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()


def utc_now() -> datetime:
    return to_utc(datetime.now(UTC))


def preset_period(name: Preset, zone: ZoneInfo, now: datetime) -> Period:
    if name in _ELAPSED:
        start = now - _ELAPSED[name]
    else:
        start = to_utc(to_local(now, zone) - _ON_THE_CALENDAR[name])
    return Period(name, Stretch(start, now + timedelta.resolution), zone, {"period": name})


def read_period(query: Mapping[str, str], zone: ZoneInfo, now: datetime) -> Period | None:
    """The period that `period`, `from` and `to` name, unless it is invalid or reversed."""
    name = query.get("period") or "custom"
    if name in PRESETS:
        return preset_period(name, zone, now)
    since, until = query.get("from", "").strip(), query.get("to", "").strip()
    start = _read_moment(since, zone)
    end = _read_moment(until, zone, without_seconds=timedelta(seconds=59, milliseconds=999))
    if name != "custom" or start is None or end is None or start > end:
        return None
    given = {"period": name, "from": since, "to": until}
    return Period(name, Stretch(start, end + timedelta.resolution), zone, given)


def _read_moment(
    text: str, zone: ZoneInfo, without_seconds: timedelta = timedelta()
) -> datetime | None:
    if not (match := _MOMENT.fullmatch(text)):
        return None
    try:
        written = datetime.fromisoformat(text)
        moment = to_utc(written if written.tzinfo else written.replace(tzinfo=zone))
    except ValueError:
        return None
    return moment if match["seconds"] else moment + without_seconds


def _first_day(day: date, grain: Grain) -> date:
    if grain == "week":
        return day - timedelta(days=day.weekday())
    return day.replace(day=1) if grain == "month" else day
