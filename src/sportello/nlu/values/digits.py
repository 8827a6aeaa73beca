"""Numbers written in digits, which differ only by locale."""

import re

from sportello.nlu.values.grammar import Rules, Term
from sportello.nlu.values.numerals import Number, negate, tidy

# Longer runs of digits are identifiers, and would not survive JSON as numbers anyway.
_DIGITS = r"\d{1,24}"
_START = r"(?<!\d\.)"
_END = r"(?!\.?\d)"
MINUS = r"(?<![0-9a-z])(?<![0-9] )-"
"""A dash that joins nothing to what comes before it."""
_SUFFIXES = {"k": 10**3, "m": 10**6, "g": 10**9}


def number_rules(has_decimal_comma: bool) -> Rules:
    rules = Rules()
    point, group = (",", r"\.") if has_decimal_comma else (r"\.", ",")
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{group}|['\u00a0\u202f]| (?=000))\d{{3}}){{1,7}}"
    lakhs = r"[1-9]\d?(?:,\d\d){1,4},\d{3}"
    whole = f"{grouped}|{_DIGITS}" if has_decimal_comma else f"{grouped}|{lakhs}|{_DIGITS}"
    # The other convention's mark is a decimal one too, where it cannot be grouping thousands.
    decimals = rf"(?:{point}|{group}(?=\d\d?(?![\d,])|\d{{5}}))({_DIGITS})"
    number = rf"({whole})(?:{decimals})?{_END}"
    rules.shape(rf"{_START}{number}", _number)
    rules.shape(rf"{_START}{number}(k|[mg](?![a-z]))", _number)
    rules.shape(rf"(?<![\w.])()\.({_DIGITS}){_END}", _number, ".")
    rules.shape(rf"{MINUS}(?=\.?\d)(?!\d+/)", lambda: Term("minus", None), "-")
    rules.add("<minus> <amount>", lambda _, amount: negate(amount), cost=0)
    rules.shape(r"(?<![\d/])(\d{1,6})/([1-9]\d{0,5})(?![\d/])", _fraction)
    rules.values({"½": Number(0.5), "¼": Number(0.25), "¾": Number(0.75)})
    return rules


def _number(whole: str, decimals: str | None, suffix: str | None = None) -> Number:
    digits = re.sub(r"\D", "", whole) or "0"
    value = float(f"{digits}.{decimals}") if decimals else int(digits)
    return Number(tidy(value * _SUFFIXES[suffix]) if suffix else value)


def _fraction(numerator: str, denominator: str) -> Number:
    return Number(int(numerator) / int(denominator))
