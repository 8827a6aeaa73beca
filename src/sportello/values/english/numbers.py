"""English numbers and ordinals."""

from sportello.values.grammar import Rules, Term
from sportello.values.numerals import (
    Number,
    Ordinal,
    add,
    add_half,
    add_ordinal,
    add_part,
    multiply,
    negate,
    part_of_scale,
    spelled,
    tidy,
    with_decimals,
)

_SMALL = (
    "zero|nought|naught|nil one two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = {
    "twenty": 20, "thirty": 30, "forty": 40, "fourty": 40, "fifty": 50,
    "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}  # fmt: skip
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth|nineth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS_ORDINALS = "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"
_UNITS = "|".join(_SMALL.split()[1:10] + _SMALL_ORDINALS.split()[:9])
_SCALES = {
    "hundred": 100,
    "thousand": 10**3,
    "lakh|lakhs|lac": 10**5,
    "million|millions|mln|mil": 10**6,
    "crore|crores": 10**7,
    "billion|billions|bn": 10**9,
    "trillion|trillions": 10**12,
}


def _add_fraction(whole: int, part: float) -> Number | None:
    return Number(whole + part) if part in (0.25, 0.5, 0.75) else None


def _unsaid_hundred(hundreds: Number, rest: Number) -> Number | None:
    """As in "One twenty-two"."""
    fits = hundreds.is_spelled and rest.is_spelled and 0 < hundreds.value < 10 <= rest.value < 100
    return Number(hundreds.value * 100 + rest.value) if fits else None


RULES = Rules()
rule = RULES.add

RULES.values({word: spelled(n) for n, word in enumerate(_SMALL.split())})
RULES.terms("tens", {word: spelled(value) for word, value in _TENS.items()})
# The first half of "twenty-one" is never a number of its own.
RULES.shape(
    rf"({'|'.join(_TENS)})(?!-(?:{_UNITS})\b)",
    lambda word: spelled(_TENS[word]),
    "tfsen",
)
RULES.values({"a? dozen": Number(12), "half a dozen": Number(6)})
RULES.values({"a? couple|pair of?": Number(2), "a? few": Number(3)})
RULES.doubt("couple|pair|few")
RULES.terms("scale", _SCALES)
RULES.values({word: spelled(_SCALES[word]) for word in ("hundred", "thousand")})
RULES.values({"million": spelled(10**6), "billion": spelled(10**9)})
rule("a <scale>", spelled)
# These are numbers only beside another: "a quarter" is more often three months.
RULES.terms("share", {"half|a_half|one_half|one-half": 1 / 2})
RULES.terms("share", {"quarter|a_quarter|one_quarter|one-quarter": 1 / 4, "a|one -? third": 1 / 3})
RULES.terms("share", {"three|3 -? quarter|quarters": 3 / 4, "a|one -? fifth": 1 / 5})
RULES.terms("share", {"a|one -? tenth": 1 / 10, "two -? thirds": 2 / 3})
rule("<share> -|a|of_a|of_one|-_a_-? <scale>", part_of_scale)
rule("<amount> a|of_a|of_one <scale>", part_of_scale)
rule("<number> -? <scale>", multiply)
rule("<amount> dozen|dozens", lambda count: Number(tidy(count * 12)) if count < 1000 else None)
rule("<number> <number>", add)
rule("<tens> - <number>", add)
rule("<number> and|, <number>", lambda big, small: add(big, small) if big.room > 10 else None)
rule("<number> and an half", add_half)
rule("<number> and <share>", add_part)
rule("<int> and? <amount>", _add_fraction)
rule("<number> <number>", _unsaid_hundred, cost=3)
rule("minus|negative <amount>", negate)

RULES.series("digit", ["zero|oh|nought", *_SMALL.split()[1:10]], first=0)
rule("<int> point|dot <digit>", lambda whole, digit: Term("decimal", f"{whole}.{digit}"))
rule("<decimal> <digit>", lambda digits, digit: Term("decimal", f"{digits}{digit}"))
rule("<decimal>", lambda digits: Number(float(digits)))
rule("<int> point|dot <int>", lambda whole, digits: with_decimals(whole, str(digits)), cost=3)
RULES.terms("parts", {"thirds": 3, "fourths": 4, "fifths": 5, "eighths": 8, "tenths": 10})
rule("<int> -? <parts>", lambda count, parts: Number(count / parts))
RULES.idioms("no one", "one another|moment|sec", "which|this|that one")

RULES.values({word: Ordinal(n) for n, word in enumerate(_SMALL_ORDINALS.split(), 1)})
RULES.values({word: Ordinal(n * 10) for n, word in enumerate(_TENS_ORDINALS.split(), 2)})
RULES.values({"one? hundredth": Ordinal(100), "one? thousandth": Ordinal(1000)})
rule("<int> hundredth", lambda count: Ordinal(count * 100))
RULES.shape(r"(\d{1,9})(?:st|nd|rd| ?th)", lambda digits: Ordinal(int(digits)))
rule("<number> and? <ordinal>", add_ordinal)
rule("<tens> - <ordinal>", add_ordinal)
