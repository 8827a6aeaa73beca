"""Chinese durations."""

from sportello.values.durations import Duration, and_a_half, lasting, total
from sportello.values.grains import DAY, HOUR, MINUTE, MONTH, QUARTER, SECOND, WEEK, YEAR, Grain
from sportello.values.grammar import Rules


def _counted(amount: float, grain: Grain) -> Duration | None:
    """三月 is March and 2027年 a year, while 三个月 and 三年 are durations."""
    is_date = grain is MONTH or (grain is YEAR and amount >= 1000)
    return None if is_date else lasting(amount, grain)


RULES = Rules()
rule = RULES.add

RULES.terms(
    "grain",
    {
        "秒|秒钟": SECOND,
        "分钟": MINUTE,
        "小时|钟头": HOUR,
        "天": DAY,
        "周|星期|礼拜": WEEK,
        "月": MONTH,
        "季度": QUARTER,
        "年": YEAR,
    },
)
rule("<amount> 多? <grain>", _counted)
rule("<amount> 个 多? <grain>", lasting)
rule("<int> 个工作日|晚", lambda days: Duration(days, DAY))
rule("<int> 个? 半 <grain>", lambda count, grain: lasting(count + 0.5, grain))
rule("半 个? <grain>", lambda grain: lasting(0.5, grain))
rule("几 个? <grain>", lambda grain: Duration(3, grain) if grain is not MONTH else None)
rule("<int> 刻钟", lambda quarters: Duration(quarters * 15, MINUTE))
rule("<duration> 半", and_a_half)
rule("<duration> 零|又? <duration>", total)
rule("<duration> <int> 时", lambda days, hours: total(days, Duration(hours, HOUR)))
rule("<duration> <int> 分", lambda hours, minutes: total(hours, Duration(minutes, MINUTE)))
rule("<int> 分 <duration>", lambda minutes, seconds: total(Duration(minutes, MINUTE), seconds))
