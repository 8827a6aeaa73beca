import asyncio

import sportello
from sportello.core.events import SlotSet, UserUttered
from sportello.runtime.assistant import Assistant
from sportello.store import schema
from tests.support import counter_bot
from tests.support.folders import write_files
from tests.support.stored_turns import eventually, table


async def test_a_reminder_waits_for_a_slow_action_and_fires_once(open_store, tmp_path):
    """It is set by a worker that then stops, and comes due while two others run."""
    write_files(tmp_path, counter_bot.FILES | {"actions.py": counter_bot.ACTIONS})
    model, stores = sportello.train(tmp_path), [open_store() for _ in range(3)]
    stopped, first, second = (Assistant(model, folder=tmp_path, store=each) for each in stores)
    await stopped.handle("anna", "/remind")
    await stopped.close()

    slow = asyncio.create_task(first.handle("anna", "/slow"))

    async def has_begun():
        return len(await table(stores[0].database, schema.interactions)) > 1

    await eventually(has_begun)
    async with first, second:
        await slow
        await eventually(lambda: table(stores[0].database, schema.outbox))
        await asyncio.gather(*(each.handle("anna", "/note") for each in (first, second)))

    story = [
        event.intent if isinstance(event, UserUttered) else event.name
        for event in await stores[0].events("anna")
        if isinstance(event, UserUttered)
        or (isinstance(event, SlotSet) and event.name in ("a", "b"))
    ]
    assert story == ["remind", "slow", "b", "ring", "a", "note", "note"]
    assert len(await table(stores[0].database, schema.outbox)) == 1
    assert await stores[0].due_conversations(4e9) == []
