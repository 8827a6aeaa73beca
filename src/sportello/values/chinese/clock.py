"""Chinese times of day, and stretches of time."""

from sportello.values import clocks, intervals
from sportello.values.chinese.dates import AFTER, BEFORE
from sportello.values.clocks import Clock, Part, certain, past
from sportello.values.durations import Duration
from sportello.values.grains import DAY, MINUTE, MONTH, SECOND, WEEK, YEAR
from sportello.values.grammar import Rules, Term, same
from sportello.values.intervals import (
    Portion,
    after,
    before,
    between,
    between_clocks,
    half_of,
    portion,
    whole_units,
)
from sportello.values.periods import TODAY, cycle, day_of_month, month, part_of
from sportello.values.times import WEEKDAY, Time, join, join_clock

_MORNING = Part(4, 12)
_EVENING = Part(18, 24)
_MIDDAY = Part(11, 14)


def _hour(number: int) -> Clock | None:
    clock = clocks.bare_hour(number)
    return clock and certain(clock)


def _with_minutes(clock: Clock, minutes: int) -> Clock | None:
    return None if clock.is_latent else past(clock, minutes)


def _with_seconds(clock: Clock, seconds: int) -> Clock | None:
    fits = clock.grain is MINUTE and seconds < 60
    return clock._replace(seconds=clock.seconds + seconds, grain=SECOND) if fits else None


def _during(day: Time, part: Part) -> Time | None:
    return join(day, Time(part=part)) if day.fields & {DAY, WEEKDAY} else None


RULES = Rules()
rule = RULES.add

rule("<int>", clocks.bare_hour)
rule("<int> 点|点钟|时 整?", _hour)
RULES.values({"中午|正午": clocks.NOON, "午夜": clocks.MIDNIGHT})
RULES.doubt("一点|一时|两点", before="在 到 是")
RULES.idioms("有|快|慢|早|晚|多|少|好|大|小|这|那|便宜 一点", "早上|上午|中午|下午|晚上 好")
RULES.terms("minutes", {"半": 30, "一刻|1刻": 15, "三刻|3刻": 45})
rule("<int> 分|分钟", lambda minutes: Term("minutes", minutes))
rule("<clock> 过|零? <minutes>", _with_minutes)
rule("<clock> <int>", lambda clock, minutes: _with_minutes(clock, minutes) if minutes > 9 else None)
rule("<clock> 零|过 <int>", _with_minutes)
rule("<clock> 差 <minutes>", lambda clock, minutes: _with_minutes(clock, -minutes))
rule("差 <minutes> <clock>", lambda minutes, clock: _with_minutes(clock, -minutes))
rule("<clock> <int> 秒", _with_seconds)
rule("<clock> 左右|多|整", same)
rule("大约|大概 <clock>", same)

RULES.terms(
    "part",
    {
        "凌晨": Part(0, 6),
        "清晨|一大早": Part(4, 9),
        "早上|早晨|早间|上午": _MORNING,
        "白天|日间": Part(8, 18),
        "午间": _MIDDAY,
        "下午|午后": Part(12, 19),
        "傍晚|黄昏": Part(17, 20),
        "晚上|晚间|夜里|夜晚|夜间": _EVENING,
        "深夜|半夜": Part(22, 28),
    },
)
RULES.terms("hint", {"早": _MORNING, "晚": _EVENING, "中午": _MIDDAY, "午夜": Part(22, 28)})
RULES.values(
    {
        "今早|今晨": part_of(TODAY, _MORNING),
        "明早|明晨": part_of(cycle(DAY, 1), _MORNING),
        "今晚|今夜|今晚上": part_of(TODAY, _EVENING),
        "明晚|明晚上": part_of(cycle(DAY, 1), _EVENING),
        "昨晚|昨夜|昨晚上": part_of(cycle(DAY, -1), _EVENING),
        "前晚": part_of(cycle(DAY, -2), _EVENING),
    }
)
rule("<part>", lambda part: Time(part=part))
rule("<date> 早", lambda day: _during(day, _MORNING))
rule("<date> 晚", lambda day: _during(day, _EVENING))
rule(
    "<hint> <clock>",
    lambda part, clock: None if clock.is_latent else join_clock(Time(part=part), clock),
)


