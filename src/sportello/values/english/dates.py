"""English days, weeks, months and years, and the commonest holidays."""

from functools import partial

from sportello.values import periods, relative
from sportello.values.durations import Duration
from sportello.values.grains import DAY, MINUTE, QUARTER, SECOND, WEEK
from sportello.values.grammar import ANY_WORD, Rules, Term, same
from sportello.values.holidays import fixed_holiday, from_easter, weekday_holiday
from sportello.values.intervals import season, season_from_now
from sportello.values.periods import (
    cycle,
    day_in,
    day_of_month,
    in_short_year,
    in_year,
    month_day,
    weekday,
)
from sportello.values.relative import counted, moved, nth_from, nth_in
from sportello.values.times import Time, join

_WEEKDAYS = (
    "monday|mondays|mon|mon. tuesday|tuesdays|tue|tues|tue.|tues. "
    "wednesday|wednesdays|wed|weds|wed. thursday|thursdays|thu|thur|thurs|thu.|thurs. "
    "friday|fridays|fri|fri. saturday|saturdays|sat|sat. sunday|sundays|sun|sun."
)
_MONTHS = (
    "january|jan|jan. february|feb|feb. march|mar|mar. april|apr|apr. may june|jun|jun. "
    "july|jul|jul. august|aug|aug. september|sep|sept|sep.|sept. october|oct|oct. "
    "november|nov|nov. december|dec|dec."
)
_RANKED = "time floor option item step place thing question attempt class row half page person"
_VERBS = "be have not help need take want seem sound also well"
_CARD = "ending ends"  # "The card ending in 2019".
_THIS = "this|current|the_current|this_current|the_present|the_same|same"
_NEXT = "next|the_next|the_following|following|this_next"
_COMING = "coming|the_coming|this_coming|upcoming|the_upcoming|this_upcoming"
_LAST = "last|past|previous|the_last|the_past|the_previous|this_past|the_prior"


def _spoken_year(century: int, year: int) -> Term | None:
    """As in "Nineteen eighty-four"."""
    return Term("year", century * 100 + year) if century in (19, 20) and 10 <= year < 100 else None


def _in_minutes(count: int) -> Time | None:
    """As in "Back in 15"."""
    return periods.from_now(Duration(count, MINUTE)) if count <= 60 and count % 5 == 0 else None


RULES = Rules()
rule = RULES.add

RULES.series("weekday", _WEEKDAYS.split())
for number, names in enumerate(_MONTHS.split(), 1):
    rule(names, partial(Term, "month", number), not_before=_VERBS if names == "may" else "")
RULES.series("season", ["spring", "summer", "autumn|fall", "winter"])
RULES.doubt(
    "may|mar|mar.|sat|sat.|sun|sun.|wed|wed.|weds|fall|spring|jan|jan.",
    before="for on until till is about you",
)
RULES.idioms("one|i|you|we|they may", "good <part>", "the sun", "the fall of")
RULES.idioms("on second thought|thoughts")
RULES.values(
    {
        "right|just? now": periods.NOW,
        "immediately|asap|atm|at_the_moment|at_present|right_away": periods.NOW,
        "at this_time|the_present_time|the_minute|this_moment": periods.NOW,
        "today|todays": periods.TODAY,
        "tomorrow|tomorrows|tmrw|tmr|tmrrw|tomorow|tommorow|tommorrow|2moro": cycle(DAY, 1),
        "yesterday|yesterdays": cycle(DAY, -1),
        "the? weekend|weekends|week-end|week_end|wkend": periods.WEEKEND,
        "weekdays|work_week|working_week|workweek": periods.WORKING_DAYS,
    }
)
RULES.doubt("atm|24/7")

