"""A spreadsheet's value as its cell shows it: 0.2 as "20%", and 12.5 as "€ 12.50"."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.numbers import get_decimal_symbol, get_group_symbol

_LITERAL = (
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
)
_TOKEN = re.compile(
    rf"{_LITERAL}|(?P<digits>[#0?][#0?,]*(?:\.[#0?]*)?,*|General)|(?P<other>.)", re.I
)


def shown(value: object, pattern: str, language: str) -> str:
    """Numbers have the language's separators. Dates are 2031-06-05, which nobody misreads."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.15g}"), pattern, language)
    fields = re.sub(_LITERAL, "", pattern).lower()
    if isinstance(value, timedelta):
        hours, minutes = divmod(round(value.total_seconds() / 60), 60)
        return f"{hours}:{minutes:02}"
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, datetime):
        clock = shown(value.time(), "", language) if "h" in fields else ""
        has_day = re.search("[dy]|mmm", fields) or not clock
        return f"{_day(value.date(), fields, language) if has_day else ''} {clock}".strip()
    return _day(value, fields, language) if isinstance(value, date) else str(value)


def _day(day: date, fields: str, language: str) -> str:
    """A cell may show only the weekday, the month or the year of its date."""
    locale = _locale(language) or "en"
    weekday = format_date(day, "cccc", locale) if re.search("ddd|aaa", fields) else ""
    month = format_date(day, "LLLL", locale) if "mmm" in fields else ""
    year = str(day.year) if "y" in fields else ""
    if re.search("(?<!d)dd?(?!d)", fields) or not (weekday or month or year):
        return f"{weekday} {day}".strip()
    if year and not month and "m" in fields.partition("h")[0]:
        year += f"-{day.month:02}"
    return " ".join(filter(None, [weekday, month, year]))


def _number(number: Decimal, pattern: str, language: str) -> str:
    """A pattern has up to three sections: for positive numbers, negative ones and zero."""
    sections = re.findall(r'(?:^|;)((?:"[^"]*"|\\.|[^;])*)', pattern)
    if re.search(r"\[[<>=]|E[+-]0|@", sections[0]):
        sections = ["General"]
    chosen = 1 if number < 0 else 2 if number == 0 else 0
    sign = "-" if number < 0 and len(sections) == 1 else ""
    section = sections[chosen if chosen < len(sections) else 0]
    if re.search(r"[?#]/[?\d]", section):
        whole, rest = divmod(Fraction(abs(number)).limit_denominator(100), 1)
        return sign + (f"{whole or ''} {rest or ''}".strip() or "0")
    tokens = list(_TOKEN.finditer(section))
    number = abs(number) * (100 if any(token["other"] == "%" for token in tokens) else 1)
    places = [token["digits"] for token in tokens if token["digits"]]
    texts = _spread(number, places) if len(places) > 1 else [_digits(number, p) for p in places]
    symbols = _symbols(language)
    return sign + "".join(
        texts.pop(0).translate(symbols) if token["digits"] else _literal(token) for token in tokens
    )


def _literal(token: re.Match[str]) -> str:
    return token["quoted"] or token["escaped"] or token["currency"] or token["other"] or ""


def _digits(number: Decimal, place: str) -> str:
    if place.lower() == "general":
        return f"{number.normalize():f}"
    bare = place.rstrip(",")
    number /= 1000 ** (len(place) - len(bare))
    whole, _, fraction = bare.partition(".")
    number = number.scaleb(len(fraction)).to_integral_value(ROUND_HALF_UP).scaleb(-len(fraction))
    before, _, after = f"{number:{',' * (',' in whole)}.{len(fraction)}f}".partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    if not number and "0" not in bare:
        return ""
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _spread(number: Decimal, places: list[str]) -> list[str]:
    """Over a pattern such as a phone number's, `000-0000`."""
    digits, texts = f"{number:.0f}".zfill("".join(places).count("0")), []
    for place in reversed(places[1:]):
        texts.append(digits[-len(place) :])
        digits = digits[: -len(place)]
    return [digits, *reversed(texts)]


def _locale(language: str) -> Locale | None:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return None


def _symbols(language: str) -> dict[int, str]:
    if not (locale := _locale(language)):
        return {}
    return {ord("."): get_decimal_symbol(locale), ord(","): get_group_symbol(locale)}
