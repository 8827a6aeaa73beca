"""English times of day."""

from sportello.nlu.values import clocks
from sportello.nlu.values.clocks import Clock, Part, certain, certainly_past, past
from sportello.nlu.values.durations import Duration
from sportello.nlu.values.grains import DAY, MINUTE
from sportello.nlu.values.grammar import ANY_WORD, Rules, Term, same
from sportello.nlu.values.numerals import Number
from sportello.nlu.values.periods import TODAY, cycle, part_of
from sportello.nlu.values.times import Time, join, join_clock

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
