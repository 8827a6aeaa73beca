import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from sportello.core.errors import SportelloError
from sportello.core.events import SlotSet
from sportello.store import schema
from tests.support.databases import running_server
from tests.support.stored_turns import eventually, said, say, table, turn_for


async def test_two_workers_never_lose_an_update(open_store):
    async def count(store):
        async with store.hold("anna") as held:
            before = held.tracker.state.slots.get("count", 0)
            await asyncio.sleep(0)
            await held.commit(turn_for(held, str(before), SlotSet("count", before + 1)))

    stores = [open_store(), open_store()]
    await asyncio.gather(*(count(store) for store in stores * 8))
    assert await said(stores[0], "anna") == [str(number) for number in range(16)]


async def test_turns_run_in_the_order_they_came(store):
    await asyncio.gather(*(say(store, "anna", text) for text in "abcdef"))
    assert await said(store, "anna") == list("abcdef")


async def test_held_conversations_keep_no_connection(open_store):
    store = open_store(database_connections=1)
    async with AsyncExitStack() as stack:
        for number in range(10):
            held = await stack.enter_async_context(store.hold(str(number)))
            await held.begin(turn_for(held))
        assert store.database.engine.pool.checkedout() == 0
        await say(store, "anna")
    assert await said(store, "anna") == ["hello"]


async def test_a_waiting_worker_goes_before_the_holder_s_next_turn(open_store):
    busy, other = open_store(), open_store()

    async def is_in_line():
        return (await table(busy.database, schema.conversations))[0].waiter

    async with busy.hold("anna") as held:
        waiting = [
            asyncio.create_task(say(each, "anna", name))
            for each, name in [(busy, "busy"), (other, "other")]
        ]
        await eventually(is_in_line)
        await held.commit(turn_for(held, "first"))
    await asyncio.gather(*waiting)
    assert await said(busy, "anna") == ["first", "other", "busy"]


async def test_a_long_turn_renews_its_hold(open_store):
    store = open_store(lease_seconds=0.2)
    async with store.hold("anna"):
        first = (await table(store.database, schema.conversations))[0].held_until

        async def is_renewed():
            return (await table(store.database, schema.conversations))[0].held_until > first

        assert await eventually(is_renewed)


async def test_too_long_a_wait_is_refused_by_name(open_store):
    store, other = open_store(conversation_wait=0.05), open_store(conversation_wait=0.05)
    async with store.hold("anna"):
        for each in (store, other):
            with pytest.raises(SportelloError, match=r"S009.*conversation_wait"):
                await say(each, "anna")


async def test_a_holder_that_was_overtaken_cannot_write(open_store):
    stale, other = open_store(lease_seconds=600), open_store()
    async with stale.hold("anna") as held:
        await other.database.change(schema.conversations.update().values(held_until=0))
        await say(other, "anna", "winner")
        with pytest.raises(SportelloError, match="S008"):
            await held.commit(turn_for(held, "stale"))
    await say(stale, "anna", "again")
    assert await said(other, "anna") == ["winner", "again"]
    assert len(await table(other.database, schema.interactions)) == 2


async def test_a_cancelled_turn_frees_its_conversation(open_store):
    store, inside = open_store(lease_seconds=600), asyncio.Event()

    async def hang():
        async with store.hold("anna"):
            inside.set()
            await asyncio.Future()

    task = asyncio.create_task(hang())
    await inside.wait()
    task.cancel()
    await say(store, "anna")
    assert await said(store, "anna") == ["hello"]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_the_event_loop_runs_while_sqlite_is_locked(store):
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        turn = asyncio.create_task(say(store, "anna"))
        await asyncio.sleep(0.05)
        assert not turn.done()
        assert await said(store, "anna") == []
    await turn
    assert await said(store, "anna") == ["hello"]


@pytest.mark.parametrize("database_url", ["postgresql", "mariadb"], indirect=True)
async def test_turns_resume_after_the_database_crashes(open_store, database_url):
    server, store = running_server(database_url.partition(":")[0]), open_store(lease_seconds=0.2)
    await asyncio.gather(*(say(store, name, "before") for name in "abc"))
    await asyncio.to_thread(server.stop)
    try:
        with pytest.raises(SportelloError, match="S008"):
            await say(store, "a", "during")
    finally:
        await asyncio.to_thread(server.start)
    await say(store, "a", "after")
    assert await said(store, "a") == ["before", "after"]
