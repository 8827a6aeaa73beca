"""English times of day, and stretches of time."""

from functools import partial

from sportello.values import clocks, intervals
from sportello.values.clocks import Clock, Part, certain, certainly_past, past
from sportello.values.durations import Duration
from sportello.values.grains import DAY, MINUTE, MONTH, WEEK, YEAR
from sportello.values.grammar import ANY_WORD, Rules, Term, same
from sportello.values.intervals import (
    Portion,
    after,
    before,
    between,
    between_clocks,
    between_days,
    by_end_of,
    portion,
    starting,
    whole_units,
)
from sportello.values.numerals import Number
from sportello.values.periods import NOW, TODAY, ago, cycle, from_now, part_of
from sportello.values.times import WEEKDAY, Time, join, join_clock

_EVENING = Part(18, 24)
_HALVES = (Part(0, 12), Part(12, 19))
_LATE_EVENING = Part(21, 24)
_COUNTED = "% / <currency> <sign> <grain> <month> percent people point"
_ABOUT = "about|around|approximately|approx|roughly|exactly|precisely"


def _spoken(clock: Clock, minutes: Number) -> Clock | None:
    """As in "Three twenty" and "3 20", which still need an "at" or a "pm"."""
    is_minutes = isinstance(minutes.value, int) and minutes.value >= 10
    return past(clock, int(minutes.value)) if clock.is_latent and is_minutes else None


def _minutes(number: Number) -> Term | None:
    """As in "Ten to five" is a time of day, but "10 to 5" and "nine to five" are stretches."""
    is_usual = number.value in (5, 10, 15, 20, 25) and (number.is_spelled or number.value > 12)
    return Term("minutes", number.value) if is_usual else None


def _counted_minutes(duration: Duration) -> Term | None:
    return Term("minutes", duration.units) if duration.grain is MINUTE else None


def _compact(hour: str, minute: str) -> Term:
    """As in "330", which takes more than other numbers to become a time."""
    return Term("compact", clocks.from_digits(hour, minute))


def _with_letter(hour: str, minute: str | None, letter: str) -> Clock | None:
    clock = clocks.from_digits(hour, minute) if minute else Clock(int(hour))
    return clocks.in_half(clock, letter == "p")


def _latent(clock: Clock | None) -> Clock | None:
    return clock and clock._replace(is_latent=True)


def _in_part(clock: Clock, part: Part) -> Time | None:
    return join_clock(Time(part=part), clock)


def _at(time: Time, clock: Clock) -> Time | None:
    return join_clock(time, clock) if time.calendar else None


RULES = Rules()
rule = RULES.add

rule("<int>", clocks.bare_hour)
RULES.values({"12|twelve? noon|noonish|midday|mid-day|mid_day": clocks.NOON})
RULES.values({"12|twelve? midnight|midnite|mid-night": clocks.MIDNIGHT})
RULES.shape(r"(?<!\d[.,:])([01]?\d|2[0-3])([0-5]\d)(?![.,:]?\d)", _compact)
RULES.shape(r"(1[0-2]|0?\d):([0-5]\d) ?([ap])(?! [a-z])", _with_letter)
# "9a" is as often a seat or a flat.
RULES.shape(r"(1[0-2]|[1-9])()([ap])", lambda *groups: _latent(_with_letter(*groups)))
RULES.shape(
    r"([01]?\d|2[0-3])h([0-5]\d)", lambda h, m: clocks.from_digits(h, m, is_twelve_hour=False)
)
rule("<clock> in the <half>", clocks.in_half)
rule("<clock> o'clock|o\"clock|oclock|o_clock|ish|-ish|sharp|on_the_dot", certain)
rule("<clock> approximately|exactly|or_so", same)
rule("at|@ <clock> h|hrs|hours?", certain, not_before=_COUNTED)
rule("at|@ <compact> h|hrs|hours?", same, not_before=ANY_WORD)
rule("<compact> ish|-ish", same)
rule("<compact> <half>", clocks.in_half)
rule("<compact> in_the|at <part>", _in_part)
rule(f"at {_ABOUT} <clock>", certain, not_before=_COUNTED)
rule(f"{_ABOUT} <clock>", same)
rule(f"{_ABOUT} <time>", lambda time: time if time.clock else None, cost=2)
rule("<clock> -? <number>", lambda c, n: _spoken(c, n) if n.is_spelled else None)
rule("<clock> <number>", _spoken, cost=2)
rule(
    "<clock> oh|o|zero <int>", lambda clock, minutes: past(clock, minutes) if minutes < 10 else None
)

