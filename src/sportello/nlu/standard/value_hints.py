"""Tells the CRF where the value parser sees a date, an amount or a number.

An encoder knows that "Friday" is like "Monday". Without one, the grammars supply that.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

from sportello.nlu.bio import covered
from sportello.nlu.joint import EntitySpan
from sportello.nlu.standard.crf import Features
from sportello.nlu.standard.reading import Reading

_ANY_DAY = datetime(2024, 1, 1, tzinfo=UTC)
"""Only the positions are used, and they must not change with the day of training."""

_MAX_CHARACTERS = 1000


def add_value_hints(rows: Sequence[Features], reading: Reading, language: str) -> None:
    from sportello.values.parser import find_values  # Models with an encoder never need it.

    tokens = reading.tokens[:_MAX_CHARACTERS]
    for value in find_values(reading.text[:_MAX_CHARACTERS], locale=language, now=_ANY_DAY):
        kind = value["entity"]
        inside = covered(tokens, EntitySpan(value["start"], value["end"], kind))
        for i in inside:
            rows[i][f"value={kind}"] = 1.0
            rows[i][f"value {'starts' if i == inside[0] else 'goes on'}={kind}"] = 1.0
        if inside and inside[0] > 0:
            rows[inside[0] - 1][f"value follows={kind}"] = 1.0
        if inside and inside[-1] + 1 < len(rows):
            rows[inside[-1] + 1][f"value precedes={kind}"] = 1.0
