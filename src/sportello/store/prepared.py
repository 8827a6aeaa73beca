"""The statements that every turn runs.

SQLite answers them in less time than SQLAlchemy needs to pass them on, so there they are compiled
once and given straight to the driver. Their values must be plain: numbers, text or `None`.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from sportello.core.jsontext import JsonObject

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    def __init__(self, statement: sa.Insert | sa.Update) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], tuple[str, JsonObject]] = {}

    def run(self, connection: sa.Connection, values: JsonObject) -> Any:
        """Gives a result with `rowcount` and `fetchall`."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, values)
        sql, constants = self._for_sqlite(values)
        return _driver(connection).execute(sql, constants | values)

    def run_many(self, connection: sa.Connection, rows: Sequence[JsonObject]) -> None:
        if connection.dialect.name != "sqlite":
            connection.execute(self._statement, rows)
        else:
            _driver(connection).executemany(self._for_sqlite(rows[0])[0], rows)

    def insert(self, connection: sa.Connection, row: JsonObject) -> int:
        """Gives the new row's id."""
        result = self.run(connection, row)
        is_sqlite = connection.dialect.name == "sqlite"
        return int(result.lastrowid if is_sqlite else result.inserted_primary_key[0])

    def _for_sqlite(self, values: JsonObject) -> tuple[str, JsonObject]:
        names = tuple(values)
        if names not in self._compiled:
            compiled = self._statement.compile(dialect=_SQLITE, column_keys=names)
            self._compiled[names] = str(compiled), dict(compiled.params)
        return self._compiled[names]


def _driver(connection: sa.Connection) -> Any:
    return connection.connection.driver_connection
