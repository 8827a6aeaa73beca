"""Who settled which turns on the monitor's Review page, and when."""

import time
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from sportello.core.jsontext import dumps, loads
from sportello.store.database import Database, insert_new
from sportello.store.schema import lessons, turns


class Signature(NamedTuple):
    author: str
    taught_at: float
    turns: list[int]


class Signatures:
    """By the lesson's name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> dict[str, Signature]:
        rows = await self._database.rows(lessons.select())
        return {row.name: Signature(row.author, row.taught_at, loads(row.turns)) for row in rows}

    async def sign(self, name: str, author: str, settled: Collection[int] = ()) -> None:
        """Takes the turns off the Review page. They join those that the lesson settled before."""

        def sign(connection: sa.Connection) -> None:
            ids = dumps(sorted({*_turns_of(connection, name), *settled})).decode()
            values = {"author": author, "taught_at": time.time(), "turns": ids}
            if not insert_new(connection, lessons, name=name, **values):
                connection.execute(lessons.update().where(lessons.c.name == name).values(values))
            _mark(connection, settled, reviewed=True)

        await self._database.write(sign)

    async def rename(self, name: str, new_name: str) -> None:
        def rename(connection: sa.Connection) -> None:
            connection.execute(lessons.delete().where(lessons.c.name == new_name))
            connection.execute(lessons.update().where(lessons.c.name == name).values(name=new_name))

        if name != new_name:
            await self._database.write(rename)

    async def withdraw(self, name: str) -> None:
        """Puts the lesson's turns back on the Review page."""

        def withdraw(connection: sa.Connection) -> None:
            _mark(connection, _turns_of(connection, name), reviewed=False)
            connection.execute(lessons.delete().where(lessons.c.name == name))

        await self._database.write(withdraw)


def _turns_of(connection: sa.Connection, name: str) -> list[int]:
    stored = connection.scalar(sa.select(lessons.c.turns).where(lessons.c.name == name))
    return list(loads(stored or "[]"))


def _mark(connection: sa.Connection, ids: Collection[int], *, reviewed: bool) -> None:
    connection.execute(turns.update().where(turns.c.id.in_(ids)).values(reviewed=reviewed))
