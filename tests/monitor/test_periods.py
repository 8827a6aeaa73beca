from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sportello.monitor.periods import MAX_BUCKETS, read_period

ROME = ZoneInfo("Europe/Rome")
NOW = datetime(2025, 3, 31, 10, 30)  # 12:30 in Rome, the day after the clocks went forward


def custom(start, end, zone=ROME):
    return read_period({"period": "custom", "from": start, "to": end}, zone, NOW)


@pytest.mark.parametrize(
    ("name", "start", "grain"),
    [
        ("hour", "2025-03-31 09:30", None),
        ("2hours", "2025-03-31 08:30", None),
        ("today", "2025-03-30 22:00", "day"),
        ("week", "2025-03-24 11:30", "day"),
        ("month", "2025-02-28 11:30", "day"),
        ("3months", "2024-12-31 11:30", "week"),
        ("6months", "2024-09-30 10:30", "week"),
        ("year", "2024-03-31 10:30", "month"),
    ],
)
def test_presets_follow_the_local_calendar(name, start, grain):
    period = read_period({"period": name}, ROME, NOW)
    assert (period.span.start, period.grain) == (datetime.fromisoformat(start), grain)
    assert period.end.isoformat() == "2025-03-31T12:30:00+02:00"


def test_an_end_without_seconds_takes_in_its_whole_minute():
    assert str(custom("2025-01-01 09:00", "2025-01-01T09:00").end.time()) == "09:00:59.999000"
    assert str(custom("2025-01-01 09:00", "2025-01-01T09:00:05").end.time()) == "09:00:05"


@pytest.mark.parametrize(
    "end", ["2024-12-31T00:00", "2025-02-30T00:00", "2025-02-01", "9999-12-31T23:59", "", "soon"]
)
def test_an_invalid_or_reversed_period_is_refused(end):
    assert custom("2025-01-01T00:00", end) is None


@pytest.mark.parametrize(
    ("days", "grain"), [(31, "day"), (32, "week"), (190, "week"), (191, "month")]
)
def test_the_grain_changes_after_31_and_190_days(days, grain):
    assert custom("2025-01-01T23:00", f"{date(2025, 1, 1) + timedelta(days)}T00:00").grain == grain


@given(
    st.lists(st.datetimes(datetime(1980, 1, 1), datetime(2030, 1, 1)), min_size=2, max_size=2),
    st.sampled_from(["UTC", "Europe/Rome", "America/Sao_Paulo", "Asia/Kathmandu", "Pacific/Apia"]),
)
def test_buckets_cover_the_period_without_gap_or_overlap(moments, zone):
    period = custom(*(f"{moment:%Y-%m-%dT%H:%M}" for moment in sorted(moments)), ZoneInfo(zone))
    spans = [bucket.span for bucket in period.buckets()]
    assert all(one.stop == other.start for one, other in pairwise(spans))
    assert spans[-1].stop == period.span.stop
    assert spans[0].start == period.span.start
    assert len(spans) <= MAX_BUCKETS


@pytest.mark.parametrize(
    ("name", "zone", "second", "count"),
    [
        ("hour", "UTC", "09:32", 31),
        ("2hours", "UTC", "08:35", 25),
        ("today", "Europe/Rome", "22:30", 26),
        ("today", "Asia/Kathmandu", "19:15", 17),
    ],
)
def test_a_short_period_is_sliced_at_round_local_times(name, zone, second, count):
    period = read_period({"period": name}, ZoneInfo(zone), NOW)
    spans = [each.span for each in period.slices()]
    assert (f"{spans[1].start:%H:%M}", len(spans)) == (second, count)
    assert (spans[0].start, spans[-1].stop) == (period.span.start, period.span.stop)
    assert all(one.stop == other.start for one, other in pairwise(spans))
    assert not read_period({"period": "week"}, ZoneInfo(zone), NOW).slices()
