import os
from base64 import b64encode

import pytest
from aiohttp import web

from sportello.core import events as ev
from sportello.core.action import ActionRejected
from sportello.core.domain import Domain, Form, Variation
from sportello.core.errors import SportelloError
from sportello.core.slots import Slot
from tests.support.actions import action_server, context, run, said
from tests.support.folders import write_files
from tests.support.serving import free_port

ACTIONS = """
    from rasa_sdk import Action, ActionExecutionRejection, FormValidationAction

    class Validate(FormValidationAction):
        def name(self):
            return "validate_trip"

        def validate_city(self, value, dispatcher, tracker, domain):
            dispatcher.utter_message(text=f"{tracker.sender_id}: {tracker.latest_message['text']}")
            return {"city": value.title()}

    class Decline(Action):
        def name(self):
            return "action_decline"

        def run(self, dispatcher, tracker, domain):
            raise ActionExecutionRejection(self.name())

    class Crash(Action):
        def name(self):
            return "action_crash"

        def run(self, dispatcher, tracker, domain):
            raise KeyError("city")
"""
TRIP = Domain(
    slots={"city": Slot(name="city")},
    forms={"trip": Form(name="trip", required_slots=("city",))},
    responses={"utter_hi": (Variation(content={"text": "Hi"}),)},
    actions={"action_remind": None},
)


@pytest.mark.parametrize("server", ["rasa-sdk", "sportello"])
async def test_a_real_server_validates_declines_and_fails(rasa_sdk, tmp_path, load, server):
    command = {
        "rasa-sdk": ("-m", "rasa_sdk", "--actions", "actions"),
        "sportello": ("-m", "sportello", "run", "actions"),
    }[server]
    folder = write_files(tmp_path / "server", {"actions.py": ACTIONS})
    async with action_server(folder, *command, env=os.environ | {"SANIC_HOST": "127.0.0.1"}) as url:
        registry = await load(action_endpoint={"url": url})
        then = [ev.ActiveLoop("trip"), ev.SlotSet("city", "bari")]
        done = await run(registry, "validate_trip", "去 città", domain=TRIP, then=then)
        assert (said(done), done.events) == (["anna: 去 città"], [ev.SlotSet("city", "Bari")])
        with pytest.raises(ActionRejected):
            await run(registry, "action_decline")
        with pytest.raises(SportelloError, match="HTTP 500"):
            await run(registry, "action_crash")
        with pytest.raises(SportelloError, match=r"action_nope.*HTTP 404"):
            await run(registry, "action_nope")


async def test_credentials_are_sent_over_one_connection(load, scripted):
    seen = []

    async def answer(request):
        seen.append((request.query, request.headers, request.transport))
        return web.json_response({"events": [], "responses": []})

    endpoint = {
        "url": await scripted(answer),
        "token": 1234,
        "headers": {"X-Team": "desk"},
        "basic_auth": {"username": "ada", "password": "pw"},
    }
    registry = await load(action_endpoint=endpoint)
    await run(registry, "action_one", idempotency_key="王:3")
    await run(registry, "action_two")
    (query, headers, first), (_, _, second) = seen
    assert dict(query) == {"token": "1234"}
    assert (headers["X-Team"], headers["Idempotency-Key"]) == ("desk", "%E7%8E%8B:3")
    assert headers["Authorization"] == f"Basic {b64encode(b'ada:pw').decode()}"
    assert first is second


async def test_a_stopped_server_is_named_without_its_secrets(load):
    address = f"127.0.0.1:{free_port()}/webhook"
    endpoint = {"url": f"http://ada:hush@{address}?key=hush", "token": "hush"}
    with pytest.raises(SportelloError, match="sportello run actions") as caught:
        await run(await load(action_endpoint=endpoint), "action_hi")
    assert address in str(caught.value)
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("<html>", "did not answer with JSON"),
        ("[]", "not a JSON object"),
        ('{"responses": ["hi"]}', "not a list of objects"),
        (
            '{"responses": [{"text": "hi"}], "events": [{"event": "pause"}, {"event": "slott"}]}',
            'Did you mean "slot"',
        ),
    ],
)
async def test_nothing_of_a_faulty_reply_is_applied(load, scripted, body, reason):
    async def answer(request):
        return web.Response(text=body)

    registry = await load(action_endpoint={"url": await scripted(answer)})
    made = context("action_hi")
    with pytest.raises(SportelloError, match=reason):
        await registry.find("action_hi")(made)
    assert made.messages == made.events == []


async def test_a_server_on_sdk_1_is_spoken_to_in_its_terms(load, scripted):
    calls = []

    async def answer(request):
        calls.append(await request.json())
        reminder = {"event": "reminder", "intent": "action_remind", "date_time": "2030-01-01"}
        return web.json_response({"events": [{"event": "form", "name": None}, reminder]})

    registry = await load(action_endpoint={"url": await scripted(answer), "sdk_version": 1})
    done = await run(registry, "trip", domain=TRIP, then=[ev.ActiveLoop("trip")])
    tracker = calls[0]["tracker"]
    assert (tracker["active_form"]["name"], tracker["active_form"]["validate"]) == ("trip", True)
    assert tracker["events"][-1]["event"] == "form"
    assert calls[0]["domain"]["templates"] == {"utter_hi": [{"text": "Hi"}]}
    assert (done.events[0], done.events[1].action) == (ev.ActiveLoop(None), "action_remind")


@pytest.mark.parametrize(
    "endpoint", [{"url": "localhost:5055"}, {"url": "https://localhost", "cafile": "none.pem"}]
)
async def test_a_wrong_endpoint_is_refused_at_start(load, endpoint):
    with pytest.raises(SportelloError, match=r"endpoints.yml \[S001\]"):
        await load(action_endpoint=endpoint)
