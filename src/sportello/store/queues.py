"""Durable queues: replies to deliver, and messages to handle after they were acknowledged.

An item is delivered at least once, and in order within its conversation.
"""

import time
from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

import sqlalchemy as sa

from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.store import schema
from sportello.store.columns import NOW
from sportello.store.database import Database, insert_new
from sportello.store.log_rows import digest


class Item(NamedTuple):
    id: int
    channel: str
    conversation_id: str
    payload: JsonObject
    attempts: int
    """Claims so far, this one included."""
    queued_at: float


def queue_row(channel: str, conversation_id: str, payload: JsonObject) -> JsonObject:
    return {
        "channel": channel[:255],
        "conversation_id": conversation_id,
        "queued_at": time.time(),
        "ready_at": 0,
        "attempts": 0,
        "payload": dumps(payload).decode(),
    }


class _Queue:
    table: ClassVar[sa.Table]

    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(
        self,
        channels: Collection[str],
        *,
        conversations: Collection[str] | None = None,
        seconds: float = 30,
        limit: int = 20,
    ) -> list[Item]:
        """Each conversation's oldest item, if it is ready. After `seconds` it is free again."""
        row = self.table.c
        oldest = (
            sa.select(sa.func.min(row.id))
            .where(row.channel.in_(channels))
            .group_by(row.channel, row.conversation_id)
        )
        if conversations is not None:
            oldest = oldest.where(row.conversation_id.in_(conversations))
        query = self.table.select().where(row.id.in_(oldest), row.ready_at <= NOW)
        ready = [
            Item(r.id, r.channel, r.conversation_id, loads(r.payload), r.attempts + 1, r.queued_at)
            for r in await self._database.rows(query.order_by(row.id).limit(limit))
        ]
        if not ready:
            return []
        return await self._database.write(
            lambda connection: self._take(connection, ready, seconds), durable=False
        )

    async def done(self, item: Item) -> None:
        delete = self.table.delete().where(self.table.c.id == item.id)
        await self._database.change(delete, durable=False)

    async def retry(self, item: Item, delay: float) -> None:
        """Keeps the item, and those behind it, from every worker for `delay` seconds.

        Progress that was noted in its payload is stored too.
        """
        row = self.table.c
        mine = self.table.update().where(row.id == item.id, row.attempts == item.attempts)
        later = mine.values(ready_at=NOW + delay, payload=dumps(item.payload).decode())
        await self._database.change(later, durable=False)

    def _take(self, connection: sa.Connection, items: Sequence[Item], seconds: float) -> list[Item]:
        """Those that no other worker took since they were read."""
        row = self.table.c
        update = self.table.update().values(ready_at=NOW + seconds, attempts=row.attempts + 1)
        return [
            item
            for item in items
            if connection.execute(
                update.where(row.id == item.id, row.attempts < item.attempts, row.ready_at <= NOW)
            ).rowcount
        ]


class Outbox(_Queue):
    table = schema.outbox

    async def add(self, channel: str, conversation_id: str, payload: JsonObject) -> None:
        await self._database.change(
            self.table.insert(), queue_row(channel, conversation_id, payload)
        )

    async def is_waiting(self, channel: str, conversation_id: str) -> bool:
        """Whether any reply of the conversation has yet to be delivered."""
        row = self.table.c
        query = sa.select(row.id).where(
            row.channel == channel, row.conversation_id == conversation_id
        )
        return bool(await self._database.rows(query.limit(1)))


class Inbox(_Queue):
    table = schema.inbox

    async def add(self, channel: str, conversation_id: str, key: str, payload: JsonObject) -> bool:
        """False if the channel delivered `key` before."""
        receipt = _receipt(channel, key)
        row = queue_row(channel, conversation_id, payload)

        def add(connection: sa.Connection) -> bool:
            if is_new := insert_new(connection, schema.receipts, **receipt):
                connection.execute(self.table.insert(), row)
            return is_new

        return await self._database.write(add)

    async def ignore(self, channel: str, key: str) -> None:
        """From now on, `key` counts as delivered."""
        receipt = _receipt(channel, key)
        await self._database.write(lambda each: insert_new(each, schema.receipts, **receipt))


def _receipt(channel: str, key: str) -> JsonObject:
    return {"digest": digest(channel, key), "received_at": time.time()}
