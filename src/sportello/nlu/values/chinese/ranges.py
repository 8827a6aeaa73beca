"""Chinese stretches of time."""

from sportello.nlu.values import intervals
from sportello.nlu.values.chinese.dates import AFTER, BEFORE
from sportello.nlu.values.clocks import Clock
from sportello.nlu.values.durations import Duration
from sportello.nlu.values.grains import DAY, MONTH, WEEK, YEAR
from sportello.nlu.values.grammar import Rules
from sportello.nlu.values.intervals import (
    Portion,
    after,
    before,
    between,
    between_clocks,
    half_of,
    portion,
    whole_units,
)
from sportello.nlu.values.periods import cycle, day_of_month, month
from sportello.nlu.values.times import Time

_TO = "到|至|-|--|~|直到"
_END = "之间|期间|间|为止?"


def _clocks(first: Clock, last: Clock) -> Time | None:
    return None if last.is_latent else between_clocks(first, last)


def _months(first: int, last: int) -> Time | None:
    return between(month(first), month(last)) if 1 <= first <= 12 else None


RULES = Rules()
rule = RULES.add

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