# Dates.
rule("<month> -|/|the? <day>", month_day, not_before="<grain> <half> %")
rule("the? <day> of|-|/|day_of? <month>", lambda day, month: month_day(month, day))
rule("the <nth>", day_of_month, not_before=f"{_RANKED} <duration> <grain>")
rule("on <nth>", day_of_month, cost=2, not_before="floor street avenue st ave")
rule("on the <day>", day_of_month, cost=2, not_before=ANY_WORD)
rule("<nth> <date>", lambda day, time: day_in(day, time) if time.is_fixed else None, cost=4)
rule(
    "<weekday> ,? the? <day>",
    lambda name, day: day_in(day, weekday(name)),
    cost=4,
    not_before="<half> <grain> : - / to people",
)
rule("the? <day> of <date>", day_in, cost=3)
rule("<nth> <weekday>", lambda day, name: day_in(day, weekday(name)) if day > 5 else None, cost=4)
rule("the ides of <month>", lambda month: month_day(month, 15 if month in (3, 5, 7, 10) else 13))
rule("<time> ,|of|in|-|/? <year>", in_year)
rule("<year> ,|-|/? <date>", lambda year, time: in_year(time, year), cost=3)
rule("<date> '|of|of_' <int>", in_short_year)
rule("<day> -|/ <month> -|/ <int>", lambda d, m, y: in_short_year(month_day(m, d), y))
rule("<day> <month> <int>", lambda d, m, y: in_short_year(month_day(m, d), y), cost=6)
rule("<month> <day> , <int>", lambda m, d, y: in_short_year(month_day(m, d), y), cost=6)
rule(
    "in|during|year|in_year|the_year|in_the_year <year>",
    periods.year,
    not_after=_CARD,
    not_before="<grain> <currency>",
)
rule("in? <year> ad|a.d.", periods.year)
rule(
    "cy|fy|calendar_year|fiscal_year <int>",
    lambda year: periods.year(year) if year < 2200 else None,
)
rule(
    "<number> <number>",
    lambda a, b: _spoken_year(a.value, b.value) if a.is_spelled and b.is_spelled else None,
)
rule(
    "the? <nth> <grain>",
    lambda position, grain: periods.quarter(position) if grain is QUARTER else None,
)
rule("quarter <int>", periods.quarter)
rule("week|wk <int>", periods.week_of_year)
rule("on|during <time>", same)
rule("in|during|in_the_month_of|the_month_of <month>", periods.month)
rule("in|in_the|the|during_the <season>", season)
rule("<time> ,|of|in|for|from|'s|- <time>", join, cost=3)

# Counted from now.
RULES.terms("offset", {_THIS: 0, _NEXT: 1, _COMING: 1, _LAST: -1})
rule(
    "<offset> calendar|fiscal|school|work|working? <grain>",
    lambda offset, grain: cycle(grain, offset),
)
rule(f"{_THIS} <date>", lambda time: counted(time, 0), cost=2)
rule(f"{_NEXT} <weekday>", lambda number: periods.weekday_in_week(number, 1))
rule(f"{_NEXT}|{_COMING} <date>", lambda time: counted(time, 1), cost=2)
rule(f"{_LAST} <date>", lambda time: counted(time, -1), cost=2)
rule("the day after", lambda: cycle(DAY, 1), not_before=ANY_WORD)
rule("the day before", lambda: cycle(DAY, -1), not_before=ANY_WORD)
rule("the? <grain> after next", lambda grain: cycle(grain, 2))
rule("the? <grain> before last", lambda grain: cycle(grain, -2))
rule("the? <date> after next", lambda time: counted(time, 2))
rule("the? <date> before last", lambda time: counted(time, -2))
rule("<offset> season", season_from_now)
rule("next next <grain>", lambda grain: cycle(grain, 2))
rule(
    "during|for the <grain>",
    lambda grain: cycle(grain) if grain > DAY else None,
    not_before=ANY_WORD,
)
rule("upcoming <duration>", lambda duration: cycle(duration.grain, duration.units))
rule("<int> upcoming <grain>", lambda count, grain: cycle(grain, count))
rule("in <duration> time|'_time|'s_time|from_now?", periods.from_now)
rule("in <int> '", lambda minutes: periods.from_now(Duration(minutes, MINUTE)))
rule("in <int> \"|''", lambda seconds: periods.from_now(Duration(seconds, SECOND)))
rule("in <int>", _in_minutes, not_after=_CARD, not_before=f"{ANY_WORD} % -")
rule("<duration> from_now|hence|later|from_right_now|in_the_future", periods.from_now)
rule("<duration> ago|back|earlier", periods.ago)
rule("<int> <weekday> from_now|hence", lambda count, number: counted(weekday(number), count))
rule("<int> <weekday> ago|back", lambda count, number: counted(weekday(number), -count))

