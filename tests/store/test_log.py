import time

import pytest

from sportello.core.errors import SportelloError
from sportello.core.events import ReminderScheduled
from sportello.core.turn import Source, ToolCall
from sportello.store import schema
from sportello.store.housekeeping import DAY, Housekeeper
from sportello.store.lessons import Signatures
from sportello.store.queues import Inbox
from sportello.store.settings import StoreSettings
from sportello.store.turns import Turns
from tests.support.stored_turns import said, say, table, turn_for


async def test_a_row_begins_incomplete_and_is_finished_in_place(store):
    async with store.hold("anna") as held:
        turn = turn_for(held, "ciao 😀", sources=[Source("vpn", score=0.5)], received_at=1e9 + 0.25)
        await held.begin(turn)
        await held.begin(turn)
        [begun] = await table(store.database, schema.interactions)
        assert (begun.outcome, begun.question, begun.delivered) == ("incomplete", "ciao 😀", None)
        assert await Turns(store.database).of("anna") == []
        await held.commit(turn)
    [row] = await table(store.database, schema.interactions)
    assert (row.id, row.outcome, row.delivered) == (begun.id, "generated", "echo ciao 😀")
    assert (row.ts.isoformat(), row.recall_top_score) == ("2001-09-09T01:46:40.250000", 0.5)
    [stored] = await Turns(store.database).of("anna")
    assert (stored.id, stored.turn.to_json()) == (row.id, turn.to_json())


async def test_new_turns_can_be_followed_and_rated(open_store):
    store, turns = open_store(), Turns(open_store().database)
    first = await say(store, "anna", "one")
    [seen] = await turns.after({"anna": 0, "nobody": 0})
    assert await turns.after({"anna": seen.id}) == []
    for name in ("anna", "bruno"):
        await say(store, name, "two")
    assert [each.turn.text for each in await turns.after({"anna": seen.id})] == ["two"]

    assert await turns.set_feedback("anna", first.id, -1)
    assert not await turns.set_feedback("bruno", first.id, 1)
    assert not await turns.set_feedback("anna", "\x00", 1)
    assert [each.feedback for each in await turns.of("anna")] == [-1, None]
    await Signatures(store.database).sign("example", "ada", [seen.id])
    assert [row.reviewed for row in await table(store.database, schema.turns)] == [1, 0, 0]


async def test_saved_settings_reach_other_workers_but_a_variable_wins(open_store, monkeypatch):
    monkeypatch.setenv("SPORTELLO_LOG_TOOL_OUTPUT", "false")
    await open_store().log.save_settings({"log_tool_input": True, "log_tool_output": True})
    store = open_store()
    with pytest.raises(SportelloError, match="tool_text_limit"):
        await store.log.save_settings({"tool_text_limit": 1})
    await store.start()
    await say(store, "anna", tools=[ToolCall("t", "in", "out")])
    [row] = await table(store.database, schema.interactions)
    assert (row.tool_input, row.tool_output) == ('[{"tool":"t","input":"in"}]', None)


async def test_retention_counts_from_utc_midnight(open_store):
    store, midnight = open_store(retention_days=2), 20_000 * DAY
    await say(store, "anna", "old", received_at=midnight - 2 * DAY - 0.01)
    await say(store, "anna", "kept", received_at=midnight - 2 * DAY)
    await Housekeeper(store.database, StoreSettings(), store.log, None).sweep(midnight + 80_000)
    assert [row.question for row in await table(store.database, schema.interactions)] == ["kept"]
    assert len(await table(store.database, schema.turns)) == 1
    assert await said(store, "anna") == ["old", "kept"]


async def test_idle_conversations_go_unless_a_reminder_is_pending(store):
    await say(store, "idle")
    await say(store, "waiting", "hello", ReminderScheduled("ring", "2999-01-01T00:00:00+00:00"))
    await Inbox(store.database).add("slack", "idle", "key", {})
    keeper = Housekeeper(store.database, StoreSettings(conversation_days=5), store.log, None)
    await keeper.sweep(time.time() + 2 * DAY)
    assert await said(store, "idle") and await table(store.database, schema.inbox)
    await keeper.sweep(time.time() + 6 * DAY)
    assert (await said(store, "idle"), await said(store, "waiting")) == ([], ["hello"])
    assert await table(store.database, schema.inbox) == []
    await say(store, "idle", "back")
    assert await said(store, "idle") == ["back"]
