"""Lengths of time."""

from datetime import datetime
from typing import NamedTuple

from sportello.core.jsontext import JsonObject
from sportello.values.grains import FINER, MONTHS_IN, SECOND, Grain
from sportello.values.grammar import Readings
from sportello.values.numerals import tidy


class Duration(NamedTuple):
    units: int
    grain: Grain

    def readings(self) -> Readings:
        return (("duration", self),)

    def describe(self, now: datetime) -> JsonObject:
        unit = self.grain.name.lower()
        return {
            unit.title(): self.units,
            "normalized": {"unit": "second", "value": self.units * self.grain},
            "type": "value",
            "unit": unit,
            "value": self.units,
        }


def lasting(amount: float, grain: Grain) -> Duration:
    """A fraction moves to a finer unit: 2.5 hours are 150 minutes."""
    amount = tidy(amount)
    if isinstance(amount, int) or grain is SECOND:
        return Duration(round(amount), grain)
    return lasting(amount * _ratio(grain, FINER[grain]), FINER[grain])


def and_a_half(duration: Duration) -> Duration:
    return lasting(duration.units + 0.5, duration.grain)


def total(longer: Duration, shorter: Duration) -> Duration | None:
    if longer.grain <= shorter.grain or shorter.units * shorter.grain >= longer.grain * 2:
        return None
    units = longer.units * _ratio(longer.grain, shorter.grain)
    return Duration(units + shorter.units, shorter.grain)


def _ratio(coarse: Grain, fine: Grain) -> int:
    return MONTHS_IN[coarse] // MONTHS_IN[fine] if fine in MONTHS_IN else coarse // fine
