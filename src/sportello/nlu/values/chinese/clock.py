"""Chinese times of day."""

from sportello.nlu.values import clocks
from sportello.nlu.values.clocks import Clock, Part, certain, past
from sportello.nlu.values.grains import DAY, MINUTE, SECOND
from sportello.nlu.values.grammar import Rules, Term, same
from sportello.nlu.values.periods import TODAY, cycle, part_of
from sportello.nlu.values.times import WEEKDAY, Time, join, join_clock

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
