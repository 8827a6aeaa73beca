"""A job that only one worker may do at a time, such as polling Telegram."""

from uuid import uuid4

import sqlalchemy as sa

from sportello.store.columns import NOW
from sportello.store.database import Database, insert_new
from sportello.store.schema import leases


class Lease:
    def __init__(self, database: Database, name: str, seconds: float) -> None:
        self._database = database
        self._name = name
        self._seconds = seconds
        self._token = uuid4().hex

    async def take(self) -> bool:
        """Takes or renews the lease for its `seconds`. False while another worker has it."""
        values = {"holder": self._token, "held_until": NOW + self._seconds}
        free = (leases.c.holder == self._token) | (leases.c.held_until < NOW)
        update = leases.update().where(leases.c.name == self._name, free).values(values)

        def take(connection: sa.Connection) -> bool:
            taken = connection.execute(update).rowcount
            return bool(taken) or insert_new(connection, leases, name=self._name, **values)

        return await self._database.write(take, durable=False)

    async def release(self) -> None:
        mine = leases.delete().where(leases.c.name == self._name, leases.c.holder == self._token)
        await self._database.change(mine, durable=False)
