"""The operations that every project has. Each is imported when it is first used."""

from functools import partial
from typing import TYPE_CHECKING

from sportello.actions.settings import NominatimSettings
from sportello.core.action import Action
from sportello.core.errors import Problems
from sportello.core.section import Section

if TYPE_CHECKING:
    from sportello.actions.operations.nominatim import Nominatim

CALCULATE, GEOCODING, LOCATION_QUERY = BUILT_IN = ("__calculate", "__geocoding", "__location_query")


class BuiltInOperations:
    def __init__(self, nominatim: Section, problems: Problems) -> None:
        self._nominatim: Nominatim | None = None
        if nominatim.data and (settings := nominatim.read(NominatimSettings, problems)).url:
            from sportello.actions.operations import nominatim as client

            self._nominatim = client.Nominatim(settings, nominatim.place("url"))

    def find(self, name: str) -> Action | None:
        if name == CALCULATE:
            from sportello.actions.operations.calculate import calculate

            return calculate
        if name in (GEOCODING, LOCATION_QUERY):
            from sportello.actions.operations.places import geocoding, location_query

            return partial(geocoding if name == GEOCODING else location_query, self._nominatim)
        return None

    async def close(self) -> None:
        if self._nominatim:
            await self._nominatim.close()
