"""A log to read: through connections of its own, which cannot write and have a time limit."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self, TypeVar

import sqlalchemy as sa

from sportello.core.errors import SportelloError
from sportello.monitor.codes import NOT_A_LOG
from sportello.monitor.log import tables
from sportello.monitor.log.reader import Reader
from sportello.monitor.log.tally import tally_day
from sportello.store import schema
from sportello.store.database import Database
from sportello.store.engines import Options
from sportello.store.search_index import TEXTS_AT_ONCE, LogIndex, add_fold_function

Result = TypeVar("Result")

READERS = 3

logger = logging.getLogger(__name__)


class LogSource:
    def __init__(
        self, url: str | sa.URL, options: Options, table: str = schema.interactions.name
    ) -> None:
        self.database = Database(url, replace(options, read_only=True, connections=READERS))
        self.table = table
        self._index: LogIndex | None = None
        self._layout: tuple[tables.Rows, tables.Rows] | None = None
        if self.database.path:
            add_fold_function(self.database)

    @classmethod
    def own(cls, database: Database, seconds: float) -> Self:
        """Sportello's log. On SQLite it gets an index."""
        source = cls(database.url, replace(database.options, timeout=seconds))
        if database.path:
            source._index = LogIndex(database, database.path, source.database.options)
        return source

    async def rows(self) -> tables.Rows:
        """Which columns this log has."""
        return (await self._inspected())[0]

    async def read(self, work: Callable[[Reader], Result], *, searches: bool = False) -> Result:
        """For figures and lists. While the index is far behind, the log itself is read."""
        rows, indexed = await self._inspected()
        if self._index is None:
            return await self.look_up(work)
        if await asyncio.to_thread(_catch_up, self._index, searches):
            return await self._index.reader.read(lambda each: work(Reader(each, rows, indexed)))
        return await self.look_up(work)

    async def look_up(self, work: Callable[[Reader], Result]) -> Result:
        """For single turns and conversations, which need no index."""
        rows = await self.rows()
        return await self.database.read(lambda each: work(Reader(each, rows, rows)))

    async def index_more(self) -> bool:
        """Does a fraction of a second's work on the index, and says whether more is waiting."""
        if self._index is None:
            return False
        _, indexed = await self._inspected()
        return await asyncio.to_thread(_index_more, self._index, indexed)

    def close(self) -> None:
        self.database.close()
        if self._index:
            self._index.close()

    async def _inspected(self) -> tuple[tables.Rows, tables.Rows]:
        if self._layout is None:
            rows = await self.database.read(self._inspect)
            self._layout = rows, tables.indexed_rows(rows)
        return self._layout

    def _inspect(self, connection: sa.Connection) -> tables.Rows:
        where = f'The table "{self.table}" in {self.database.name}'
        present = _columns_of(connection, self.table)
        if not present:
            fix = "Check its name, and that the user may SELECT from it."
            raise NOT_A_LOG.error(f"{where} is missing or cannot be read.", fix=fix)
        required = [name for name in tables.COLUMNS if name not in tables.OPTIONAL_COLUMNS]
        if missing := [name for name in required if name not in present]:
            raise NOT_A_LOG.error(f"{where} lacks the columns {', '.join(missing)}.")
        is_default = self.table == schema.interactions.name
        has_turns = is_default and bool(_columns_of(connection, schema.turns.name))
        icu = sa.text("SELECT count(*) FROM pg_collation WHERE collname = 'und-x-icu'")
        has_icu = self.database.dialect == "postgresql" and bool(connection.scalar(icu))
        collation = tables.Collation(self.database.dialect, has_icu)
        return tables.log_rows(self.table, present, has_turns, collation)


def _columns_of(connection: sa.Connection, name: str) -> set[str]:
    """Asking for no rows needs no more rights than the pages do, and works on a view too."""
    namespace, _, name = name.rpartition(".")
    table = sa.table(name, schema=namespace or None)
    try:
        found = connection.execute(sa.select(sa.text("*")).select_from(table).limit(0))
    except sa.exc.DBAPIError as error:
        if error.connection_invalidated:
            raise
        connection.rollback()
        return set()
    with found:
        return {column.lower() for column in found.keys()}  # noqa: SIM118 (not a dict)


def _catch_up(index: LogIndex, with_texts: bool) -> bool:
    try:
        return index.catch_up(with_texts=with_texts)
    except (SportelloError, OSError) as error:
        logger.warning("The monitor reads the log without its index: %s", error)
        return False


def _index_more(index: LogIndex, indexed: tables.Rows) -> bool:
    """Rows first, then days, then texts: the order in which pages become quick."""
    rows, texts = index.backlog()
    if rows and index.add_rows():
        return True
    if index.add_day(partial(tally_day, indexed)):
        return True
    # A few texts can wait for a search, which saves a busy server many small writes.
    if texts > TEXTS_AT_ONCE // 2 and index.add_texts():
        return True
    index.prune_changes()
    return False
