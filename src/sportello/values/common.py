"""The rules for times that hold in every language: dates in digits, and how pieces join."""

from functools import partial
from typing import NamedTuple

from sportello.values import clocks, periods, relative
from sportello.values.grains import DAY
from sportello.values.grammar import Readings, Rules, Term
from sportello.values.intervals import season
from sportello.values.locales import Locale
from sportello.values.times import Time, at, join, join_clock

_START = r"(?<!\d[./:])"
_END = r"(?![./:]?\d| ?%)"
_HOUR = r"([01]?\d|2[0-4])"
_YEAR = r"((?:19|20)\d\d)"
_ZONES = {
    "utc|gmt|wet|z": 0, "bst|cet": 1, "cest|eet": 2, "eest|msk": 3, "ist": 5.5, "hkt|sgt": 8,
    "jst|kst": 9, "aest": 10, "aedt": 11, "edt": -4, "est|cdt": -5, "cst|mdt": -6, "mst|pdt": -7,
    "pst": -8,
}  # fmt: skip


class _BareYear(NamedTuple):
    """A number such as 2027, which is a year only where a rule expects a time."""

    number: int

    def readings(self) -> Readings:
        year = periods.year(self.number)
        return ("bound", year), ("limit", year), ("period", year)


def time_rules(locale: Locale) -> Rules:
    rules = Rules()
    date = partial(_date, locale)
    rules.shape(rf"{_START}([12]\d{{3}})([-/. ])(\d\d?)\2(\d\d?){_END}", _iso_date)
    rules.shape(rf"{_START}(\d\d?)( ?[-/] ?|\.)(\d\d?)\2([12]\d{{3}}|\d\d){_END}", date)
    rules.shape(rf"{_START}(\d\d?)( ?/ ?)(\d\d?)(){_END}", date)
    rules.shape(rf"{_START}(?<!\d-)(\d\d?)[-/]{_YEAR}{_END}", _month)
    rules.shape(rf"{_START}{_YEAR}[-/](\d\d?){_END}(?!-\d)", lambda y, m: _month(m, y))
    rules.shape(r"(20\d\d|\d\d)[- ]?q([1-4])", lambda year, number: _quarter(number, year))
    rules.shape(r"q([1-4])", lambda number: periods.quarter(int(number)), "q")

    clock = partial(clocks.from_digits, is_twelve_hour=locale.is_twelve_hour)
    rules.shape(rf"{_START}{_HOUR}[:.]([0-5]\d)(?::([0-5]\d))?{_END}", clock)
    rules.terms("zone", {names: int(hours * 60) for names, hours in _ZONES.items()})
    rules.shape(r"(?:utc|gmt) ?([+-])(1[0-4]|0?\d)(?::?([0-5]\d))?", _zone, "ug")
    rules.add("<clock> <zone>", clocks.in_zone)
    rules.add("<clock> ( <zone> )", clocks.in_zone)
    rules.terms("half", {"am|a.m|a.m.|a_m": False, "pm|p.m|p.m.|p_m": True})
    rules.add("<clock> <half>", clocks.in_half)

    rules.add("<clock>", at)
    rules.add("<weekday>", periods.weekday)
    rules.add("<month>", periods.month, not_before="<day>")
    rules.add("<season>", season)
    rules.add("<year>", lambda year: _BareYear(year) if year >= 1900 else None)
    rules.add(
        "<grain>", lambda grain: Term("unit", relative.units(grain)) if grain >= DAY else None
    )
    rules.add("<weekday>", lambda number: Term("unit", periods.weekday(number)))
    rules.add("<time> <time>", join, cost=2)
    rules.add("<time> ( <date> )", join)
    rules.add(
        "<month> - <year> - <day>", lambda m, y, d: periods.in_year(periods.month_day(m, d), y)
    )
    rules.add("<date> t <clock>", _timestamp)
    return rules


def _iso_date(year: str, _: str, month: str, day: str) -> Time | None:
    return periods.in_year(periods.month_day(int(month), int(day)), int(year))


def _timestamp(date: Time, clock: clocks.Clock) -> Time | None:
    return None if clock.is_latent else join_clock(date, clock._replace(is_ambiguous=False))


def _date(locale: Locale, first: str, mark: str, second: str, year: str) -> Time | None:
    """The other order is taken where only it gives a date, as with 25/12 in the United States."""
    if locale.has_year_first and len(year) == 2 and (date := _iso_date(first, mark, second, year)):
        return date
    month, day = map(int, (first, second) if locale.has_month_first else (second, first))
    date = periods.month_day(month, day) or periods.month_day(day, month)
    return periods.in_year(date, int(year)) if year else date


def _month(month: str, year: str) -> Time | None:
    return periods.in_year(periods.month(int(month)), int(year)) if 1 <= int(month) <= 12 else None


def _quarter(number: str, year: str) -> Time | None:
    return periods.in_year(periods.quarter(int(number)), int(year))


def _zone(sign: str, hours: str, minutes: str | None) -> Term:
    return Term("zone", (int(hours) * 60 + int(minutes or 0)) * (-1 if sign == "-" else 1))
