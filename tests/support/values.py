"""A short notation for the values found in a text."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sportello.values.parser import find_values

WEDNESDAY = datetime(2027, 2, 10, 9, 15, tzinfo=ZoneInfo("Europe/Rome"))


def read(text, locale, now=WEDNESDAY, dimensions=None):
    """Such as "2027-02-11 17:00 hour; number 4". Midnight and zero seconds are left out."""
    entities = find_values(text, locale=locale, now=now, dimensions=dimensions)
    return "; ".join(_entity(each["entity"], each["additional_info"]) for each in entities)


def table(rows):
    """Pairs of a text and its values, from lines of the form `text => values`."""
    return [tuple(map(str.strip, row.split("=>"))) for row in rows.strip().splitlines()]


def _entity(dimension, info):
    sides = [info.get("from"), info.get("to")] if info["type"] == "interval" else [info]
    if dimension == "time":
        grain = next(filter(None, sides))["grain"]
        return "..".join(_moment(side["value"]) if side else "" for side in sides) + f" {grain}"
    unit = next(filter(None, sides)).get("unit", "")
    values = "..".join(str(side["value"]) if side else "" for side in sides)
    return f"{dimension.removeprefix('amount-of-')} {values} {unit}".strip()


def _moment(stamp):
    return stamp[:19].removesuffix("T00:00:00").removesuffix(":00").replace("T", " ")
