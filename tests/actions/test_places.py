import asyncio
import time

import pytest
from aiohttp import web

from sportello.core import events as ev
from sportello.core.errors import SportelloError
from tests.support.actions import run, said

TOWER = {"lat": "43.72301", "lon": "10.39663", "display_name": "Torre di Pisa, Pisa, Italia"}


def address(value):
    return {"entities": [{"entity": "ADDRESS", "value": value}]}


@pytest.fixture
def asked():
    return []


@pytest.fixture
async def registry(load, scripted, asked):
    async def nominatim(request):
        asked.append((time.monotonic(), request))
        assert request.query["format"] == "jsonv2"
        if request.query.get("q") == "blocked":
            return web.Response(status=429, text="<html>")
        if request.path == "/search":
            return web.json_response([TOWER] if "pisa" in request.query["q"].lower() else [])
        at_sea = float(request.query["lat"]) == 0
        return web.json_response({"error": "Unable to geocode"} if at_sea else TOWER)

    return await load(nominatim={"url": await scripted(nominatim), "requests_per_second": 20})


async def test_an_address_is_found_credited_and_asked_for_once(registry, asked):
    spellings = ("Pisa & co", "pisa  & CO", "Pisa & co")
    runs = (run(registry, "__geocoding", language="it", **address(each)) for each in spellings)
    for done in await asyncio.gather(*runs):
        assert "latitudine 43.72301, longitudine 10.39663" in said(done)[0]
        assert "© OpenStreetMap" in said(done)[0]
    ((_, request),) = asked
    assert (request.query["q"], request.query["accept-language"]) == ("Pisa & co", "it")
    assert request.headers["User-Agent"].startswith("Sportello/")


async def test_coordinates_give_an_address(registry):
    typed = await run(registry, "__geocoding", "what is at 43.7230, 10.3966?")
    assert said(typed)[0].startswith("Torre di Pisa")
    at_sea = await run(registry, "__geocoding", slots={"lat": 0, "lon": 0})
    assert said(at_sea) == ["I could not find that place."]


async def test_a_found_place_is_not_taken_for_the_persons_own(registry):
    slots = dict.fromkeys(("lat", "lon", "geocoded_lat"))
    done = await run(registry, "__geocoding", slots=slots, **address("Pisa"))
    assert done.events == [ev.SlotSet("geocoded_lat", 43.72301)]


async def test_requests_keep_their_distance(registry, asked):
    await asyncio.gather(*(run(registry, "__geocoding", **address(each)) for each in "abc"))
    first, second, third = (moment for moment, _ in asked)
    assert min(second - first, third - second) >= 0.045


async def test_a_server_that_refuses_is_left_alone(registry, asked):
    with pytest.raises(SportelloError, match="HTTP 429"):
        await run(registry, "__geocoding", **address("blocked"))
    done = await run(registry, "__location_query", slots={"lat": 1, "lon": 2})
    assert said(done) == ["You are at latitude 1.0, longitude 2.0."]
    assert (len(asked), len(done.turn.failures)) == (1, 1)


async def test_without_an_address_it_asks_and_sends_nothing(registry, asked):
    assert "Which address" in said(await run(registry, "__geocoding", "I am Ada Rossi"))[0]
    assert asked == []


async def test_there_is_no_default_server(load):
    with pytest.raises(SportelloError, match="nominatim"):
        await run(await load(), "__geocoding", **address("Pisa"))


async def test_the_position_comes_from_metadata_or_slots(registry, load):
    near = await run(registry, "__location_query", metadata={"lat": 43.7, "lon": 10.4})
    assert said(near)[0].startswith("You are near Torre di Pisa")
    plain = await run(await load(), "__location_query", slots={"LAT": "0", "LON": "10,4"})
    assert said(plain) == ["You are at latitude 0.0, longitude 10.4."]


@pytest.mark.parametrize(
    "metadata", [{}, {"lat": 43.7}, {"lat": 91, "lon": 0}, {"lat": "nan", "lon": 1}, {"lat": []}]
)
async def test_a_position_is_never_guessed(load, metadata):
    done = await run(await load(), "__location_query", metadata=metadata)
    assert "do not know where you are" in said(done)[0]
