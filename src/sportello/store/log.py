"""Writes the interaction log, under the settings that are in force."""

from dataclasses import dataclass

import sqlalchemy as sa

from sportello.core.jsontext import JsonObject
from sportello.core.turn import Turn
from sportello.store.database import Database
from sportello.store.log_rows import HOST, log_row, turn_row
from sportello.store.prepared import Prepared
from sportello.store.schema import interactions, log_backlog, turns
from sportello.store.settings import LogSettings, StoreSettings
from sportello.store.values import Values

_SAVED_SETTINGS = "log_settings"

_INSERT_ROW, _INSERT_TURN = Prepared(interactions.insert()), Prepared(turns.insert())
_INSERT_BACKLOG = Prepared(log_backlog.insert())
_UPDATE_ROW = Prepared(interactions.update().where(interactions.c.id == sa.bindparam("row")))
_UPDATE_TURN = Prepared(turns.update().where(turns.c.id == sa.bindparam("row"), ~turns.c.committed))


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One turn's rows, worked out before the transaction opens."""

    row: JsonObject
    turn: JsonObject
    is_copied: bool

    def write(self, connection: sa.Connection, row_id: int | None = None) -> int:
        """Gives the log row's id. With `row_id`, completes the row written when the turn began."""
        row = self.row
        if connection.dialect.name == "sqlite":
            # It has no type for times; this is SQLAlchemy's text.
            row = row | {"ts": row["ts"].isoformat(" ", "microseconds")}
        if row_id and _UPDATE_TURN.run(connection, self.turn | {"row": row_id}).rowcount:
            _UPDATE_ROW.run(connection, row | {"row": row_id})
        else:
            row_id = _INSERT_ROW.insert(connection, row)
            _INSERT_TURN.run(connection, self.turn | {"id": row_id})
        if self.is_copied:
            _INSERT_BACKLOG.run(connection, {"row_id": row_id})
        return row_id


class InteractionLog:
    def __init__(self, database: Database, settings: StoreSettings) -> None:
        self._database = database
        self._is_copied = bool(settings.log_database)
        self._from_files = settings.model_dump(include=set(LogSettings.model_fields))
        self._saved: JsonObject = {}
        self.settings: LogSettings = settings
        """In force: a variable wins over what the monitor saved, and that over the files."""

    def entry(self, turn: Turn, *, finished: bool = True, instance: str = HOST) -> LogEntry:
        return LogEntry(
            log_row(turn, self.settings, instance, finished=finished),
            turn_row(turn, self.settings, finished=finished),
            self._is_copied,
        )

    async def refresh(self) -> None:
        saved = await Values(self._database).get(_SAVED_SETTINGS) or {}
        if saved != self._saved:
            self.settings, self._saved = LogSettings.load(**self._from_files | saved), saved

    async def save_settings(self, changes: JsonObject) -> None:
        """For every worker. A wrong value raises, and nothing is saved."""
        await self.refresh()
        saved = self._saved | changes
        LogSettings.load(**saved)
        await Values(self._database).set(_SAVED_SETTINGS, saved)
        await self.refresh()
