"""Chinese days, weeks, months and years, and the commonest holidays."""

from unicodedata import numeric

from sportello.values import periods
from sportello.values.durations import Duration
from sportello.values.grains import DAY, MONTH, WEEK, YEAR
from sportello.values.grammar import Rules, Term
from sportello.values.holidays import fixed_holiday
from sportello.values.periods import (
    cycle,
    day_of_month,
    in_short_year,
    month_day,
    weekday_in_week,
)
from sportello.values.relative import counted, moved, nth_in
from sportello.values.times import Time, join

AFTER = "后|以后|之后|过后"
BEFORE = "前|以前|之前"
_WEEK = "周|星期|礼拜"


def _early_year(digit: str) -> Time:
    """08年 and 零八年."""
    return periods.year(int(numeric(digit)))


RULES = Rules()
rule = RULES.add

RULES.series(
    "weekday",
    [f"{_WEEK} {day}" for day in ["一|1", "二|2", "三|3", "四|4", "五|5", "六|6", "日|天|7"]],
)
RULES.series("season", [f"{name}天|{name}季" for name in "春夏秋冬"])
rule("<int> 月 份?", lambda number: Term("month", number) if 1 <= number <= 12 else None)
RULES.values(
    {
        "现在|此时|此刻|而家|宜家|当前|目前|马上|立刻|立即": periods.NOW,
        "今天|今日|今儿|本日|当天": periods.TODAY,
        "明天|明日|明儿|听日": cycle(DAY, 1),
        "后天|后日": cycle(DAY, 2),
        "大后天": cycle(DAY, 3),
        "昨天|昨日|寻日|琴日": cycle(DAY, -1),
        "前天|前日": cycle(DAY, -2),
        "大前天": cycle(DAY, -3),
        "今年|本年度": cycle(YEAR),
        "明年|来年": cycle(YEAR, 1),
        "后年": cycle(YEAR, 2),
        "去年|旧年": cycle(YEAR, -1),
        "前年": cycle(YEAR, -2),
        "周末": periods.WEEKEND,
    }
)

# Dates.
rule("<year> 年|年度", periods.year)
RULES.shape("(?:0|零)([1-9一二三四五六七八九])年", _early_year, "0零")
rule("<int> 号|日", day_of_month, not_before="线 楼 房 门 桌 窗")
rule("<month> <day> 号|日", month_day)
rule("<month> <day>", month_day, not_before="点 个 <grain> <currency>")
rule("<int> 年 <date>", lambda year, time: in_short_year(time, year) if year > 5 else None, cost=3)
rule("第 <int> 周", periods.week_of_year, cost=5)
rule("第? <int> 季度", periods.quarter)
rule("<time> 的 <time>", join, cost=3)
rule("<date> , <time>", lambda day, time: None if MONTH in time.fields else join(day, time), cost=3)
# Lunar dates cannot be converted here, and must not pass for solar ones.
RULES.idioms("农历|阴历 <time>")

# Counted from now.
RULES.terms(
    "offset", {"这|本|这一|当|同|今|呢": 0, "下|下一": 1, "下下": 2, "上|上一": -1, "上上": -2}
)
rule("<offset> 个? <grain>", lambda offset, grain: cycle(grain, offset))
rule("<offset> 个? <weekday>", lambda offset, number: weekday_in_week(number, offset))
rule("<offset> 个? 周末", lambda offset: join(cycle(WEEK, offset), periods.WEEKEND))
rule("<offset> 个 <date>", lambda offset, time: counted(time, offset), cost=3)
rule(f"<duration> {AFTER}", periods.from_now)
rule(f"<int> 日 {AFTER}", lambda days: periods.from_now(Duration(days, DAY)))
rule("过|再过 <duration>", periods.from_now)
rule(f"<duration> {BEFORE}", periods.ago)

# Counted from, or inside, another time.
rule(f"<bound> 的? {AFTER} 的? <duration>", moved, cost=3)
rule(f"<bound> 的? {BEFORE} 的? <duration>", lambda time, length: moved(time, length, -1), cost=3)
RULES.terms("unit", {"周末": periods.WEEKEND})
RULES.terms("position", {"最后|最后一": -1, "倒数第二": -2})
rule("<date> 的? <position> 个? <unit>", lambda time, position, unit: nth_in(position, unit, time))


RULES.values(
    {
        "元旦 节?": fixed_holiday(1, 1, "元旦"),
        "情人节": fixed_holiday(2, 14, "情人节"),
        "三八? 妇女节": fixed_holiday(3, 8, "妇女节"),
        "五一? 劳动节": fixed_holiday(5, 1, "劳动节"),
        "六一? 儿童节": fixed_holiday(6, 1, "儿童节"),
        "教师节": fixed_holiday(9, 10, "教师节"),
        "国庆 节?": fixed_holiday(10, 1, "国庆节"),
        "平安夜": fixed_holiday(12, 24, "平安夜"),
        "圣诞 节?": fixed_holiday(12, 25, "圣诞节"),
    }
)