# Counted from, or inside, another time.
rule("in? <duration> after|from|past <time>", lambda duration, time: moved(time, duration), cost=3)
rule("<duration> before|prior_to <time>", lambda duration, time: moved(time, duration, -1), cost=3)
rule("the? <grain> after <bound>", lambda grain, time: moved(time, Duration(1, grain)))
rule("the? <grain> before <bound>", lambda grain, time: moved(time, Duration(1, grain), -1))
RULES.terms("unit", {"weekend|week-end|wkend": periods.WEEKEND})
RULES.terms("position", {"last|final": -1, "second_last|second_to_last|penultimate": -2})
rule("the? <grain>", lambda grain: Term("period", cycle(grain)) if grain > DAY else None)
rule("the? <position> <unit> of|in <period>", nth_in)
rule("the? <nth> <unit> after|from <bound>", nth_from)
rule("the? <weekday> after <bound>", lambda number, time: nth_from(1, weekday(number), time))
rule("the? <weekday> before <bound>", lambda number, time: nth_from(-1, weekday(number), time))
rule("the? closest|nearest <weekday> to <date>", relative.closest)
rule("the? <weekday> closest|nearest to <date>", relative.closest)
rule("the? week_of|week_commencing|week_beginning|week_starting|w/c <date>", relative.week_of)
rule("the? weekend of <date>", relative.weekend_of)
rule("<date> weekend", lambda day: relative.weekend_of(day) if day.holiday else None)
rule("a week on <weekday>", lambda number: moved(weekday(number), Duration(1, WEEK)))


_MONDAY, _THURSDAY, _FRIDAY, _SUNDAY = 1, 4, 5, 7


RULES.values(
    {
        "new_year|new_years|new_year's day?": fixed_holiday(1, 1, "New Year's Day"),
        "mlk|martin_luther_king day": weekday_holiday(_MONDAY, 1, 15, "Martin Luther King's Day"),
        "valentine's|valentines|valentine day": fixed_holiday(2, 14, "Valentine's Day"),
        "st|st.|saint patrick's|patricks|patrick day": fixed_holiday(3, 17, "St Patrick's Day"),
        "good friday": from_easter(-2, "Good Friday"),
        "easter sunday|day?": from_easter(0, "Easter Sunday"),
        "easter monday": from_easter(1, "Easter Monday"),
        "earth day": fixed_holiday(4, 22, "Earth Day"),
        "may_day|international_workers_day": fixed_holiday(5, 1, "May Day"),
        "mother's|mothers day": weekday_holiday(_SUNDAY, 5, 8, "Mother's Day"),
        "memorial day": weekday_holiday(_MONDAY, 5, 25, "Memorial Day"),
        "father's|fathers day": weekday_holiday(_SUNDAY, 6, 15, "Father's Day"),
        "independence day": fixed_holiday(7, 4, "Independence Day"),
        "labor day": weekday_holiday(_MONDAY, 9, 1, "Labor Day"),
        "halloween": fixed_holiday(10, 31, "Halloween"),
        "veterans day": fixed_holiday(11, 11, "Veterans Day"),
        "thanksgiving day?": weekday_holiday(_THURSDAY, 11, 22, "Thanksgiving Day"),
        "black friday": weekday_holiday(_FRIDAY, 11, 23, "Black Friday"),
        "cyber monday": weekday_holiday(_MONDAY, 11, 26, "Cyber Monday"),
        "christmas|xmas eve": fixed_holiday(12, 24, "Christmas Eve"),
        "christmas|xmas day?": fixed_holiday(12, 25, "Christmas"),
        "boxing day": fixed_holiday(12, 26, "Boxing Day"),
        "new year's|years|year eve": fixed_holiday(12, 31, "New Year's Eve"),
    }
)
RULES.idioms("happy|merry christmas|xmas|easter|halloween|new_year|thanksgiving")
