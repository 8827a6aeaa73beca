"""The operations `geocoding` and `location_query`."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sportello.actions.operations.inputs import just_given, pick
from sportello.actions.operations.managers import filled_slots
from sportello.core.action import Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.errors import SportelloError
from sportello.core.phrases import Phrase
from sportello.languages import all_words

if TYPE_CHECKING:
    from sportello.actions.operations.nominatim import Location, Nominatim

Point = tuple[float, float]

ADDRESS_SLOTS = all_words("operations", "address_slots")
_WRITTEN_POINT = re.compile(r"(?<![\d.])(-?\d{1,2}\.\d+)\s*[,;，\s]\s*(-?\d{1,3}\.\d+)")

FOUND = Phrase("utter_geocoding_found")
NOT_FOUND = Phrase("utter_geocoding_not_found")
ASK_ADDRESS = Phrase("utter_geocoding_ask")
NEAR = Phrase("utter_location_address")
AT = Phrase("utter_location_coordinates")
ASK_POSITION = Phrase("utter_location_ask")


async def geocoding(nominatim: "Nominatim | None", context: Context) -> None:
    if nominatim is None:
        fix = "Name one in endpoints.yml, as url under nominatim."
        raise ACTION_FAILED.error("Geocoding needs a Nominatim server.", fix=fix)
    given, slots = just_given(context), filled_slots(context)
    wanted = (
        _written_point(context.text)
        or pick(given, ADDRESS_SLOTS)
        or _point(given)
        or pick(slots, ADDRESS_SLOTS)
        or _point(slots)
    )
    if wanted is None:
        return ASK_ADDRESS.say(context)
    if isinstance(wanted, tuple):
        found = await nominatim.reverse(wanted[0], wanted[1], context.language)
    else:
        found = await nominatim.search(str(wanted), context.language)
    if found is None:
        return NOT_FOUND.say(context)
    _keep(context, found)
    return FOUND.say(context, address=found.address, lat=found.lat, lon=found.lon)


async def location_query(nominatim: "Nominatim | None", context: Context) -> None:
    shared = context.metadata.get("location")
    point = (
        _point(context.metadata)
        or _point(shared if isinstance(shared, dict) else {})
        or _written_point(context.text)
        or _point(filled_slots(context))
    )
    if point is None:
        return ASK_POSITION.say(context)
    lat, lon = point
    try:
        found = await nominatim.reverse(lat, lon, context.language) if nominatim else None
    except SportelloError as error:
        # The coordinates still answer the question.
        context.turn.note("call", "nominatim").error = str(error)
        found = None
    if found:
        return NEAR.say(context, address=found.address, lat=lat, lon=lon)
    return AT.say(context, lat=lat, lon=lon)


def _keep(context: Context, found: "Location") -> None:
    """Not in `lat` and `lon`: those say where the person is."""
    for part in ("address", "lat", "lon"):
        if f"geocoded_{part}" in context.domain.slots:
            context.set_slot(f"geocoded_{part}", getattr(found, part))


def _point(values: Mapping[str, Any]) -> Point | None:
    return _on_earth(pick(values, ("lat", "latitude")), pick(values, ("lon", "lng", "longitude")))


def _written_point(text: str) -> Point | None:
    found = _WRITTEN_POINT.search(text)
    return _on_earth(found[1], found[2]) if found else None


def _on_earth(lat: Any, lon: Any) -> Point | None:
    try:
        north, east = (float(str(each).replace(",", ".")) for each in (lat, lon))
    except ValueError:
        return None
    return (north, east) if abs(north) <= 90 and abs(east) <= 180 else None
