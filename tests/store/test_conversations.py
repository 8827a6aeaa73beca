import asyncio
from itertools import groupby

import pytest
import sqlalchemy as sa

from sportello.core.events import ReminderCancelled, ReminderScheduled, SlotSet
from sportello.core.tracker import Tracker
from sportello.store import history, schema
from tests.support.stored_turns import said, say, table, turn_for


async def test_another_worker_continues_the_conversation(open_store):
    first, second = open_store(), open_store()
    await say(first, "anna", "one", SlotSet("a", 1))
    await say(second, "anna", "two", SlotSet("b", 2))
    async with first.hold("anna") as held:
        assert dict(held.tracker.state.slots) == {"a": 1, "b": 2}
        assert [event.text for event in await held.stored_events(range(4, 5))] == ["two"]


async def test_a_turn_without_a_commit_leaves_nothing(store):
    await say(store, "anna", "kept")
    for name in ("anna", "newcomer"):
        async with store.hold(name) as held:
            turn_for(held, "dropped", SlotSet("a", 1))
    async with store.hold("anna") as held:
        assert (held.tracker.length, dict(held.tracker.state.slots)) == (3, {})
    assert [row.id for row in await table(store.database, schema.conversations)] == ["anna"]


async def test_ids_are_exact_and_any_text_survives(store):
    ids = ["anna", "Anna", "anna ", "ànna", "a\x00b", "a\x010b", "😀" * 255, "'; --%s"]
    for each in ids:
        await say(store, each, f"{each}\x00😀")
    assert [await said(store, each) for each in ids] == [[f"{each}\x00😀"] for each in ids]
    assert {row.id for row in await table(store.database, schema.conversations)} == set(ids)


async def test_a_repeated_message_gets_the_first_turn(open_store):
    message_id = "m" * 5000
    first = await say(open_store(), "anna", "pay", message_id=message_id)
    other = open_store()
    async with other.hold("anna") as held:
        again = await held.earlier_turn(message_id)
        assert (again.id, again.events) == (first.id, first.events)
        await held.begin(turn_for(held, message_id="crashed"))
        assert await held.earlier_turn("crashed") is None
    async with other.hold("bruno") as held:
        assert await held.earlier_turn(message_id) is None


async def test_loading_reads_the_snapshot_and_not_the_history(open_store, monkeypatch):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 10)
    store = open_store()
    for number in range(9):
        await say(store, "anna", str(number), SlotSet(f"slot{number}", number))
    replayed = Tracker("anna", await store.events("anna"))
    await store.database.change(schema.events.delete().where(schema.events.c.position < 30))
    async with open_store().hold("anna") as held:
        assert (held.tracker.length, held.tracker.state) == (36, replayed.state)


async def test_replacing_the_events_reaches_workers_that_remember_them(open_store, monkeypatch):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 4)
    first, second = open_store(), open_store()
    await say(first, "anna", "old", SlotSet("a", 1))
    async with second.hold("anna") as held:
        held.clear()
        await held.commit(turn_for(held, "new", SlotSet("b", 2)))
    async with first.hold("anna") as held:
        assert dict(held.tracker.state.slots) == {"b": 2}
    assert await said(first, "anna") == ["new"]


async def test_only_recent_trackers_stay_in_memory(open_store):
    store, trackers = open_store(cached_events=30), {}
    for name in "abc":
        async with store.hold(name) as held:
            await held.commit(turn_for(held))
            trackers[name] = held.tracker
    for name, is_remembered in (("c", True), ("b", True), ("a", False)):
        async with store.hold(name) as held:
            assert (held.tracker is trackers[name], held.tracker.length) == (is_remembered, 3)


async def test_reminders_are_due_until_cancelled(open_store):
    reminder = ReminderScheduled("ring", "2030-01-01T00:00:00.250+00:00", name="r")
    await say(open_store(), "anna", "remind me", reminder)
    store = open_store()
    assert await store.due_conversations(reminder.due_at - 0.01) == []
    assert await store.due_conversations(reminder.due_at) == ["anna"]
    await say(store, "anna", "no", ReminderCancelled("r"))
    assert await store.due_conversations(reminder.due_at) == []


async def test_a_commit_that_fails_halfway_stores_nothing_and_spares_the_others(store):
    await store.database.change(sa.text("DROP TABLE sportello_outbox"))
    results = await asyncio.gather(
        *(say(store, name, push=name == "b") for name in "abc"), return_exceptions=True
    )
    assert results[1].code == "S008"
    assert [await said(store, name) for name in "abc"] == [["hello"], [], ["hello"]]
    assert {row.user_id for row in await table(store.database, schema.interactions)} == {"a", "c"}


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_plain_turn_takes_a_hold_and_one_flushed_commit(store):
    await say(store, "anna")
    traced = []
    with store.database.reading() as connection:
        connection.connection.driver_connection.set_trace_callback(traced.append)
    await say(store, "anna")
    # A statement is traced again for each trigger that it considers.
    kinds = [statement.split()[0] for statement, _ in groupby(traced)]
    hold, commit = ["UPDATE"], ["INSERT", "INSERT", "UPDATE", *["INSERT"] * 3]
    assert kinds == ["PRAGMA", "BEGIN", *hold, "COMMIT", "PRAGMA", "BEGIN", *commit, "COMMIT"]
    assert [each.split()[-1] for each in traced if "PRAGMA" in each] == ["NORMAL;", "FULL;"]
