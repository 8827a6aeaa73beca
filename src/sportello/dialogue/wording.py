"""Finding words in a message and putting values into words, in any script."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

from sportello.core.domain import Domain
from sportello.core.slots import Slot
from sportello.languages import pattern

HAN = r"\u3040-\u9fff"
LETTER = rf"[^\W{HAN}]"
CLAUSE_END = re.compile(r"[,.;!](?!\d)|[，。；！]| - ")


@lru_cache(maxsize=1024)
def expression(template: str) -> re.Pattern[str]:
    """A regular expression in which `<name>` stands for that entry of `dialogue.toml`."""
    return re.compile(expanded(template), re.IGNORECASE)


def expanded(template: str) -> str:
    return re.sub(
        r"(?<!\?P)<([a-z_]+)>", lambda each: f"(?:{pattern('dialogue', each[1])})", template
    )


def whole_words(alternatives: str) -> re.Pattern[str]:
    """A change of script is a word's edge too."""
    start, end = rf"(?:(?<!{LETTER})|(?=[{HAN}]))", rf"(?:(?<=['{HAN}])|(?!{LETTER}))"
    return expression(f"{start}(?:{alternatives}){end}")


def find_words(words: str, text: str) -> re.Match[str] | None:
    """Where `words` stand in `text` as whole words, in any case."""
    if not words.strip():
        return None
    before = f"(?<!{LETTER})" if re.match(LETTER, words[0]) else ""
    after = f"(?!{LETTER})" if re.match(LETTER, words[-1]) else ""
    return re.search(before + re.escape(words) + after, text, re.IGNORECASE)


def mentioned(options: Iterable[str], text: str) -> list[str]:
    """The options that `text` holds, in its order, leaving out any that lies inside another."""
    spans = {each: match.span() for each in options if (match := find_words(each, text))}
    whole = [
        each
        for each, (start, end) in spans.items()
        if not any(a <= start and end <= b and b - a > end - start for a, b in spans.values())
    ]
    return sorted(whole, key=spans.__getitem__)


def by_words(choices: Iterable[str], labels: Mapping[str, str]) -> dict[str, str]:
    """Each choice under its own name, and under what the person's language calls it."""
    return {word: each for each in choices for word in (each, labels.get(each, each))}


def readable(name: str) -> str:
    return name.removesuffix("_form").replace("_", " ").replace("-", " ")


def slot_title(domain: Domain, name: str) -> str:
    return (name in domain.slots and domain.slots[name].title) or readable(name)


def spoken(value: Any, slot: Slot | None, language: str) -> str:
    """A date, a time or an amount as the language writes it."""
    if slot and isinstance(value, str) and value in slot.labels:
        return slot.labels[value]
    if slot is None or slot.type not in {"date", "time", "money"}:
        return shown(value)
    from babel import UnknownLocaleError, dates, numbers

    locale = language.replace("-", "_")
    try:
        if slot.type == "date":
            return dates.format_date(date.fromisoformat(value), "full", locale)
        if slot.type == "time":
            clock = dates.format_time(time.fromisoformat(value), "short", locale=locale)
            return clock.replace("\u202f", " ")
        if slot.currency:
            return numbers.format_currency(value, slot.currency, locale=locale)
    except (TypeError, ValueError, ArithmeticError, UnknownLocaleError):
        pass  # An action may have put anything into the slot.
    return shown(value)


def shown(value: Any) -> str:
    """A slot's value as a person would write it."""
    match value:
        case bool():
            return "✓" if value else "✗"
        case float() if value.is_integer():
            return str(int(value))
        case list():
            return ", ".join(map(shown, value))
        case {"from": start, "to": end}:
            return f"{shown(start or '…')} – {_last_included(end) if end else '…'}"
        case str() if "T" in value and (moment := as_moment(value)):
            return moment.strftime("%Y-%m-%d %H:%M").removesuffix(" 00:00")
    return str(value)


def _last_included(end: Any) -> str:
    """An interval that ends at a midnight is over with the day before."""
    moment = as_moment(end)
    if moment is None or moment.time() != time.min:
        return shown(end)
    return (moment - timedelta(days=1)).date().isoformat()


def as_moment(value: Any) -> datetime | None:
    try:
        moment = datetime.fromisoformat(value)
        return moment if moment.tzinfo else moment.astimezone()
    except (TypeError, ValueError, OverflowError, OSError):
        return None
