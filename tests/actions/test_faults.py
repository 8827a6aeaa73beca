"""An action that misbehaves fails alone."""

import asyncio
import sys

import pytest

from sportello.actions import workers
from sportello.core.errors import SportelloError
from sportello.core.jsontext import dumps
from tests.support.actions import run, said
from tests.support.bots import build_bot

HEAD = "import asyncio, threading\nfrom sportello import action\n"
FAULTS = {
    "cancelled": "raise asyncio.CancelledError",
    "cancels_itself": "asyncio.current_task().cancel(); await asyncio.sleep(1)",
    "interrupt": "raise KeyboardInterrupt",
    "generator_exit": "raise GeneratorExit",
    "interrupt_in_a_task": "await asyncio.create_task(interrupt())",
    "surrogate": r"ctx.say('\ud83d')",
    "surrogate_in_a_slot": r"ctx.set_slot('note', '\ud83d')",
    "surrogate_in_the_error": r"raise ValueError('\ud83d')",
    "circle": "circle = {}; circle['self'] = circle; ctx.say(custom=circle)",
    "not_an_event": "ctx.emit('restart')",
}


async def test_whatever_an_action_raises_or_says_the_person_gets_the_apology(tmp_path):
    bodies = FAULTS | {"fine": "ctx.say('Fine.', buttons=({'title': t} for t in 'ab'))"}
    code = "".join(f"@action\nasync def action_{n}(ctx):\n    {b}\n" for n, b in bodies.items())
    rules = [{"rule": n, "steps": [{"intent": n}, {"action": f"action_{n}"}]} for n in bodies]
    domain = {
        "intents": list(bodies),
        "actions": [f"action_{name}" for name in bodies],
        "slots": {"note": {"type": "any", "mappings": [{"type": "custom"}]}},
    }
    files = {
        "actions.py": f"{HEAD}async def interrupt(): raise KeyboardInterrupt\n{code}",
        "domain.yml": repr(domain),
        "data/rules.yml": repr({"rules": rules}),
        "endpoints.yml": "action_endpoint: {threads: 1}",
    }
    async with build_bot(tmp_path, files) as assistant:
        for name in FAULTS:
            turn = await assistant.handle(name, f"/{name}")
            assert turn.reply_text.startswith("Sorry"), name
            assert f"action_{name}" in turn.failures[0].error
            assert dumps(turn.to_json())
            [reply] = (await assistant.handle(name, "/fine")).replies
            assert (reply.text, len(reply.buttons)) == ("Fine.", 2)


async def test_an_action_that_hangs_starves_no_other_and_takes_the_blame(load, monkeypatch):
    code = """
gate = threading.Event()
@action
def hang(ctx): gate.wait(60)
@action
def fine(ctx): return "Fine."
"""
    registry = await load({"actions.py": HEAD + code}, action_endpoint={"threads": 8})
    gate = sys.modules["actions"].gate
    hanging = [asyncio.create_task(run(registry, "hang")) for _ in range(20)]
    await asyncio.sleep(0)
    try:
        async with asyncio.timeout(30):
            assert said(await run(registry, "fine")) == ["Fine."]
            for task in hanging:
                task.cancel()
            await asyncio.wait(hanging)
            monkeypatch.setattr(workers, "_STUCK_SECONDS", 0)
            hanging = [asyncio.create_task(run(registry, "hang"))]  # It takes the idle thread.
            await asyncio.sleep(0)
            hanging[0].cancel()
            await asyncio.wait(hanging)
            with pytest.raises(SportelloError, match='a call of "hang" that timed out'):
                await run(registry, "hang")
            assert said(await run(registry, "fine")) == ["Fine."]
    finally:
        gate.set()


@pytest.mark.parametrize(
    "late_import",
    [
        "from actions.late import NAME",
        "from .late import NAME",
        "NAME = import_module('actions.late').NAME",
        "NAME = await asyncio.get_running_loop().run_in_executor(None, look)",
    ],
)
async def test_two_projects_import_their_own_code_while_both_are_running(load, late_import):
    code = f"""{HEAD}from importlib import import_module
def look():
    import actions.late
    return actions.late.NAME
@action
async def who(ctx):
    await asyncio.sleep(0.01)
    {late_import}
    return NAME
"""
    registries = {
        name: await load({"actions/main.py": code, "actions/late.py": f"NAME = {name!r}"})
        for name in "ab"
    }
    asked = "abababab"
    answers = await asyncio.gather(*(run(registries[name], "who") for name in asked))
    assert "".join(said(each)[0] for each in answers) == asked