_TO = "到|至|-|--|~|直到"
_END = "之间|期间|间|为止?"


def _clocks(first: Clock, last: Clock) -> Time | None:
    return None if last.is_latent else between_clocks(first, last)


def _months(first: int, last: int) -> Time | None:
    return between(month(first), month(last)) if 1 <= first <= 12 else None


rule(f"从|自? <bound> {_TO} <bound> {_END}", between, cost=2)
rule(f"从|自? <bound> {_TO} <time> {_END}", between, cost=5)
rule(f"从|自? <time> {_TO} <bound> {_END}", between, cost=8)
rule("<bound> 和|与 <bound> 之间|间|期间", between)
rule(f"从|自? <clock> {_TO} <clock> {_END}", _clocks)
rule("<clock> 和|与 <clock> 之间", _clocks)
rule(f"从? <int> {_TO} <month> {_END}", _months)
rule(f"从? <day> {_TO} <day> 号|日", lambda a, b: between(day_of_month(a), day_of_month(b)))

rule(
    "过去|最近|近|前|上|之前 的? <duration> 内|里?",
    lambda duration: whole_units(duration, -1),
    cost=2,
)
rule(
    "未来|接下来|今后|后|下|之后 的? <duration> 内|里?",
    lambda duration: whole_units(duration, 1),
    cost=2,
)
rule("<date> 的? 前|头 <duration>", lambda time, length: intervals.edge_of(1, length, time))
rule("<date> 的? 最后|后 <duration>", lambda time, length: intervals.edge_of(-1, length, time))
rule("<duration> 内|以内|之内", intervals.within)
rule("<int> 日 内|以内|之内", lambda days: intervals.within(Duration(days, DAY)))
rule("从? <time> 开始|起 的? <duration>", intervals.starting)

rule(f"<limit> 或|及|或者? {AFTER}|起|开始", after, cost=4)
rule("从|自 <limit> 起|开始", after, cost=4)
rule("晚于|不早于|大于 <limit>", after, cost=4)
rule("自从 <limit>", intervals.since, cost=4)
rule("从|自|自从? <limit> 以来|至今", intervals.since, cost=4)
rule(f"<limit> 或|及|或者? {BEFORE}|为止", before, cost=4)
rule("直到|截至|截止到|早于|不晚于|小于 <limit> 为止?", before, cost=4)

RULES.terms(
    "portion", {"初|上旬": Portion.EARLY, "中旬": Portion.MIDDLE, "底|末|下旬": Portion.LATE}
)
rule("<date> 月|年? <portion>", lambda time, which: portion(which, time), cost=2)
rule("月 <portion>", lambda which: portion(which, cycle(MONTH)))
rule("年 <portion>", lambda which: portion(which, cycle(YEAR)))
RULES.values(
    {"月中": portion(Portion.MIDDLE, cycle(MONTH)), "年中": portion(Portion.MIDDLE, cycle(YEAR))}
)
RULES.terms("semester", {"上半年": 1, "下半年": 2})
RULES.values(
    {"上半周": portion(Portion.EARLY, cycle(WEEK)), "下半周": portion(Portion.LATE, cycle(WEEK))}
)
rule("<int> 年代", intervals.decade)
rule("<int> 世纪", intervals.century)
rule("<int> 世纪 <int> 年代", lambda century, year: intervals.decade(century * 100 - 100 + year))
rule("<semester>", lambda number: half_of(number, cycle(YEAR)))
rule("<date> 的? <semester>", lambda time, number: half_of(number, time))