RULES.terms("minutes", {"a? quarter": 15})
rule("<number>", _minutes)
rule("<duration>", _counted_minutes)
rule("<minutes> past|after <clock>", lambda minutes, clock: certainly_past(clock, minutes))
rule("<int> past <clock>", lambda minutes, clock: certainly_past(clock, minutes))
rule(
    "<minutes> to|till|til|before|of <clock>",
    lambda minutes, clock: certainly_past(clock, -minutes),
)
rule(
    "at <int> to <clock>",
    lambda minutes, clock: certainly_past(clock, -minutes) if minutes in (5, 10) else None,
)
rule("half past|after|-past? <clock>", lambda clock: certainly_past(clock, 30))

RULES.terms(
    "part",
    {
        "morning|mornings": Part(0, 12),
        "early morning|in_the_morning|hours_of_the_morning": Part(0, 9),
        "late|mid|mid- morning": Part(9, 12),
        "afternoon|afternoons|after_noon|afternoonish": Part(12, 19),
        "early afternoon|in_the_afternoon": Part(12, 15),
        "late afternoon|in_the_afternoon": Part(16, 19),
        "evening|evenings|night|nights|nite": _EVENING,
        "early evening|in_the_evening": Part(18, 21),
        "late evening|night|in_the_evening|at_night": _LATE_EVENING,
        "overnight|middle_of_the_night": Part(22, 30),
        "daytime|day_time": Part(8, 18),
        "business|working|office hours": Part(9, 17),
        "mid|mid- afternoon": Part(14, 16),
        "breakfast": Part(7, 9),
        "lunch|lunchtime|lunch_time": Part(12, 14),
        "dinner|dinnertime|dinner_time": Part(18, 21),
    },
)
RULES.values(
    {
        "tonight|tonite|2nite": part_of(TODAY, _EVENING),
        "late tonight|tonite": part_of(TODAY, _LATE_EVENING),
        "last night|evening": part_of(cycle(DAY, -1), _EVENING),
        "late last night": part_of(cycle(DAY, -1), _LATE_EVENING),
        "early this morning": part_of(TODAY, Part(0, 9)),
        "after lunch": Time(part=Part(13, 17)),
        "after breakfast": Time(part=Part(9, 12)),
        "after dinner": Time(part=_LATE_EVENING),
        "after school": Time(part=Part(15, 21)),
        "after work": Time(part=Part(17, 21)),
    }
)
rule("in|in_the|at|the|during_the? <part>", lambda part: Time(part=part))
RULES.doubt("morning|night|nights|nite|the_night")
RULES.doubt("overnight|breakfast|lunch|dinner|the_breakfast|the_lunch|the_dinner")
RULES.doubt("business_hours|working_hours|office_hours|the_business_hours|the_office_hours")
rule("this <part>", lambda part: part_of(TODAY, part))
rule("next|the_next <part>", lambda part: part_of(cycle(DAY, 1), part))
rule("<date> <half>", lambda day, is_pm: join(day, Time(part=_HALVES[is_pm])), cost=5)
rule("late <date> night|evening", lambda day: join(day, Time(part=_LATE_EVENING)))
rule("early <date> morning", lambda day: join(day, Time(part=Part(0, 9))))
rule("<clock> in_the|at <part>", _in_part)
rule(
    "in_the|the? <part> <clock>",
    lambda part, clock: _in_part(clock, part) if clock.is_latent else None,
    cost=4,
    not_after="good",
    not_before=ANY_WORD,
)
# "A table for 4 tonight" is not at 4.
rule("<clock> ,? <daypart>", lambda clock, time: _at(time, clock), cost=3, not_after="for of")
rule("<daypart> <clock>", _at, cost=4, not_before=ANY_WORD)
rule("<bound> around|about <clock>", join_clock, cost=3, not_before=_COUNTED)


