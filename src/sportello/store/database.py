"""A database, and the threads that keep its waits off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from sportello.core.codes import BAD_SETTING, STORE_UNAVAILABLE
from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject
from sportello.store.codes import QUERY_TOO_SLOW
from sportello.store.engines import Options, create_engine, has_lost_its_files
from sportello.store.group_commit import GroupCommit
from sportello.store.urls import describe, parse_url

Result = TypeVar("Result")
Work = Callable[[sa.Connection], Result]

_ATTEMPTS = 3
_DEADLOCK = {"40P01", 1213}
_TIMED_OUT = {"57014", 1969, 3024, sqlite3.SQLITE_INTERRUPT}


class Database:
    """Connects on first use. Every fault of the database is raised as a `SportelloError`."""

    def __init__(self, url: str | sa.URL, options: Options | None = None) -> None:
        self.url = parse_url(url)
        self.options = options or Options()
        if self.options.ca_file and not self.options.ca_file.is_file():
            raise BAD_SETTING.error(f"The certificate file {self.options.ca_file} is missing.")
        self.name = describe(self.url)
        self.engine = create_engine(self.url, self.options)
        self.dialect = self.engine.dialect.name
        self.path = Path(self.name) if self.dialect == "sqlite" else None
        self.has_failed = False
        """Set by any fault, and cleared by whoever has seen the database work again."""
        self._is_orphaned = False
        self._threads = ThreadPoolExecutor(self.options.connections, "sportello-database")
        self._group_commit = GroupCommit(self.writing) if self.path else None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection for code that may block."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error) as error:
            self.has_failed = True
            raise self._explain(error) from error

    @contextmanager
    def writing(self, durable: bool = True) -> Iterator[sa.Connection]:
        """A transaction for code that may block. Unless `durable`, a power cut may undo it."""
        with self.reading() as connection, connection.begin():
            self._begin(connection, durable)
            yield connection

    async def read(self, work: Work[Result]) -> Result:
        """Runs `work(connection)` in a thread."""
        return await self._in_thread(work, None)

    async def write(self, work: Work[Result], *, durable: bool = True) -> Result:
        """Runs `work(connection)` in a thread, all or nothing.

        It runs again after a deadlock or a dropped connection, so it must only use the database.
        """
        if self._group_commit:
            return await self._group_commit.submit(work, durable)
        return await self._in_thread(work, durable)

    async def rows(self, query: sa.Executable) -> Sequence[Any]:
        return await self.read(lambda connection: connection.execute(query).all())

    async def change(
        self, statement: sa.Executable, values: JsonObject | None = None, *, durable: bool = True
    ) -> int:
        """Runs one statement, and gives the number of rows that an UPDATE or DELETE matched."""
        return await self.write(
            lambda connection: connection.execute(statement, values).rowcount, durable=durable
        )

    async def ping(self) -> None:
        await self.rows(sa.select(1))

    def close(self) -> None:
        if self._group_commit:
            self._group_commit.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()

    def _begin(self, connection: sa.Connection, durable: bool) -> None:
        if self.path:
            if durable:
                self._require_files(connection, self.path)
            driver: Any = connection.connection.driver_connection
            level = "FULL" if durable and self.options.fsync else "NORMAL"
            driver.executescript(f"PRAGMA synchronous = {level}; BEGIN IMMEDIATE")
        elif self.dialect == "postgresql" and not durable:
            connection.exec_driver_sql("SET LOCAL synchronous_commit = off")

    def _require_files(self, connection: sa.Connection, path: Path) -> None:
        self._is_orphaned = self._is_orphaned or has_lost_its_files(connection, path)
        if self._is_orphaned:
            raise STORE_UNAVAILABLE.error(
                f"The database {self.name}, or its -wal file, was deleted or replaced while open.",
                fix="Restart the server. Stop it before you delete or restore a database.",
            )

    async def _in_thread(self, work: Work[Result], durable: bool | None) -> Result:
        running = asyncio.get_running_loop().run_in_executor(
            self._threads, self._run, work, durable
        )
        try:
            # The driver's own limits come first. This one is for a server that has frozen.
            # Not `wait_for`, which on Python 3.11 can swallow a cancellation.
            async with asyncio.timeout(2 * self.options.timeout + 1):
                return await running
        except TimeoutError:
            raise STORE_UNAVAILABLE.error(f"The database {self.name} does not answer.") from None

    def _run(self, work: Work[Result], durable: bool | None) -> Result:
        """With `durable` as `None`, nothing is committed."""
        attempts = 0
        while True:
            attempts += 1
            with self.reading() as connection:
                try:
                    if durable is not None:
                        self._begin(connection, durable)
                    result = work(connection)
                except sa.exc.DBAPIError as error:
                    passing = error.connection_invalidated or _code(error) in _DEADLOCK
                    if passing and attempts < _ATTEMPTS:
                        continue
                    raise
                # A failed commit is never repeated, since it may have gone through.
                if durable is not None:
                    connection.commit()
                return result

    def _explain(self, error: Exception) -> SportelloError:
        if self.options.read_only and _code(error) in _TIMED_OUT:
            return QUERY_TOO_SLOW.error(
                f"The query took more than {self.options.timeout:g} s.",
                fix="Choose a shorter period.",
            )
        # Only the first line: the rest can quote what a person wrote.
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")
        return STORE_UNAVAILABLE.error(f"The database {self.name} cannot be used: {cause}.")


def _code(error: Exception) -> object:
    """The driver's own code for a fault."""
    cause = getattr(error, "orig", error)
    named = getattr(cause, "sqlstate", None), getattr(cause, "sqlite_errorcode", None)
    number = cause.args[0] if cause.args and isinstance(cause.args[0], int) else None
    return number or named[0] or named[1]


def insert_new(connection: sa.Connection, table: sa.Table, **values: Any) -> bool:
    """Inserts a row unless its key is taken, and says whether it did."""
    statement = insert_unless_taken(connection.dialect.name, table)
    return bool(connection.execute(statement.values(values)).rowcount)


def insert_unless_taken(dialect: str, table: sa.Table) -> sa.Insert:
    statement = table.insert().prefix_with("OR", dialect="sqlite").prefix_with("IGNORE")
    if dialect == "postgresql":
        from sqlalchemy.dialects.postgresql import insert

        statement = insert(table).on_conflict_do_nothing()
    return statement.execution_options(preserve_rowcount=True)
