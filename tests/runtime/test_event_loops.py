"""A script that calls `asyncio.run` for each message, as the README's example invites."""

import asyncio

import sportello
from tests.support.folders import write_files
from tests.support.scripted_http import scripted

PROJECT = {
    "config.yml": "{encoder: none, policies: [RulePolicy]}",
    "domain.yml": "{intents: [ask], actions: [action_tell]}",
    "data/rules.yml": "rules: [{rule: tell, steps: [{intent: ask}, {action: action_tell}]}]",
}


async def test_the_action_server_is_reached_from_each_new_loop(tmp_path, caplog):
    def script():
        assistant = sportello.Assistant(sportello.train(tmp_path), folder=tmp_path)
        return [asyncio.run(assistant.handle("anna", "/ask")).reply_text for _ in range(2)]

    async with scripted({"responses": [{"text": "one"}]}, {"responses": [{"text": "two"}]}) as sdk:
        write_files(tmp_path, PROJECT | {"endpoints.yml": f"action_endpoint: {{url: '{sdk.url}'}}"})
        assert await asyncio.to_thread(script) == ["one", "two"]
    assert caplog.records == []
