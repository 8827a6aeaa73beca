"""The store behind every turn. An acknowledged turn is stored once and whole."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from secrets import token_hex

import sqlalchemy as sa

from sportello.core.events import AgentUttered, BotUttered, Event
from sportello.core.jsontext import JsonObject
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn
from sportello.store.database import Database
from sportello.store.handovers import record_handovers
from sportello.store.history import Addition, load_tracker, read_events
from sportello.store.holds import Hold, Holds
from sportello.store.housekeeping import Housekeeper
from sportello.store.log import InteractionLog
from sportello.store.log_copy import LogCopy
from sportello.store.queues import queue_row
from sportello.store.schema import conversations, named_values, outbox
from sportello.store.settings import StoreSettings
from sportello.store.tracker_cache import TrackerCache
from sportello.store.turns import Turns

_DUE_AT_ONCE = 200
_ROOM_FOR_A_TURN = 256 * 1024
"""Bytes. A full disk may still take a smaller write."""


class SqlStore:
    """Implements `core.storage.ConversationStore`. Closing it leaves the database open."""

    def __init__(self, database: Database, settings: StoreSettings) -> None:
        self.database = database
        self.log = InteractionLog(database, settings)
        self.trackers = TrackerCache(settings.cached_events)
        self._holds = Holds(database, settings)
        self._copy = LogCopy(database, settings) if settings.log_database else None
        self._housekeeper = Housekeeper(database, settings, self.log, self._copy)
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> list[str]:
        """Starts retention and the log's copying. Gives what to tell the owner."""
        await self.log.refresh()
        self._tasks.append(asyncio.create_task(self._housekeeper.run()))
        if not self._copy:
            return []
        report = await self._copy.report()
        self._tasks.append(asyncio.create_task(self._copy.run()))
        return [report]

    @asynccontextmanager
    async def hold(self, conversation_id: str) -> AsyncIterator["Held"]:
        async with self._holds.take(conversation_id) as hold:
            tracker = self.trackers.take(hold) or Tracker(conversation_id)
            if tracker.length < hold.length:
                tracker = await self.database.read(partial(load_tracker, hold=hold, known=tracker))
            yield Held(self, hold, tracker)

    async def events(self, conversation_id: str) -> list[Event]:
        return await self.database.read(partial(read_events, conversation_id=conversation_id))

    async def due_conversations(self, now: float) -> list[str]:
        row = conversations.c
        query = sa.select(row.id).where(row.wake_at <= now).order_by(row.wake_at)
        return [found.id for found in await self.database.rows(query.limit(_DUE_AT_ONCE))]

    async def check(self) -> None:
        """Raises unless a turn can be stored. It leaves nothing behind."""
        # A rehearsal uses up one of the log's ids, so it waits until there is reason to doubt.
        is_in_doubt = self.database.has_failed
        name, filler = token_hex(16), token_hex(_ROOM_FOR_A_TURN // 2) if is_in_doubt else ""

        def write(connection: sa.Connection) -> None:
            if is_in_doubt:
                self._rehearse(connection, name)
            connection.execute(named_values.insert().values(name=name, value=filler))
            connection.execute(named_values.delete().where(named_values.c.name == name))

        await self.database.write(write)
        if is_in_doubt:
            self.database.has_failed = False

    def _rehearse(self, connection: sa.Connection, name: str) -> None:
        hold, turn = Hold(name, name), Turn(name, "", events=[BotUttered("")])
        with connection.begin_nested() as rehearsal:
            hold.take(connection, seconds=1)
            addition = Addition(hold, Tracker(name), turn.events)
            addition.write(connection, last_turn=self.log.entry(turn).write(connection))
            rehearsal.rollback()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks.clear()
        if self._copy:
            self._copy.close()


class Held:
    """Implements `core.storage.HeldConversation`. The commit also ends the hold."""

    def __init__(self, store: SqlStore, hold: Hold, tracker: Tracker) -> None:
        self.tracker = tracker
        self._store, self._database, self._hold = store, store.database, hold
        self._is_cleared = False
        self._row_id: int | None = None
        self._unmasked: str | None = None

    async def earlier_turn(self, message_id: str) -> Turn | None:
        return await Turns(self._database).for_message(self._hold.conversation_id, message_id)

    async def stored_events(self, positions: range) -> list[Event]:
        return await self._database.read(
            lambda connection: read_events(connection, self._hold.conversation_id, positions)
        )

    def clear(self) -> None:
        self.tracker, self._is_cleared = Tracker(self._hold.conversation_id), True

    def keep_for_operator(self, text: str) -> None:
        self._unmasked = text

    async def begin(self, turn: Turn) -> None:
        entry = self._store.log.entry(turn, finished=False)
        self._row_id = await self._database.write(partial(entry.write, row_id=self._row_id))

    async def commit(self, turn: Turn) -> None:
        entry = self._store.log.entry(turn)
        addition = Addition(self._hold, self.tracker, turn.events, replace=self._is_cleared)
        pushed = self._pushed(turn) if turn.push else []

        def write(connection: sa.Connection) -> None:
            addition.write(connection, last_turn=entry.write(connection, self._row_id))
            if pushed:
                connection.execute(outbox.insert(), pushed)
            record_handovers(connection, turn, self._unmasked)

        await self._database.write(write)
        self._hold.is_released = True
        self._store.trackers.put(self.tracker, addition.history)

    def _pushed(self, turn: Turn) -> list[JsonObject]:
        heard = self.tracker.last_heard
        about = {"metadata": heard.metadata if heard else {}, "turn_id": turn.id}
        return [
            queue_row(turn.channel, turn.conversation_id, {"reply": event.to_json(), **about})
            for event in turn.events
            if isinstance(event, BotUttered | AgentUttered)
        ]
