import asyncio
import hashlib
import hmac
import json

import pytest
from aiohttp import web

import sportello
from sportello.core.limits import limits
from sportello.core.requests import AppendEvents
from sportello.core.section import Section
from sportello.runtime import handover
from tests.support.bots import Chat, build_bot
from tests.support.folders import write_files

FILES = {
    "config.yml": "encoder: none\nhandoff: {wait_seconds: 0.3}\n",
    "domain.yml": """
        intents: [greet, remind, ring, slow, key, count, person]
        slots:
          log: {type: any, mappings: [type: custom]}
        actions: [action_remind, action_ring, action_slow, action_key, action_count]
        responses:
          utter_greet: [text: "Hello {log}"]
        session_config: {session_expiration_time: 0.01, carry_over_slots_to_new_session: false}
    """,
    "data/rules.yml": """
        rules:
          - {rule: greet, steps: [intent: greet, action: utter_greet]}
          - {rule: remind, steps: [intent: remind, action: action_remind]}
          - {rule: ring, steps: [intent: ring, action: action_ring]}
          - {rule: slow, steps: [intent: slow, action: action_slow]}
          - {rule: key, steps: [intent: key, action: action_key]}
          - {rule: count, steps: [intent: count, action: action_count]}
          - {rule: person, steps: [intent: person, action: action_handoff]}
    """,
    "actions.py": """
        import asyncio
        from datetime import UTC, datetime, timedelta
        from sportello import action, events

        @action
        def action_remind(ctx):
            soon = (datetime.now(UTC) + timedelta(seconds=0.1)).isoformat()
            ctx.emit(events.ReminderScheduled("ring", soon, kill_on_user_msg=False))

        @action
        def action_ring(ctx):
            ctx.set_slot("log", f"{ctx.slots['log']} ring")

        @action
        async def action_slow(ctx):
            await asyncio.sleep(0.45)
            ctx.set_slot("log", "slow")

        @action
        def action_key(ctx):
            ctx.say(ctx.idempotency_key)

        @action
        def action_count(ctx):
            ctx.say(str(len(ctx.tracker.events)))
    """,
}


@pytest.fixture
async def bot(tmp_path):
    async with build_bot(tmp_path, FILES) as assistant:
        yield Chat(assistant)


@pytest.fixture
def limit(monkeypatch):
    def set_limit(variable, value):
        monkeypatch.setenv(variable, value)
        limits.cache_clear()

    yield set_limit
    limits.cache_clear()


async def next_turn(assistant):
    arrived = asyncio.Queue()
    assistant.listeners.append(arrived.put_nowait)
    return await asyncio.wait_for(arrived.get(), 10)


async def test_the_python_api_in_five_lines(tmp_path):
    project = sportello.load_project(write_files(tmp_path, FILES))
    path = sportello.train(project).save(tmp_path / "bot.sportello")
    async with sportello.Assistant.load(path, folder=tmp_path) as assistant:
        turn = await assistant.handle("anna", "/greet")
    assert turn.reply_text == "Hello None"


async def test_a_reminder_waits_for_the_running_turn(bot):
    await bot.say("/remind", "/slow")
    fired = await next_turn(bot.assistant)
    assert (fired.slots["log"], fired.push) == ("slow ring", True)
    assert not (await bot.assistant.tracker("anna")).reminders


async def test_a_session_expires(bot):
    await bot.say("/ring")
    await asyncio.sleep(0.7)
    assert await bot.say("/greet") == ["Hello None"]


async def test_a_repeated_message_gets_its_first_turn(bot):
    message = sportello.Message("/key", message_id="m1")
    assert await bot.say(message) == await bot.say(message)
    assert bot.turn.is_repeat


async def test_the_idempotency_key_repeats_only_when_the_turn_is_redone(bot):
    await bot.say("/greet")
    before = await bot.assistant.store.events("anna")
    first, second = await bot.say("/key"), await bot.say("/key")
    crashed = sportello.Assistant(bot.assistant.model, folder=bot.assistant.folder)
    async with crashed:
        redone = await Chat(crashed).say(AppendEvents(before, replace=True), "/key")
    assert first == redone != second


async def test_a_slow_action_is_stopped(bot, limit):
    limit("SPORTELLO_ACTION_TIMEOUT", "0.05")
    assert "Sorry" in (await bot.say("/slow"))[0]
    assert "SPORTELLO_ACTION_TIMEOUT" in bot.turn.failures[0].error


async def test_actions_see_no_more_events_than_the_limit(bot, limit):
    limit("SPORTELLO_MAX_EVENT_HISTORY", "6")
    assert await bot.say("/greet", "/greet", "/greet", "/count") == ["6"]


@pytest.mark.parametrize(
    ("conversation", "request_", "code"),
    [
        ("anna", "x" * 20_001, "S006"),
        ("", "hi", "S007"),
        ("anna", sportello.TriggerIntent("gret"), "S705"),
    ],
)
async def test_a_bad_request_is_refused_and_stores_nothing(bot, conversation, request_, code):
    with pytest.raises(sportello.SportelloError, match=code):
        await bot.assistant.handle(conversation, request_)
    assert await bot.assistant.store.events(conversation) == []


async def test_a_stopped_action_server_is_named_and_apologised_for(bot, unused_tcp_port):
    url = f"http://127.0.0.1:{unused_tcp_port}/webhook"
    endpoints = Section(data={"action_endpoint": {"url": url}})
    async with sportello.Assistant(bot.assistant.model, endpoints=endpoints) as assistant:
        turn = await assistant.handle("anna", "/ring")
    assert "Sorry" in turn.reply_text
    assert str(unused_tcp_port) in turn.failures[0].error


async def test_the_bot_carries_on_when_no_operator_comes(bot):
    assert await bot.say("/person", "/greet") == [handover.STILL_WAITING.text("en")]
    assert (await next_turn(bot.assistant)).replies[0].response == "utter_handoff_timeout"
    assert await bot.say("/greet") == ["Hello None"]


async def test_an_operator_replies_and_gives_the_conversation_back(bot):
    await bot.say("/person")
    await bot.assistant.handle("anna", handover.TAKE_OVER)
    await asyncio.sleep(0.8)  # Past both the wait for an operator and the session's end.
    assert await bot.say("/greet") == []
    said = await bot.assistant.handle("anna", handover.reply("olga", "Here I am"))
    assert (said.reply_text, said.push) == ("Here I am", True)
    await bot.assistant.handle("anna", handover.GIVE_BACK)
    assert await bot.say("/greet") == ["Hello None"]


async def test_the_hand_over_webhook_is_signed(bot):
    calls = []

    async def receive(request):
        calls.append((request.headers, await request.read()))
        return web.Response()

    runner = web.ServerRunner(web.Server(receive))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    webhook = {"url": f"http://127.0.0.1:{runner.addresses[0][1]}/", "secret": "s3"}
    endpoints = Section(data={"handoff": webhook})
    async with sportello.Assistant(bot.assistant.model, endpoints=endpoints) as assistant:
        await assistant.handle("anna", "/person")
    await runner.cleanup()
    [(headers, body)] = calls
    signed = f"{headers['X-Sportello-Timestamp']}.".encode() + body
    expected = hmac.new(b"s3", signed, hashlib.sha256).hexdigest()
    assert headers["X-Sportello-Signature"] == f"sha256={expected}"
    assert json.loads(body)["transcript"] == [{"from": "user", "text": "/person"}]