_TO = "to|-|--|~|till|til|until|untill|through|thru|up_to"
_FROM = "from|starting|starting_from|starting_on|beginning|beginning_on|as_of|starting_at"
_UNTIL = "before|until|till|til|untill|through|up_to|up_until|prior_to|no_later_than|earlier_than"
_COUNTED_RANGE = "% <currency> <sign> <grain> percent people persons guests"
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties"
_ANY_TIME = "anytime|any_time|sometime|sometimes|some_time?"


def _bare_clocks(first: Clock, last: Clock) -> Time | None:
    """As in "3 to 5" alone is about anything."""
    return None if first.is_latent and last.is_latent else between_clocks(first, last)


def _named_clocks(first: Clock, last: Clock) -> Time | None:
    is_hours = all(clock.is_flexible or clock.is_settled for clock in (first, last))
    return between_clocks(first, last) if is_hours else _bare_clocks(first, last)


def _hours_on(day: Time, first: Clock, last: Clock) -> Time | None:
    """As in "Monday 9-5"."""
    hours = _named_clocks(first, last)
    return hours and join(day, hours) if day.fields & {DAY, WEEKDAY} else None


def _at_compact(first: Clock, last: Clock) -> Time | None:
    """As in "0730-0930", but not "100-200"."""
    is_plain = first.hour < 10 and not first.is_ambiguous
    return between_clocks(first, last) if is_plain else None


def _hour(clock: Clock) -> Term | None:
    is_hour = not clock.is_latent or (clock.is_flexible and not clock.seconds)
    return Term("limit", Time(clock=certain(clock))) if is_hour else None


for opening, joining in (
    ("from|starting|starting_from|beginning?", _TO),
    ("between|in_between", f"and|&|{_TO}"),
):
    rule(f"{opening} <bound> {joining} <bound>", between, cost=2)
    rule(f"{opening} <bound> {joining} <time>", between, cost=5)
    rule(f"{opening} <time> {joining} <bound>", between, cost=8)
    rule(
        f"{opening} <month> the? <day> {joining} the? <day>", lambda m, a, b: between_days(a, b, m)
    )
    rule(f"{opening} the? <day> {joining} the? <day> of? <month>", between_days)
    rule(f"{opening} the? <day> {joining} <date>", intervals.from_day, cost=4)
    rule(f"{opening} the? <day> {joining} the? <day> of|in? <date>", intervals.days_in, cost=4)
rule(f"<month> from|between the? <day> and|{_TO} the? <day>", lambda m, a, b: between_days(a, b, m))
rule(f"<clock> {_TO} <clock>", _bare_clocks, cost=4)
rule(f"from <clock> {_TO} <clock>", _named_clocks, cost=2, not_before=_COUNTED_RANGE)
rule(f"between <clock> and|&|{_TO} <clock>", _named_clocks, cost=2, not_before=_COUNTED_RANGE)
rule(f"from|between? <compact> and|{_TO} <compact>", _at_compact)
rule(f"<date> ,? <clock> {_TO} <clock>", _hours_on, cost=6, not_before=_COUNTED_RANGE)
rule("<clock> - <clock> <date>", lambda first, last, day: _hours_on(day, first, last), cost=6)
rule("later_than|after <clock> but|and before|earlier_than <clock>", _named_clocks)
rule("after <bound> but|and before <bound>", between)

rule(f"{_FROM}? <time> for <duration>", starting)
rule(f"for <duration> ,? {_FROM} <time>", lambda duration, time: starting(time, duration))
rule("<duration> starting|starting_from|beginning <time>", lambda length, t: starting(t, length))
rule("last|past|previous|prior <duration>", lambda duration: whole_units(duration, -1))
rule("next|coming|following|the_upcoming <duration>", lambda duration: whole_units(duration, 1))
rule("<int> next|coming <grain>", lambda count, grain: whole_units(Duration(count, grain), 1))
rule(
    "<int> last|past|previous <grain>", lambda count, grain: whole_units(Duration(count, grain), -1)
)
rule("the? first <duration> of|in <period>", partial(intervals.edge_of, 1))
rule("the? last|final <duration> of|in <period>", partial(intervals.edge_of, -1))
rule("within the? next <grain>", lambda grain: intervals.within(Duration(1, grain)))
rule("within <duration> from_now|from_today?", intervals.within)
rule("within the? next <duration>", intervals.within)

