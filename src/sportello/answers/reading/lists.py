"""The marks of lists, as Markdown writes them."""

import re

from sportello.languages import table

_MARKDOWN_NUMBER = re.compile(r"\d{1,9}[.)] ")
_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40,
    "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip
_HAN: str = table("zh", "tables")["numerals"]


def item(text: str) -> str:
    """Markdown counts only in digits, so "a)" and "2.1" follow a bullet."""
    return text if _MARKDOWN_NUMBER.match(text) else f"- {text}"


def indent(level: int) -> str:
    return "    " * level


def numeral(number: int, style: str) -> str:
    """`style` is how the first item is numbered: `1`, `01`, `a`, `A`, `i`, `I` or `han`."""
    if not 0 < number < 4000:
        return str(number)
    if style in ("a", "A"):
        return chr(ord(style) + (number - 1) % 26) * ((number - 1) // 26 + 1)
    if style in ("i", "I"):
        letters = ""
        for letter, value in _ROMAN.items():
            times, number = divmod(number, value)
            letters += letter * times
        return letters.upper() if style == "I" else letters
    if style == "han" and number < 100:
        tens, units = divmod(number, 10)
        return _HAN[tens] * (tens > 1) + _HAN[10] * (tens > 0) + _HAN[units] * (units > 0)
    return f"{number:02}" if style == "01" else str(number)
