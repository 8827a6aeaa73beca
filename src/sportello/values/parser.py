"""Finds the values in a text by its locale's grammar, and chooses among those that overlap."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from importlib import import_module
from typing import Any

from sportello.core.jsontext import JsonObject
from sportello.values import DIMENSIONS
from sportello.values.chart import Chart
from sportello.values.contacts import FINDERS
from sportello.values.grammar import Grammar
from sportello.values.locales import Locale
from sportello.values.numerals import number_rules
from sportello.values.times import OutOfStepsError, limited_steps

LANGUAGES = {"en": "english", "it": "italian", "zh": "chinese"}

_TOPICS = {
    "number": ("numbers",),
    "ordinal": ("numbers",),
    "amount-of-money": ("numbers", "money"),
    "duration": ("numbers", "durations"),
    "time": ("numbers", "durations", "dates", "clock"),
}

_MAX_VALUES = 300
"""Each costs the dialogue and the store some work too."""

_Candidate = tuple[int, int, int, str, Any]

EXTRACTOR = "DucklingEntityExtractor"


@lru_cache(maxsize=64)
def load_grammar(locale_name: str, dimensions: frozenset[str]) -> Grammar:
    locale = Locale.parse(locale_name)
    topics = dict.fromkeys(
        topic for name, needed in _TOPICS.items() if name in dimensions for topic in needed
    )
    rule_sets = [number_rules(locale.has_decimal_comma)] if topics else []
    if package := LANGUAGES.get(locale.language):
        if "time" in dimensions:
            from sportello.values.common import time_rules

            rule_sets.append(time_rules(locale))
        rule_sets += [import_module(f"{__package__}.{package}.{topic}").RULES for topic in topics]
    return Grammar(rule_sets)


def find_values(
    text: str, *, locale: str, now: datetime, dimensions: Iterable[str] | None = None
) -> list[JsonObject]:
    """Rasa's entities for the values in `text`, from left to right.

    As in Duckling, a longer match hides the shorter ones in it, but only if its dimension was
    asked for, and the same words may be a value in two dimensions. Times are in the zone of
    `now`; a naive `now` is the machine's local time.
    """
    wanted = frozenset(dimensions or DIMENSIONS)
    candidates = list(Chart(load_grammar(locale, wanted), text).found(wanted | {"idiom"}))
    for dimension, find in FINDERS.items():
        if dimension in wanted:
            candidates += [(start, end, 0, dimension, info) for start, end, info in find(text)]
    if not candidates:
        return []
    with limited_steps():
        entities = _choose(text, candidates, now.replace(microsecond=0))
    entities.sort(key=lambda each: (each["start"], DIMENSIONS.index(each["entity"])))
    return entities[-_MAX_VALUES:]


def _choose(text: str, candidates: list[_Candidate], now: datetime) -> list[JsonObject]:
    """Takes the longest first. Only those that get their turn are resolved against `now`."""
    candidates.sort(key=lambda each: (each[0] - each[1], each[0], each[2], each[3]))
    covered = bytearray(len(text))
    taken: dict[tuple[int, int], set[str]] = {}
    entities = []
    for start, end, _, dimension, meaning in candidates:
        twins = taken.get((start, end))
        if dimension in twins if twins else covered.find(1, start, end) >= 0:
            continue
        if dimension != "idiom":
            with suppress(OutOfStepsError):  # The words are still taken: no piece passes for them.
                info = meaning if dimension in FINDERS else meaning.describe(now)
                if info is None:
                    continue
                entities.append(make_entity(text, start, end, dimension, info))
        taken.setdefault((start, end), set()).add(dimension)
        covered[start:end] = b"\1" * (end - start)
    return entities


def make_entity(text: str, start: int, end: int, dimension: str, info: JsonObject) -> JsonObject:
    value = info.get("value")
    if info.get("type") == "interval":
        value = {side: info.get(side, {}).get("value") for side in ("to", "from")}
    return {
        "start": start,
        "end": end,
        "text": text[start:end],
        "value": value,
        "confidence": 1.0,
        "additional_info": info,
        "entity": dimension,
        "extractor": EXTRACTOR,
    }
