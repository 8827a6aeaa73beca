"""Writes this release's database, which every later one must open. Run it once for each schema:

python -m tests.store.released.write
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import sportello
from sportello.core.events import ReminderScheduled
from sportello.core.requests import AppendEvents, Message
from sportello.core.turn import Step
from sportello.runtime.accounts import Accounts
from sportello.store import history, migrate, schema
from sportello.store.conversations import SqlStore
from sportello.store.opening import open_database, read_store_settings
from sportello.store.queues import Inbox
from sportello.store.turns import Turns
from sportello.store.values import Values
from tests.support import counter_bot
from tests.support.folders import write_files
from tests.support.stored_turns import say


async def fill(folder, store):
    database, model = store.database, sportello.train(folder)
    async with sportello.Assistant(model, folder=folder, store=store) as assistant:
        for token in ("uno", "due", "三"):
            text = counter_bot.message("count", token)
            turn = await assistant.handle("anna", Message(text, message_id=token))
        reminder = ReminderScheduled("ring", "2999-01-01T00:00:00+00:00", kill_on_user_msg=False)
        await assistant.handle("anna", AppendEvents([reminder]))
    await Turns(database).set_feedback("anna", turn.id, -1)
    await say(store, "bruno", "help", push=True, channel="slack", steps=[Step("repair", "handoff")])
    await Inbox(database).add("slack", "bruno", "event-1", {"text": "still there?"})
    await Accounts(database).add("carla", "only-for-this-test", "operator")
    await Values(database).set("log_settings", {"tool_text_limit": 200})
    await database.change(schema.interactions.update().values(instance="example"))


def main():
    target = Path(__file__).with_name(f"{migrate.REVISIONS[-1]}.db")
    with tempfile.TemporaryDirectory() as scratch, patch.object(history, "SNAPSHOT_EVERY", 10):
        folder = write_files(Path(scratch), counter_bot.FILES | {"actions.py": counter_bot.ACTIONS})
        settings = read_store_settings(folder)
        with closing(open_database(settings)) as database:
            asyncio.run(fill(folder, SqlStore(database, settings)))
        with closing(sqlite3.connect(database.path)) as written:
            written.execute("VACUUM INTO ?", [str(target)])


if __name__ == "__main__":
    main()
