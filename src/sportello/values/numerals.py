"""Numbers and ordinals: in digits, which differ only by locale, and the arithmetic of words."""

from datetime import datetime
from typing import NamedTuple

from sportello.core.jsontext import JsonObject
from sportello.values.figures import figures_pattern, figures_value
from sportello.values.grammar import Readings, Rules, Term

# Longer runs of digits are identifiers, and would not survive JSON as numbers anyway.
_DIGITS = r"\d{1,24}"
_START = r"(?<!\d\.)"
_END = r"(?!\.?\d)"
MINUS = r"(?<![0-9a-z])(?<![0-9] )-"
"""A dash that joins nothing to what comes before it."""
_SUFFIXES = {"k": 10**3, "m": 10**6, "g": 10**9}


def tidy(number: float) -> float:
    """A whole number as an `int`, any other without the noise of binary arithmetic."""
    if not isinstance(number, int):
        number = float(f"{number:.15g}")
    return int(number) if number == int(number) else number


class Number(NamedTuple):
    value: float
    room: int = 0
    """A smaller number may be added: 10 after "twenty", 100 after "two hundred"."""
    is_spelled: bool = False

    def readings(self) -> Readings:
        yield "number", self
        if self.value < 0:
            return
        yield "amount", self.value
        if isinstance(self.value, int):
            yield "int", self.value
            if 1 <= self.value <= 31:
                yield "day", self.value
            elif 1000 <= self.value <= 2199:
                yield "year", self.value

    def describe(self, now: datetime) -> JsonObject:
        return {"type": "value", "value": tidy(self.value)}


class Ordinal(NamedTuple):
    value: int

    def readings(self) -> Readings:
        yield "ordinal", self
        if 1 <= self.value <= 999:
            yield "nth", self.value
            yield "position", self.value
        if 1 <= self.value <= 31:
            yield "day", self.value

    def describe(self, now: datetime) -> JsonObject:
        return {"type": "value", "value": self.value}


def spelled(value: int) -> Number:
    """A number that was written as a word."""
    room = 10 ** (len(str(value)) - len(str(value).rstrip("0")))
    return Number(value, room if value >= 20 and room > 1 else 0, is_spelled=True)


def multiply(number: Number, scale: int) -> Number | None:
    if not 0 < number.value < max(scale, 1000 if scale > 100 else 0):
        return None
    return Number(tidy(number.value * scale), scale, number.is_spelled)


def add(larger: Number, smaller: Number) -> Number | None:
    """As in "Twenty one" and "2 million 300 thousand", but not "twenty 1"."""
    if not 1 <= smaller.value < larger.room or (larger.room == 10 and not smaller.is_spelled):
        return None
    return Number(larger.value + smaller.value, smaller.room, is_spelled=True)


def add_ordinal(larger: Number, smaller: Ordinal) -> Ordinal | None:
    fits = 0 < smaller.value < larger.room
    return Ordinal(int(larger.value) + smaller.value) if fits else None


def add_part(number: Number, part: float) -> Number | None:
    """As in "Two and a half", and "a million and a quarter"."""
    if not isinstance(number.value, int) or number.value < 0:
        return None
    return Number(tidy(number.value + part * (number.room if number.room >= 1000 else 1)))


def add_half(number: Number) -> Number | None:
    return add_part(number, 0.5)


def part_of_scale(part: float, scale: int) -> Number | None:
    """As in "A quarter of a million"."""
    return Number(tidy(part * scale)) if 0 < part < 1 else None


def negate(amount: float) -> Number:
    return Number(-amount)


def with_decimals(whole: int, digits: str) -> Number:
    return Number(float(f"{whole}.{digits}"))


def number_rules(has_decimal_comma: bool) -> Rules:
    rules = Rules()
    number = figures_pattern(has_decimal_comma, _DIGITS) + _END
    rules.shape(rf"{_START}{number}", _number)
    rules.shape(rf"{_START}{number}(k|[mg](?![a-z]))", _number)
    rules.shape(rf"(?<![\w.])()\.({_DIGITS}){_END}", _number, ".")
    rules.shape(rf"{MINUS}(?=\.?\d)(?!\d+/)", lambda: Term("minus", None), "-")
    rules.add("<minus> <amount>", lambda _, amount: negate(amount), cost=0)
    rules.shape(r"(?<![\d/])(\d{1,6})/([1-9]\d{0,5})(?![\d/])", _fraction)
    rules.values({"½": Number(0.5), "¼": Number(0.25), "¾": Number(0.75)})
    return rules


def _number(whole: str, decimals: str | None, suffix: str | None = None) -> Number:
    exact = figures_value(whole, decimals)
    value = float(exact) if decimals else int(exact)
    return Number(tidy(value * _SUFFIXES[suffix]) if suffix else value)


def _fraction(numerator: str, denominator: str) -> Number:
    return Number(int(numerator) / int(denominator))
