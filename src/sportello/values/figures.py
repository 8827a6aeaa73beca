"""Numbers in figures: which marks group the thousands, and which one starts the decimals."""

import re
from decimal import Decimal


def figures_pattern(has_decimal_comma: bool, digits: str = r"\d+") -> str:
    """Its two groups are the whole part and the decimals."""
    point, group = (",", r"\.") if has_decimal_comma else (r"\.", ",")
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{group}|['\u00a0\u202f]| (?=000))\d{{3}}){{1,7}}"
    lakhs = r"[1-9]\d?(?:,\d\d){1,4},\d{3}"
    whole = f"{grouped}|{digits}" if has_decimal_comma else f"{grouped}|{lakhs}|{digits}"
    # The other convention's mark is a decimal one too, where it cannot be grouping thousands.
    decimals = rf"(?:{point}|{group}(?=\d\d?(?![\d,])|\d{{5}}))({digits})"
    return rf"({whole})(?:{decimals})?"


def figures_value(whole: str, decimals: str | None) -> Decimal:
    digits = re.sub(r"\D", "", whole) or "0"
    return Decimal(f"{digits}.{decimals}" if decimals else digits)


def read_figures(text: str, has_decimal_comma: bool) -> Decimal | None:
    """A text that is one number, in either convention: the locale settles only "1,000"."""
    for convention in (has_decimal_comma, not has_decimal_comma):
        if found := re.fullmatch(f"-?{figures_pattern(convention)}", text):
            value = figures_value(*found.groups())
            return value.copy_negate() if text[0] == "-" else value
    return None
