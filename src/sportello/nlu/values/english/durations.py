"""English durations."""

from sportello.nlu.values.durations import Duration, and_a_half, lasting, total
from sportello.nlu.values.grains import DAY, HOUR, MINUTE, MONTH, QUARTER, SECOND, WEEK, YEAR
from sportello.nlu.values.grammar import Rules, same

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
rule("<amount> h", lambda hours: lasting(hours, HOUR))
rule("<amount> night|nights", lambda nights: lasting(nights, DAY))
RULES.shape(
    r"(\d\d?)([dw])", lambda count, unit: Duration(int(count), DAY if unit == "d" else WEEK)
)
RULES.shape(r"(\d\d?)h ?([0-5]?\d)m", lambda h, m: Duration(int(h) * 60 + int(m), MINUTE))
rule("a|an|another full|whole? <grain>", lambda grain: Duration(1, grain))
rule("several <grain>", lambda grain: Duration(3, grain))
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
rule("<duration> and a? half", and_a_half)
rule("<duration> and|,|,_and? <duration>", total)
rule("about|around|approximately|roughly|exactly <duration>", same)
RULES.doubt("a_quarter|decade|decades")
RULES.idioms("a good|nice|great day", "twice|once|times|per a|an <grain>")
