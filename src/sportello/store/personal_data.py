"""Everything stored about a conversation: to hand over, or to erase."""

import asyncio
from collections.abc import Iterator
from functools import partial

import sqlalchemy as sa

from sportello.core.jsontext import JsonObject, loads
from sportello.store import schema
from sportello.store.columns import Json
from sportello.store.database import Database
from sportello.store.history import read_events
from sportello.store.holds import Hold, Holds
from sportello.store.log_copy import separate_log
from sportello.store.search_index import forget_deleted
from sportello.store.settings import StoreSettings

_PAGE = 500
_BESIDE_EVENTS = {
    "turns": schema.turns,
    "handovers": schema.handovers,
    "queued_messages": schema.inbox,
    "queued_replies": schema.outbox,
}


def export_all(database: Database) -> Iterator[JsonObject]:
    """Each conversation's events. No transaction stays open while the caller writes them out."""
    row, last = schema.conversations.c, ""
    while True:
        page = sa.select(row.id).where(row.id > last, row.length > 0).order_by(row.id).limit(_PAGE)
        with database.reading() as connection:
            ids = connection.scalars(page).all()
        if not ids:
            return
        for last in ids:
            with database.reading() as connection:
                conversation = _with_events(connection, last)
            yield conversation


def ids_starting(database: Database, prefix: str) -> list[str]:
    """Of conversations and of logged turns, since either can outlive the other."""
    every = sa.union(
        sa.select(schema.conversations.c.id), sa.select(schema.turns.c.conversation_id)
    )
    with database.reading() as connection:
        return sorted(each for each in connection.scalars(every) if each.startswith(prefix))


def export_one(database: Database, conversation_id: str) -> JsonObject | None:
    """Its events, log rows, turn records, hand-overs and queued items; `None` if there are none."""
    log = schema.interactions
    with database.reading() as connection:
        found = _with_events(connection, conversation_id)
        found["log"] = _rows(connection, log, _logged_for(connection, conversation_id))
        for name, table in _BESIDE_EVENTS.items():
            found[name] = _rows(connection, table, table.c.conversation_id == conversation_id)
    return found if any(found[name] for name in ("events", "log", *_BESIDE_EVENTS)) else None


async def erase(database: Database, settings: StoreSettings, conversation_id: str) -> int:
    """Waits for a running turn, then deletes every trace. Gives the number of rows."""
    async with Holds(database, settings).take(conversation_id) as hold:
        erased = await database.write(partial(_erase, hold=hold))
        hold.is_released = True
    await asyncio.to_thread(forget_deleted, database)
    if database.path:  # Old pages stay in the write-ahead log until it is emptied.
        await database.rows(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))
    if settings.log_database:
        copy = separate_log(settings)
        try:
            erased += await copy.write(partial(_erase_log, conversation_id=conversation_id))
        finally:
            copy.close()
    return erased


def _with_events(connection: sa.Connection, conversation_id: str) -> JsonObject:
    events = [event.to_json() for event in read_events(connection, conversation_id)]
    return {"sender_id": conversation_id, "events": events}


def _rows(
    connection: sa.Connection, table: sa.Table, condition: sa.ColumnElement[bool]
) -> list[JsonObject]:
    encoded = [column.name for column in table.c if isinstance(column.type, Json)]
    rows = connection.execute(table.select().where(condition).order_by(table.c.id)).mappings()
    return [dict(row) | {name: loads(row[name]) for name in encoded if row[name]} for row in rows]


def _logged_for(connection: sa.Connection, conversation_id: str) -> sa.ColumnElement[bool]:
    """On MariaDB the log's own comparison would take "Anna" for "anna"."""
    user = schema.interactions.c.user_id
    if connection.dialect.name != "mysql":
        return user == conversation_id
    return (user == conversation_id) & (sa.cast(user, sa.LargeBinary) == conversation_id.encode())


def _erase_log(connection: sa.Connection, conversation_id: str) -> int:
    rows = schema.interactions.delete().where(_logged_for(connection, conversation_id))
    return connection.execute(rows).rowcount


def _erase(connection: sa.Connection, hold: Hold) -> int:
    key = hold.conversation_id
    hold.finish(connection, length=0)
    connection.execute(schema.conversations.delete().where(schema.conversations.c.id == key))
    return _erase_log(connection, key) + sum(
        connection.execute(table.delete().where(table.c.conversation_id == key)).rowcount
        for table in (schema.events, schema.snapshots, *_BESIDE_EVENTS.values())
    )