rule("<clock>", _hour, not_before=f"{_COUNTED_RANGE} attempts tries times")
rule(f"{_ANY_TIME} after|later_than|no_earlier_than|on_or_after|as_early_as <limit>", after, cost=4)
rule(f"{_FROM} <time> on|onward|onwards?", after, cost=4)
rule(
    "<bound> onward|onwards|or_later|or_after|and_after|and_later",
    after,
    cost=4,
    not_before="<limit>",
)
rule("<clock> onward|onwards|or_later|or_after", lambda clock: after(Time(clock=clock)), cost=4)
rule("after <duration>", lambda duration: after(from_now(duration)), cost=4)
rule("more_than|over <duration> ago|before_today", lambda length: before(ago(length)))
rule("more_than <duration> from_now|from_today|after_today", lambda length: after(from_now(length)))
rule("less_than <duration> ago|before_today", lambda length: between(ago(length), NOW))
rule("in? less_than <duration> from_now|from_today|after_today", intervals.within)
rule("in less_than|under <duration>", intervals.within)
rule("since <limit>", intervals.since, cost=4)
rule(f"{_ANY_TIME} {_UNTIL}|on_or_before|as_late_as <limit>", before, cost=4)
rule("<bound> or_earlier|or_before", before, cost=4)
rule(f"{_UNTIL} the? end of <period>", lambda time: before(intervals.end_of(time)))
rule("by <limit>", intervals.by, cost=4)

RULES.terms(
    "portion",
    {
        "early|early_in|early_-|beginning_of|start_of": Portion.EARLY,
        "mid|mid_-|middle_of": Portion.MIDDLE,
        "late|late_in|late_-|end_of": Portion.LATE,
    },
)
rule("the|at_the|in_the|in? <portion> <period>", portion)
_ABBREVIATIONS = {"eod": DAY, "eow": WEEK, "eom": MONTH, "eoy": YEAR, "cob": DAY}
RULES.doubt("cob|the_cob")
RULES.terms("closing", {name: cycle(grain) for name, grain in _ABBREVIATIONS.items()})
RULES.terms(
    "closing",
    {"end of the? day": TODAY, "month end|-end": cycle(MONTH), "year end|-end": cycle(YEAR)},
)
rule("the|at_the? <closing>", lambda time: portion(Portion.LATE, time))
rule("the? bom", lambda: portion(Portion.EARLY, cycle(MONTH)))
rule("by the? <closing>", by_end_of)
rule("by the? end of <period>", by_end_of)
rule("the? <nth> half of <period>", intervals.half_of)
rule("the? rest|remainder of <period>", intervals.rest_of)
rule("the? rest|remainder of the day", lambda: intervals.rest_of(TODAY))
rule("later in|on? <period>", lambda time: intervals.rest_of(time) if time.is_fixed else None)
rule("earlier in? <period>", lambda time: intervals.so_far(time) if time.is_fixed else None)
rule("all|the_whole <grain>", intervals.all_of)
rule("<grain> to_date|-to-date", lambda grain: intervals.so_far(cycle(grain)))
rule("from|since <bound> to|till|until date", lambda time: between(time, TODAY))
RULES.values({"ytd": intervals.so_far(cycle(YEAR)), "mtd": intervals.so_far(cycle(MONTH))})
RULES.shape(r"h([12])", lambda number: Term("semester", int(number)), "h")
rule("<semester> of? <period>", intervals.half_of)
rule("<period> -? <semester>", lambda time, number: intervals.half_of(number, time))

RULES.shape(r"((?:19|20)\d0)'?s", lambda year: intervals.decade(int(year)))
RULES.series("decade", _DECADES.split(), first=2)
rule("the '? <int> s|'s", intervals.decade)
rule("the <decade>", lambda tens: intervals.decade(tens * 10))
rule("the? <nth> century", intervals.century)
