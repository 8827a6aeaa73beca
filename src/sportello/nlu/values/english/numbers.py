"""English numbers and ordinals."""

from sportello.nlu.values.grammar import Rules, Term
from sportello.nlu.values.numerals import (
    Number,
    Ordinal,
    add,
    add_half,
    add_ordinal,
    multiply,
    negate,
    spelled,
    tidy,
    with_decimals,
)

_SMALL = (
    "zero|nought|naught|nil one two three four five six seven eight nine ten eleven twelve "
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty|fourty fifty sixty seventy eighty ninety"
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS_ORDINALS = "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"
_SCALES = {
    "hundred": 100,
    "thousand": 10**3,
    "lakh|lakhs|lac": 10**5,
    "million|millions|mln|mil": 10**6,
    "crore|crores": 10**7,
    "billion|billions|bn": 10**9,
    "trillion|trillions": 10**12,
}

RULES = Rules()
rule = RULES.add

RULES.values({word: spelled(n) for n, word in enumerate(_SMALL.split())})
RULES.values({word: spelled(n * 10) for n, word in enumerate(_TENS.split(), 2)})
RULES.values({"a? dozen": Number(12), "half a dozen": Number(6)})
RULES.values({"a? couple|pair of?": Number(2), "a? few": Number(3)})
RULES.doubt("couple|pair|few")
RULES.terms("scale", _SCALES)
RULES.values({word: spelled(_SCALES[word]) for word in ("hundred", "thousand")})
RULES.values({"million": spelled(10**6), "billion": spelled(10**9)})
rule("a <scale>", spelled)
rule("half a <scale>", lambda scale: Number(scale // 2))
rule("<number> -? <scale>", multiply)
rule("<amount> dozen|dozens", lambda count: Number(tidy(count * 12)) if count < 1000 else None)
rule("<number> <number>", add)
rule("<number> - <number>", lambda tens, unit: add(tens, unit) if unit.is_spelled else None)
rule("<number> and|, <number>", lambda big, small: add(big, small) if big.room > 10 else None)
rule("<number> and a? half", add_half)
rule("<int> and a|one quarter", lambda whole: Number(whole + 0.25))
rule("minus|negative <amount>", negate)

RULES.terms("decimals", {word: str(n) for n, word in enumerate(_SMALL.split()[:10])})
rule("<decimals> <decimals>", lambda a, b: Term("decimals", a + b) if len(a) == 1 else None)
rule("oh <decimals>", lambda digits: Term("decimals", f"0{digits}"))
rule("<int> point|dot <decimals>", with_decimals)
rule("<int> point|dot <int>", lambda whole, digits: with_decimals(whole, str(digits)), cost=3)
RULES.idioms("no one", "one another|moment|sec", "which|this|that one")

RULES.values({word: Ordinal(n) for n, word in enumerate(_SMALL_ORDINALS.split(), 1)})
RULES.values({word: Ordinal(n * 10) for n, word in enumerate(_TENS_ORDINALS.split(), 2)})
RULES.values({"one? hundredth": Ordinal(100), "one? thousandth": Ordinal(1000)})
RULES.shape(r"(\d{1,9})(?:st|nd|rd| ?th)", lambda digits: Ordinal(int(digits)))
rule("<number> -|and? <ordinal>", add_ordinal)
