import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer
from pydantic import ValidationError

from sportello.nlu.settings import ValueSettings
from sportello.nlu.value_extractor import ValueExtractor

NOW = datetime(2027, 2, 10, 23, 30, tzinfo=UTC)
MATCHES = [
    {"body": "dos", "start": 0, "end": 3, "dim": "number", "value": {"type": "value", "value": 2}},
    {"body": "km", "start": 4, "end": 6, "dim": "distance", "value": {"type": "value", "value": 2}},
]


@pytest.fixture(autouse=True)
def no_server_from_the_environment(monkeypatch):
    monkeypatch.delenv("RASA_DUCKLING_HTTP_URL", raising=False)


@pytest.fixture
async def duckling():
    script = SimpleNamespace(forms=[], status=200, body=MATCHES, delay=0)

    async def parse(request):
        script.forms.append(dict(await request.post()))
        await asyncio.sleep(script.delay)
        return web.json_response(script.body, status=script.status)

    app = web.Application()
    app.router.add_post("/parse", parse)
    async with LoopbackServer(app) as server:
        script.url, script.stop = str(server.make_url("/")), server.close
        yield script


async def extract(language, *texts, **settings):
    extractor = ValueExtractor(ValueSettings(**settings), language)
    try:
        return [each["value"] for text in texts for each in await extractor.extract(text, NOW)]
    finally:
        await extractor.close()


async def test_the_timezone_decides_which_day_it_is():
    assert await extract("en", "today", timezone="Asia/Tokyo") == ["2027-02-11T00:00:00.000+09:00"]
    assert await extract("en", "today") == ["2027-02-10T00:00:00.000+00:00"]


async def test_without_a_clock_now_is_the_present():
    (entity,) = await ValueExtractor(ValueSettings(), "en").extract("now")
    assert abs(datetime.fromisoformat(entity["value"]) - datetime.now(UTC)).total_seconds() < 300


@pytest.mark.parametrize("name", ["Europe/Roma", "../zone", "Europe"])
def test_an_unknown_timezone_is_refused(name):
    with pytest.raises(ValidationError, match="IANA"):
        ValueSettings(timezone=name)


async def test_a_built_in_language_does_not_call_the_server(duckling):
    assert await extract("it", "ventuno", url=duckling.url) == [21]
    assert duckling.forms == []


async def test_another_language_is_sent_to_the_server(duckling):
    settings = {"dimensions": ["number"], "locale": "es_CO", "timezone": "America/Bogota"}
    assert await extract("es", "dos km", url=duckling.url, **settings) == [2]
    assert duckling.forms == [
        {
            "text": "dos km",
            "locale": "es_CO",
            "lang": "es",
            "tz": "America/Bogota",
            "dims": '["number"]',
            "reftime": "1802302200000",
        }
    ]


async def test_use_server_takes_the_address_from_rasas_variable(duckling, monkeypatch):
    monkeypatch.setenv("RASA_DUCKLING_HTTP_URL", duckling.url)
    assert await extract("en", "dos km", use_server=True) == [2, 2]


@pytest.mark.parametrize("fault", [{"status": 500}, {"body": {"a": 1}}, {"delay": 0.5}, None])
async def test_a_failing_server_is_reported_once_and_digits_are_still_read(duckling, fault, caplog):
    if fault:
        vars(duckling).update(fault)
    else:
        await duckling.stop()
    url = duckling.url.replace("://", "://ada:sesame@")
    assert await extract("es", "dos 1.500,5", "7", url=url, timeout=0.1) == [1500.5, 7]
    assert caplog.text.count("S362") == 1
    assert "sesame" not in caplog.text


async def test_a_language_without_a_server_is_reported_once(caplog):
    assert await extract("de", "zwei", "a@example.de") == ["a@example.de"]
    assert caplog.text.count("S361") == 1


def test_dimensions_that_are_not_built_in_are_named():
    settings = ValueSettings(dimensions=["time", "distance", "numbr"])
    distance, typo = map(str, ValueExtractor(settings, "en").warnings)
    assert '"distance"' in distance
    assert 'Did you mean "number"?' in typo
