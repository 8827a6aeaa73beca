"""Deletes what is past its time, a little at once, so that turns do not wait for it."""

import asyncio
import logging
import time
from collections.abc import Sequence, Sized
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from sportello.core.errors import SportelloError
from sportello.store import schema
from sportello.store.columns import NOW
from sportello.store.database import Database, Work
from sportello.store.leases import Lease
from sportello.store.log import InteractionLog
from sportello.store.log_copy import LogCopy
from sportello.store.log_rows import log_time
from sportello.store.search_index import forget_deleted
from sportello.store.settings import StoreSettings

logger = logging.getLogger(__name__)

DAY = 86_400
QUEUE_DAYS = 3
"""How long an undelivered item is kept."""
RECEIPT_DAYS = 8
"""How long a delivery is remembered. WhatsApp repeats one for up to a week."""

_REFRESH_SECONDS = 5
_SWEEP_SECONDS = 3600
_ROWS_AT_ONCE, _CONVERSATIONS_AT_ONCE = 1000, 100


class Housekeeper:
    def __init__(
        self, database: Database, settings: StoreSettings, log: InteractionLog, copy: LogCopy | None
    ) -> None:
        self._database, self._log, self._copy = database, log, copy
        self._conversation_days = settings.conversation_days

    async def run(self) -> None:
        """Follows the saved settings; sweeps every hour, and when `retention_days` changes."""
        lease, swept = Lease(self._database, "housekeeping", 60), None
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            with suppress(SportelloError):  # Turns report an outage; the last settings still hold.
                await self._log.refresh()
            due = (time.time() // _SWEEP_SECONDS, self._log.settings.retention_days)
            try:
                if due != swept and await lease.take():
                    swept = due
                    await self.sweep(time.time())
                    await lease.release()
            except SportelloError as error:
                logger.warning("Old rows are left until the next sweep. %s", error)
                swept = due

    async def sweep(self, now: float) -> None:
        await self._database.write(partial(_drop_stale_items, now=now))
        if self._conversation_days:
            before = now - self._conversation_days * DAY
            await _repeat(self._database, partial(_drop_conversations, before=before))
        if days := self._log.settings.retention_days:
            before = _kept_since(now, days)
            old = schema.handovers.delete().where(schema.handovers.c.closed_at < before)
            await self._database.change(old)
            if await _repeat(self._database, partial(_drop_turns, before=before)):
                await asyncio.to_thread(forget_deleted, self._database)
            if self._copy:
                await _repeat(self._copy.target, partial(_drop_log_rows, before=before))


async def count_expired(database: Database, retention_days: int) -> int:
    """The turns that the next sweep would delete."""
    is_old = schema.interactions.c.ts < log_time(_kept_since(time.time(), retention_days))
    return int((await database.rows(sa.select(sa.func.count()).where(is_old)))[0][0])


def _kept_since(now: float, days: int) -> float:
    return (now // DAY - days) * DAY


async def _repeat(database: Database, drop_some: Work[Sized]) -> int:
    total = 0
    while dropped := await database.write(drop_some, durable=False):
        total += len(dropped)
        await asyncio.sleep(0.05)  # Lets other processes have SQLite's write lock.
    return total


def _drop_log_rows(connection: sa.Connection, before: float) -> Sequence[int]:
    log = schema.interactions
    old = sa.select(log.c.id).where(log.c.ts < log_time(before)).limit(_ROWS_AT_ONCE)
    ids = connection.scalars(old).all()
    connection.execute(log.delete().where(log.c.id.in_(ids)))
    return ids


def _drop_turns(connection: sa.Connection, before: float) -> Sequence[int]:
    ids = _drop_log_rows(connection, before)
    connection.execute(schema.turns.delete().where(schema.turns.c.id.in_(ids)))
    return ids


def _drop_conversations(connection: sa.Connection, before: float) -> Sequence[str]:
    row = schema.conversations.c
    idle = sa.select(row.id).where(
        row.updated_at < before,
        row.wake_at.is_(None),
        row.holder.is_(None) | (row.held_until < NOW),
    )
    ids = connection.scalars(idle.limit(_CONVERSATIONS_AT_ONCE).with_for_update()).all()
    connection.execute(schema.conversations.delete().where(row.id.in_(ids)))
    for table in (schema.events, schema.snapshots, schema.handovers):
        connection.execute(table.delete().where(table.c.conversation_id.in_(ids)))
    return ids


def _drop_stale_items(connection: sa.Connection, now: float) -> None:
    for queue in (schema.outbox, schema.inbox):
        connection.execute(queue.delete().where(queue.c.queued_at < now - QUEUE_DAYS * DAY))
    before = now - RECEIPT_DAYS * DAY
    connection.execute(schema.receipts.delete().where(schema.receipts.c.received_at < before))
