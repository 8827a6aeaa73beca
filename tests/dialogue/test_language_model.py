"""A language model as the last reader."""

import asyncio
import json

import pytest

from sportello import Assistant
from sportello.core.section import Section
from tests.dialogue.test_flows import FILES
from tests.support.bots import Chat, build_bot
from tests.support.scripted_http import scripted, text_reply

CALM = """
    language: en
    encoder: none
    pipeline: [{name: CompactLLMCommandGenerator, llm: {model_group: main}}]
"""
START = {"command": "start_task", "task": "send"}


def answer(*commands):
    return {"choices": [{"message": {"content": json.dumps({"commands": commands})}}]}


def set_slot(slot, value):
    return {"command": "set_slot", "slot": slot, "value": value}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return build_bot(tmp_path_factory.mktemp("flows"), FILES)


def assistant_for(trained, server, **settings):
    endpoints = Section(data={"llm": {"url": server.url, "read": "unsure"} | settings})
    return Assistant(trained.model, folder=trained.folder, endpoints=endpoints)


def readers(chat):
    return [step.name for step in chat.turn.steps if step.kind == "read"]


async def test_it_is_asked_only_when_the_other_readers_are_unsure(trained):
    reply = answer(START, set_slot("payee", "Ben"))
    async with scripted(reply) as server, assistant_for(trained, server) as assistant:
        chat = Chat(assistant)
        assert await chat.say('wire "Ben" something') == ["amount?"]
        assert readers(chat) == ["words", "llm"]
        assert await chat.say("20") == ["20.0 to Ben?"]
    [body] = server.bodies
    assert json.loads(body["messages"][1]["content"])["message"] == 'wire "Ben" something'
    assert "lounge" not in json.dumps(body["response_format"])


@pytest.mark.parametrize(("read", "calls"), [("always", 1), ("never", 0), (None, 0)])
async def test_the_owner_says_when(trained, read, calls):
    async with scripted(answer()) as server, assistant_for(trained, server, read=read) as assistant:
        assert await Chat(assistant).say("/StartFlow(send)", "Ben") == ["amount?"]
    assert len(server.bodies) == calls


async def test_a_value_that_is_not_in_the_message_is_asked_back(trained):
    reply = answer(set_slot("payee", "Benjamin Hall"))
    async with scripted(reply) as server, assistant_for(trained, server, read="always") as bot:
        assert await Chat(bot).say("/StartFlow(send)", "Ben") == ["Benjamin Hall, is that right?"]


async def slowly(request):
    await asyncio.sleep(5)


@pytest.mark.parametrize(
    "reply",
    [
        answer(set_slot("member", "true")),
        answer({"command": "start_task", "task": "lounge"}),
        answer({"command": "explode"}),
        answer(*({"command": each} for each in ("cancel", "go_back", "repeat", "wait"))),
        {"choices": [{"message": {"content": "Sure!"}}]},
        text_reply("no", 400),
        slowly,
    ],
)
async def test_when_it_fails_or_oversteps_the_reader_stands(trained, reply):
    async with scripted(reply) as server:
        async with assistant_for(trained, server, read="always", read_timeout=1) as assistant:
            chat = Chat(assistant)
            assert await chat.say("/StartFlow(send)", "Ben") == ["amount?"]
        assert chat.turn.slots == {"payee": "Ben", "member": False}


async def test_a_calm_project_names_its_model_and_without_a_key_it_is_never_called(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    async with scripted(answer(START)) as server:
        model = {"provider": "openai", "model": "small", "api_base": server.url}
        endpoints = json.dumps({"model_groups": [{"id": "main", "models": [model]}]})
        trained = build_bot(tmp_path, FILES | {"config.yml": CALM, "endpoints.yml": endpoints})
        await Chat(trained).say("wire something")
        [warning] = [each for each in trained.problems if "OPENAI_API_KEY" in str(each)]
        assert ("never called" in str(warning), server.bodies) == (True, [])

        monkeypatch.setenv("OPENAI_API_KEY", "a-key")
        async with Assistant(trained.model, folder=tmp_path) as assistant:
            assert await Chat(assistant).say("wire something") == ["payee?"]
        assert server.requests[0].headers["Authorization"] == "Bearer a-key"
