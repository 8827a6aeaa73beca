"""Small named JSON values that all workers share: generated secrets and saved settings."""

from typing import Any

import sqlalchemy as sa

from sportello.core.jsontext import dumps, loads
from sportello.store.database import Database, insert_new
from sportello.store.schema import named_values


class Values:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> Any:
        """`None` when there is no such value."""
        return await self._database.read(lambda connection: read_value(connection, name))

    async def get_or_create(self, name: str, value: Any) -> Any:
        """The stored value. When several workers offer one at once, all get the same."""

        def create(connection: sa.Connection) -> Any:
            insert_new(connection, named_values, name=name, value=dumps(value).decode())
            return read_value(connection, name)

        stored = await self.get(name)
        return await self._database.write(create) if stored is None else stored

    async def set(self, name: str, value: Any) -> None:
        text = dumps(value).decode()
        update = named_values.update().where(named_values.c.name == name).values(value=text)

        def replace(connection: sa.Connection) -> None:
            if not insert_new(connection, named_values, name=name, value=text):
                connection.execute(update)

        await self._database.write(replace)

    async def pop(self, name: str) -> Any:
        """Removes the value. Of several callers, only one gets it; the others get `None`."""
        delete = named_values.delete().where(named_values.c.name == name)

        def take(connection: sa.Connection) -> Any:
            value = read_value(connection, name)
            return value if connection.execute(delete).rowcount else None

        return await self._database.write(take)


def read_value(connection: sa.Connection, name: str) -> Any:
    text = connection.scalar(sa.select(named_values.c.value).where(named_values.c.name == name))
    return None if text is None else loads(text)
