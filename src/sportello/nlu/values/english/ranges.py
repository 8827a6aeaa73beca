"""English stretches of time."""

from functools import partial

from sportello.nlu.values import intervals
from sportello.nlu.values.clocks import Clock, certain
from sportello.nlu.values.durations import Duration
from sportello.nlu.values.grains import DAY, MONTH, WEEK, YEAR
from sportello.nlu.values.grammar import Rules, Term
from sportello.nlu.values.intervals import (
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
from sportello.nlu.values.periods import NOW, TODAY, ago, cycle, from_now
from sportello.nlu.values.times import WEEKDAY, Time, join

_TO = "to|-|--|~|till|til|until|untill|through|thru|up_to"
_FROM = "from|starting|starting_from|starting_on|beginning|beginning_on|as_of|starting_at"
_UNTIL = "before|until|till|til|untill|through|up_to|up_until|prior_to|no_later_than|earlier_than"
_COUNTED = "% <currency> <sign> <grain> percent people persons guests"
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


RULES = Rules()
rule = RULES.add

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
rule(f"from <clock> {_TO} <clock>", _named_clocks, cost=2, not_before=_COUNTED)
rule(f"between <clock> and|&|{_TO} <clock>", _named_clocks, cost=2, not_before=_COUNTED)
rule(f"from|between? <compact> and|{_TO} <compact>", _at_compact)
rule(f"<date> ,? <clock> {_TO} <clock>", _hours_on, cost=6, not_before=_COUNTED)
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

rule("<clock>", _hour, not_before=f"{_COUNTED} attempts tries times")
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
