import asyncio

import httpx
import pytest
from aiohttp.test_utils import TestServer

from sportello.actions.settings import ActionEndpoint
from sportello.actions.webhook import Webhook
from sportello.core import events as ev
from sportello.core.domain import Domain, Variation
from sportello.core.errors import SportelloError
from sportello.core.slots import Slot
from tests.support.actions import context, run, said

SHOP = '''
    from typing import Literal
    from sportello import Context, Invalid, action, dependencies, validator

    @dependencies
    async def open_shop():
        yield {"Bari": "9-13"}

    @action
    async def action_hours(ctx: Context):
        ctx.say(ctx.deps[ctx.slots["office"]])
        ctx.set_slot("office", None)

    @action(name="action_sum")
    def total(ctx, price: float, count: int = 2):
        return f"{price * count:g} euro"

    @action(tool=True)
    def open_ticket(ctx: Context, subject: str, priority: Literal["low", "high"] = "low"):
        """Opens a support ticket."""
        ctx.set_slot("office", subject)
        return {"id": 7, "priority": priority}

    @action
    def action_status(ctx):
        ctx.respond("utter_status", state="open")

    @validator("guests", form="table")
    def check_guests(ctx, value):
        if int(value) > 8:
            raise Invalid("Eight at most.")
        return int(value)
'''

BLOCKING = """
    import sqlite3, threading
    from sportello import action

    entered, released = threading.Event(), threading.Event()

    class Ledger:
        def __init__(self):
            self.connection = sqlite3.connect(":memory:")

    ledger = Ledger()

    def count():
        return ledger.connection.execute("select 1").fetchone()[0]

    @action
    async def action_block(ctx):
        entered.set()
        ctx.say(str(released.wait(60)))

    @action
    def action_await_blocked(ctx):
        entered.wait(60)

    @action
    def action_query(ctx):
        ctx.say(str(count()))

    @action
    def action_release(ctx):
        released.set()
"""


async def test_functions_read_slots_and_dependencies(load, problems):
    registry = await load({"actions.py": SHOP})
    done = await run(registry, "action_hours", slots={"office": "Bari"})
    assert (said(done), done.events) == (["9-13"], [ev.SlotSet("office", None)])
    assert said(await run(registry, "action_sum", slots={"price": "2.5"})) == ["5 euro"]
    with pytest.raises(SportelloError, match="price: Field required"):
        await run(registry, "action_sum")
    assert 'Did you mean "action_hours"' in str(registry.missing("action_hour"))
    assert not problems


@pytest.mark.parametrize(
    ("given", "kept", "reply"), [("4", 4, []), ("9", None, ["Eight at most."])]
)
async def test_a_validator_tidies_or_refuses(load, given, kept, reply):
    registry = await load({"actions.py": SHOP})
    done = await run(registry, "validate_table", then=[ev.SlotSet("guests", given)])
    assert (done.events, said(done)) == ([ev.SlotSet("guests", kept)], reply)
    assert (await run(registry, "validate_table", slots={"guests": given})).events == []


async def test_a_tool_is_described_by_its_signature_and_checks_its_arguments(load):
    (tool,) = (await load({"actions.py": SHOP})).tools
    assert (tool.name, tool.description) == ("open_ticket", "Opens a support ticket.")
    assert tool.parameters["required"] == ["subject"]
    assert tool.parameters["properties"]["priority"]["enum"] == ["low", "high"]
    made = context("action_answer")
    assert "priority" in await tool.call(made, {"subject": "VPN", "priority": "now"})
    assert made.events == []
    assert await tool.call(made, {"subject": "VPN"}) == '{"id":7,"priority":"low"}'
    assert made.events == [ev.SlotSet("office", "VPN")]


async def test_any_action_becomes_a_tool_in_endpoints(load, problems):
    described = {"description": "A ticket's state.", "slots": {"ticket": "Its number."}}
    tools = {"action_status": described, "action_statis": described}
    tool = (await load({"actions.py": SHOP}, tools=tools)).tools[-1]
    domain = Domain(
        slots={"ticket": Slot(name="ticket")},
        responses={"utter_status": (Variation(content={"text": "{ticket} is {state}"}),)},
    )
    made = context("action_answer", domain=domain)
    assert "wrong" in await tool.call(made, {"ticket": "7", "is_admin": True})
    assert await tool.call(made, {"ticket": "{state}"}) == "{state} is open"
    assert made.messages == []
    assert [each.fix for each in problems] == ['Did you mean "action_status"?']


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("@action\ndef a(): pass", "first parameter"),
        ("@action(tool=True)\ndef a(ctx): pass", "needs a docstring"),
        ("@validator('x')\ndef a(value): pass", "positional"),
        ("@validator\ndef a(ctx, value): pass", "name the slot"),
        ("@action\n@action('a')\ndef a(ctx): pass", "defined twice"),
    ],
)
async def test_a_misused_decorator_is_reported_at_its_line(load, problems, code, reason):
    await load({"actions.py": f"from sportello import action, validator\n{code}"})
    (problem,) = problems
    assert str(problem.place) == "actions.py:2"
    assert reason in problem.message


async def test_dependencies_are_closed_and_a_failure_stops_the_start(load, tmp_path):
    head = "import pathlib\nfrom sportello import dependencies\n@dependencies\ndef make():\n"
    closing = "    yield 1\n    pathlib.Path(__file__).with_name('closed').touch()"
    await (await load({"actions.py": head + closing})).close()
    assert (tmp_path / "project0" / "closed").exists()
    with pytest.raises(SportelloError, match=r"actions.py:5 .* ZeroDivisionError"):
        await load({"actions.py": head + "    1 / 0"})


@pytest.mark.parametrize("gives_up", [False, True])
async def test_blocking_code_stalls_nobody_and_connections_keep_their_thread(load, gives_up):
    registry = await load({"actions.py": BLOCKING})
    blocked = asyncio.create_task(run(registry, "action_block"))
    await run(registry, "action_await_blocked")
    if gives_up:
        blocked.cancel()
        await asyncio.wait([blocked])
    queries = await asyncio.gather(*(run(registry, "action_query") for _ in range(8)))
    assert [said(each) for each in queries] == [["1"]] * 8
    await run(registry, "action_release")
    assert gives_up or said(await blocked) == ["True"]


async def test_functions_are_served_over_rasas_protocol(load):
    webhook = Webhook(await load({"actions.py": SHOP}), ActionEndpoint(token="key"))
    async with TestServer(webhook.app()) as server:
        url = str(server.make_url("/webhook"))
        caller = await load(action_endpoint={"url": url, "token": "key"})
        done = await run(caller, "action_hours", slots={"office": "Bari"})
        assert (said(done), done.events) == (["9-13"], [ev.SlotSet("office", None)])
        vetted = await run(caller, "validate_table", then=[ev.SlotSet("guests", "4")])
        assert vetted.events == [ev.SlotSet("guests", 4)]
        async with httpx.AsyncClient(trust_env=False) as client:
            assert (await client.post(url, json={})).status_code == 401
            assert (await client.post(f"{url}?token=key", content=b"{")).status_code == 422
            from_page = await client.post(f"{url}?token=key", headers={"Origin": "http://a.test"})
            assert from_page.status_code == 403
