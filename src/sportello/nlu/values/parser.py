"""Finds the values in a text and chooses among those that overlap."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

from sportello.core.jsontext import JsonObject
from sportello.nlu.rasa_names import DIMENSIONS
from sportello.nlu.values.chart import Chart
from sportello.nlu.values.contacts import FINDERS
from sportello.nlu.values.entities import make_entity
from sportello.nlu.values.languages import load_grammar
from sportello.nlu.values.times import OutOfStepsError, limited_steps

_MAX_VALUES = 300
"""Each costs the dialogue and the store some work too."""

_Candidate = tuple[int, int, int, str, Any]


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
