"""Databases that releases wrote must keep opening. Never change a file in `released/`."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from sportello.runtime.accounts import Accounts
from sportello.store import history, migrate, schema
from sportello.store.conversations import SqlStore
from sportello.store.handovers import Handovers
from sportello.store.opening import open_database, read_store_settings
from sportello.store.queues import Inbox, Outbox
from sportello.store.turns import Turns
from tests.support.stored_turns import said, say, table


@pytest.fixture(params=migrate.REVISIONS)
def store(request, tmp_path):
    shutil.copy(Path(__file__).parent / "released" / f"{request.param}.db", tmp_path / "old.db")
    settings = read_store_settings(tmp_path, "sqlite:///old.db")
    with closing(open_database(settings)) as database:
        yield SqlStore(database, settings)


@pytest.mark.parametrize("snapshot_every", [10, 10_000], ids=["from the snapshot", "replayed"])
async def test_its_conversations_go_on(store, monkeypatch, snapshot_every):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", snapshot_every)
    async with store.hold("anna") as held:
        assert (held.tracker.state.slots["count"], held.tracker.state.slots["token"]) == (3, "三")
        assert held.tracker.next_reminder.intent == "ring"
        assert (await held.earlier_turn("due")).reply_text == "counted due"
    assert await store.due_conversations(1e11) == ["anna"]
    await say(store, "anna", "again")
    assert (await said(store, "anna"))[2:] == ['/count{"token": "三"}', "again"]


async def test_its_log_queues_accounts_and_settings_are_kept(store):
    database = store.database
    assert [each.feedback for each in await Turns(database).of("anna")] == [None, None, -1, None]
    assert [each.conversation_id for each in await Handovers(database).open()] == ["bruno"]
    [reply] = await Outbox(database).claim(["slack"])
    assert reply.payload["reply"]["text"] == "echo help"
    assert not await Inbox(database).add("slack", "bruno", "event-1", {})
    account = await Accounts(database).sign_in("carla", "only-for-this-test", "127.0.0.1")
    await store.log.refresh()
    assert (account.role, store.log.settings.tool_text_limit) == ("operator", 200)


async def test_its_turns_say_where_they_came_from_and_what_became_of_them(store):
    marks = [(row.origin, row.result) for row in await table(store.database, schema.turns)]
    assert marks == [*[("person", None)] * 3, ("program", None), ("person", "handed_over")]
