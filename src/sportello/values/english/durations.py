"""English durations."""

from sportello.values.durations import Duration, and_a_half, lasting, total
from sportello.values.grains import DAY, HOUR, MINUTE, MONTH, QUARTER, SECOND, WEEK, YEAR
from sportello.values.grammar import Rules, same

_RANKED = "time card account chance opinion attempt"  # After "a second".
_LETTERS = {"m": MINUTE, "d": DAY, "w": WEEK, "y": YEAR}

RULES = Rules()
rule = RULES.add

RULES.terms(
    "grain",
    {
        "second|seconds|sec|secs": SECOND,
        "minute|minutes|min|mins": MINUTE,
        "hour|hours|hr|hrs": HOUR,
        "day|days": DAY,
        "week|weeks|wk|wks": WEEK,
        "month|months|mth|mths": MONTH,
        "quarter|quarters|qtr|qtrs": QUARTER,
        "year|years|yr|yrs": YEAR,
    },
)

RULES.terms("multiple", {"fortnight|fortnights": (14, DAY), "decade|decades": (10, YEAR)})

rule("<amount> -|more|additional|extra|full|whole|business|working|calendar? <grain>", lasting)
rule("<amount> h", lambda hours: lasting(hours, HOUR) if hours < 1000 else None)
rule("<amount> night|nights", lambda nights: lasting(nights, DAY))
RULES.shape(r"(\d\d?)([mdwy])", lambda count, unit: Duration(int(count), _LETTERS[unit]))
RULES.shape(r"(\d\d?)h ?([0-5]?\d)m", lambda h, m: Duration(int(h) * 60 + int(m), MINUTE))
rule("a|an|another full|whole? <grain>", lambda grain: Duration(1, grain), not_before=_RANKED)
rule("several|some <grain>", lambda grain: Duration(3, grain))
rule("a? <multiple>", lambda unit: Duration(*unit))
rule("<amount> <multiple>", lambda amount, unit: lasting(amount * unit[0], unit[1]))
rule("a? half -|a|an|of_a|of_an? <grain>", lambda grain: lasting(0.5, grain))
rule("<amount> a|an|of_a|of_an <grain>", lambda part, g: lasting(part, g) if part < 1 else None)
RULES.values(
    {
        "a|one|1? -? quarter -|of? an? hour": Duration(15, MINUTE),
        "three|3 -? quarter|quarters of? an hour": Duration(45, MINUTE),
    }
)
rule("a|an <grain> and a? half", lambda grain: lasting(1.5, grain))
rule("<duration> and a|an? half", and_a_half)
rule("<duration> and|,|,_and? <duration>", total)
rule("about|around|approximately|roughly|exactly <duration>", same)
rule("all|the_whole <grain>", lambda grain: Duration(1, grain) if grain >= DAY else None)
rule("a|an <grain> and a quarter", lambda grain: lasting(1.25, grain))
rule("<duration> and a quarter", lambda length: lasting(length.units + 0.25, length.grain))
RULES.doubt("a_quarter|decade|decades")
RULES.idioms("a good|nice|great day", "twice|once|times|per a|an <grain>")
