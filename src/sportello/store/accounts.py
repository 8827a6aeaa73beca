"""The table of accounts. Passwords are hashed before they get here."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from sportello.store.database import Database, insert_new
from sportello.store.schema import accounts

Role = Literal["admin", "operator", "user"]


class StoredAccount(NamedTuple):
    name: str
    password_hash: str
    role: Role


class AccountTable:
    """`add`, `set_hash` and `remove` say whether they changed anything."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> StoredAccount | None:
        return next(iter(await self._select(accounts.c.name == name)), None)

    async def all(self) -> list[StoredAccount]:
        return sorted(await self._select(sa.true()))

    async def add(self, name: str, password_hash: str, role: Role) -> bool:
        row = StoredAccount(name, password_hash, role)._asdict()
        return await self._database.write(
            lambda connection: insert_new(connection, accounts, **row)
        )

    async def set_hash(self, name: str, password_hash: str) -> bool:
        update = accounts.update().where(accounts.c.name == name)
        return bool(await self._database.change(update.values(password_hash=password_hash)))

    async def remove(self, name: str) -> bool:
        return bool(await self._database.change(accounts.delete().where(accounts.c.name == name)))

    async def _select(self, condition: sa.ColumnElement[bool]) -> list[StoredAccount]:
        rows = await self._database.rows(accounts.select().where(condition))
        return [StoredAccount(*row) for row in rows]
