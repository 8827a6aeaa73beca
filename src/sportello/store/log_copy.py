"""Copies the log to a separate database, away from the turn.

Each turn notes its row in a backlog, in its own transaction, so an outage there loses nothing.
"""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject
from sportello.store.codes import LOG_DATABASE_DOWN
from sportello.store.database import Database
from sportello.store.engines import Options
from sportello.store.leases import Lease
from sportello.store.migrate import check_encoding, check_log_table
from sportello.store.schema import interactions, log_backlog
from sportello.store.settings import StoreSettings

logger = logging.getLogger(__name__)

_BATCH = 200
_PAUSE_SECONDS = 1
_CHECK_SECONDS = 3
_LEASE_SECONDS = 30


def separate_log(settings: StoreSettings) -> Database:
    options = Options(
        timeout=settings.database_timeout,
        connections=1,
        tls=settings.log_database_tls,
        ca_file=settings.log_database_ca,
    )
    return Database(settings.log_database or "", options)


class LogCopy:
    def __init__(self, database: Database, settings: StoreSettings) -> None:
        self.target = separate_log(settings)
        self._database = database
        self._may_create = settings.log_create_table
        self._lease = Lease(database, "log_copy", _LEASE_SECONDS)
        self._is_working = False

    async def report(self) -> str:
        """Checks the separate database, and says how that went."""
        try:
            async with asyncio.timeout(_CHECK_SECONDS):
                await self.target.write(self._check)
        except TimeoutError:
            return self._failure(f"{self.target.name} does not answer.")
        except SportelloError as error:
            return self._failure(error)
        self._is_working = True
        return f"The check of the log database {self.target.name} passed."

    async def run(self) -> None:
        while True:
            try:
                await self.catch_up()
            except SportelloError as error:
                if self._is_working:
                    logger.warning(self._failure(error))
                self._is_working = False
            await asyncio.sleep(_PAUSE_SECONDS)

    async def catch_up(self) -> None:
        """Empties the backlog, unless another worker is doing so."""
        if not await self._database.rows(log_backlog.select().limit(1)):
            return
        if not self._is_working:
            await self.target.write(self._check)
        while await self._lease.take() and await self._copy_batch():
            if not self._is_working:
                logger.info("The log database %s is being written again.", self.target.name)
            self._is_working = True
        await self._lease.release()

    def close(self) -> None:
        self.target.close()

    async def _copy_batch(self) -> bool:
        oldest = log_backlog.select().order_by(log_backlog.c.seq).limit(_BATCH)
        if not (waiting := await self._database.rows(oldest)):
            return False
        columns = [column for column in interactions.c if column.name != "id"]
        wanted = interactions.c.id.in_({each.row_id for each in waiting})
        rows = await self._database.rows(
            sa.select(*columns).where(wanted).order_by(interactions.c.id)
        )
        await self.target.write(partial(_store_rows, rows=[row._asdict() for row in rows]))
        copied = log_backlog.c.seq.in_([each.seq for each in waiting])
        await self._database.change(log_backlog.delete().where(copied), durable=False)
        return True

    def _check(self, connection: sa.Connection) -> None:
        check_encoding(connection, self.target)
        if not check_log_table(connection, self.target):
            if not self._may_create:
                raise LOG_DATABASE_DOWN.error(
                    f"{self.target.name} has no table {interactions.name}.",
                    fix="Create it, or set log_create_table.",
                )
            interactions.create(connection)
        # These touch no row, but need the rights that the writer will need.
        nothing = interactions.select().where(sa.false())
        connection.execute(interactions.insert().from_select(interactions.c.keys(), nothing))
        connection.execute(interactions.update().where(sa.false()).values(duration_ms=0))

    def _failure(self, cause: SportelloError | str) -> str:
        if isinstance(cause, SportelloError):
            cause = f"{cause.problems[0].message} {cause.problems[0].fix}".strip()
        fix = "Rows wait here until it can be written."
        return str(
            LOG_DATABASE_DOWN.warning(f"The check of the log database failed. {cause}", fix=fix)
        )


def _store_rows(connection: sa.Connection, rows: Sequence[JsonObject]) -> None:
    """A row is known by its time and turn id, so copying it again only brings it up to date."""
    log = interactions.c
    same_time = sa.select(log.ts, log.turn_id, log.id).where(log.ts.in_({r["ts"] for r in rows}))
    known = {(ts, turn_id): row_id for ts, turn_id, row_id in connection.execute(same_time)}
    new = []
    for row in rows:
        if row_id := known.get((row["ts"], row["turn_id"])):
            connection.execute(interactions.update().where(log.id == row_id), row)
        else:
            new.append(row)
    if new:
        connection.execute(interactions.insert(), new)
