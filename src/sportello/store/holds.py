"""One turn at a time for each conversation, across all workers.

Within a process, turns queue on a lock. Between processes, the holder writes a token and an
expiry in the conversation's row and renews it while it works. No connection or transaction stays
open meanwhile. Every write checks the token, so a holder that was overtaken can store nothing.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from secrets import token_hex
from typing import Any
from weakref import WeakValueDictionary

import sqlalchemy as sa

from sportello.core.codes import CONVERSATION_BUSY, STORE_UNAVAILABLE
from sportello.core.errors import SportelloError
from sportello.store.columns import NOW
from sportello.store.database import Database, insert_unless_taken
from sportello.store.prepared import Prepared
from sportello.store.schema import conversations
from sportello.store.settings import StoreSettings

_FIRST_PAUSE, _LONGEST_PAUSE = 0.003, 0.05
_PLACE_KEPT_SECONDS = 0.5

_row = conversations.c
_id, _token = sa.bindparam("key", type_=_row.id.type), sa.bindparam("token", type_=sa.String)
_expiry = NOW + sa.bindparam("seconds", type_=sa.Double)
_mine = (_row.id == _id) & (_row.holder == _token)
_first_in_line = _row.waiter.is_(None) | (_row.waiter == _token) | (_row.waiter_until < NOW)
_free = _row.holder.is_(None) | (_row.held_until < NOW)

_TAKE = (
    conversations.update()
    .where(_row.id == _id, _free, _first_in_line)
    .values(holder=_token, held_until=_expiry, waiter=sa.null())
)
_TAKE_AND_READ = Prepared(_TAKE.returning(_row.history, _row.length))
_READ = sa.select(_row.history, _row.length).where(_mine)
# Without a place in line, a worker with a queue of its own would keep the others out.
_WAIT = (
    conversations.update()
    .where(_row.id == _id, _first_in_line)
    .values(waiter=_token, waiter_until=NOW + _PLACE_KEPT_SECONDS)
)
_RENEW = conversations.update().where(_mine).values(held_until=_expiry)
_RELEASE = Prepared(conversations.update().where(_mine).values(holder=sa.null()))
_DROP_UNUSED = conversations.delete().where(_mine, _row.updated_at.is_(None))


@cache
def _create(dialect: str) -> Prepared:
    insert = insert_unless_taken(dialect, conversations)
    return Prepared(
        insert.values(id=_id, history=_token, length=0, holder=_token, held_until=_expiry)
    )


@dataclass(slots=True)
class Hold:
    conversation_id: str
    token: str
    history: str = ""
    length: int = 0
    is_released: bool = False
    """Set once `finish` is committed, which spares a separate release."""

    @property
    def names(self) -> dict[str, Any]:
        return {"key": self.conversation_id, "token": self.token}

    def take(self, connection: sa.Connection, seconds: float) -> bool:
        """Takes the conversation's row, making it if need be, or else gets in line for it."""
        names = self.names | {"seconds": seconds}
        if connection.dialect.update_returning:
            found = _TAKE_AND_READ.run(connection, names).fetchall()
        else:
            connection.execute(_TAKE, names)
            found = connection.execute(_READ, self.names).fetchall()
        self.history, self.length = found[0] if found else (self.token, 0)
        if found or _create(connection.dialect.name).run(connection, names).rowcount:
            return True
        connection.execute(_WAIT, self.names)
        return False

    def finish(self, connection: sa.Connection, **values: Any) -> None:
        """Updates the conversation's row and lets go of it, or fails the whole transaction."""
        if not _RELEASE.run(connection, self.names | values).rowcount:
            raise STORE_UNAVAILABLE.error(
                "The turn was not stored: this worker lost its hold on the conversation.",
                fix="Send the message again.",
            )


class Holds:
    def __init__(self, database: Database, settings: StoreSettings) -> None:
        self._database = database
        self._seconds = settings.lease_seconds
        self._patience = settings.conversation_wait
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, conversation_id: str) -> AsyncIterator[Hold]:
        hold = Hold(conversation_id, token_hex(16))
        queue = self._queues.setdefault(conversation_id, asyncio.Lock())
        deadline = asyncio.get_running_loop().time() + self._patience
        try:
            async with asyncio.timeout_at(deadline):
                await queue.acquire()
        except TimeoutError:
            raise self._busy() from None
        try:
            await self._wait_for_row(hold, deadline)
            renewing = asyncio.create_task(self._renew(hold))
            try:
                yield hold
            finally:
                renewing.cancel()
                if not hold.is_released:
                    await self._release(hold)
        finally:
            queue.release()

    async def _wait_for_row(self, hold: Hold, deadline: float) -> None:
        take, pause = partial(hold.take, seconds=self._seconds), _FIRST_PAUSE
        try:
            while not await self._database.write(take, durable=False):
                if asyncio.get_running_loop().time() > deadline:
                    raise self._busy()
                await asyncio.sleep(pause)
                pause = min(pause * 1.5, _LONGEST_PAUSE)
        except asyncio.CancelledError:
            await self._release(hold)
            raise

    async def _renew(self, hold: Hold) -> None:
        while True:
            await asyncio.sleep(self._seconds / 4)
            # A missed renewal is harmless: if another worker takes over, the commit is refused.
            with suppress(SportelloError):
                names = hold.names | {"seconds": self._seconds}
                await self._database.change(_RENEW, names, durable=False)

    async def _release(self, hold: Hold) -> None:
        def release(connection: sa.Connection) -> None:
            if not connection.execute(_DROP_UNUSED, hold.names).rowcount:
                _RELEASE.run(connection, hold.names)

        with suppress(SportelloError):  # Then the hold expires by itself.
            await self._database.write(release, durable=False)

    def _busy(self) -> SportelloError:
        return CONVERSATION_BUSY.error(
            f"An earlier turn of this conversation is still running after {self._patience:g} s "
            "(conversation_wait).",
            fix="Send the message again later.",
        )
