"""Correcting half of a date and time: "make it 9pm" keeps the day, "no, Friday" the hour."""

from datetime import datetime, time, timedelta
from typing import Any

from sportello.core.jsontext import JsonObject
from sportello.dialogue.wording import as_moment


def amended(old: Any, new: Any, entities: list[JsonObject]) -> Any:
    """`new`, completed from `old` where the words that gave it left the day or the hour open."""
    found = (each for each in entities if each["entity"] == "time" and each.get("value") == new)
    details = next(found, {}).get("additional_info") or {}
    was, moment = as_moment(old), as_moment(new)
    if was is None or moment is None:
        return new
    readings = [as_moment(each.get("value")) for each in details.get("values", ())]
    if details.get("grain") == "day":
        moment = datetime.combine(moment.date(), was.time(), moment.tzinfo)
    elif clocks := _daily_clocks([each for each in readings if each]):
        # "At 7" is read as 7:00 and as 19:00; the one nearer to the old time is meant.
        options = (datetime.combine(was.date(), each, was.tzinfo) for each in clocks)
        moment = min(options, key=lambda each: abs(each - was))
    else:
        return new
    return moment.isoformat(timespec="milliseconds")


def _daily_clocks(readings: list[datetime]) -> list[time]:
    """The times of day, if the words fit every day alike."""
    clocks = [each.time() for each in readings]
    recurs = len(set(clocks)) < len(clocks) and readings[-1] - readings[0] < timedelta(days=3)
    return clocks if recurs else []
