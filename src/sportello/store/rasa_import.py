"""Brings conversations over from Rasa's SQL store. Running it again adds only what is new."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Literal

import sqlalchemy as sa

from sportello.core.errors import Problems, SportelloError
from sportello.core.events import Event, ReminderCancelled, event_from_json
from sportello.core.jsontext import dumps, loads
from sportello.core.limits import MAX_CONVERSATION_ID
from sportello.core.tracker import Tracker
from sportello.store.codes import BAD_IMPORTED_ROW, IMPORT_CONFLICT, NO_RASA_EVENTS
from sportello.store.database import Database
from sportello.store.history import Addition, read_events
from sportello.store.holds import Holds
from sportello.store.settings import StoreSettings

Result = Literal["imported", "unchanged", "skipped"]

_AT_ONCE = 50
_COLUMNS = ("id", "sender_id", "timestamp", "data")
_EVENTS = sa.table("events", *map(sa.column, _COLUMNS))
_ADDED_HERE = {"added_by": "import"}


class RasaImport:
    def __init__(
        self, source: Database, target: Database, settings: StoreSettings, problems: Problems
    ) -> None:
        self._source, self._target, self._problems = source, target, problems
        self._holds = Holds(target, settings)

    async def run(self) -> Counter[Result]:
        """Counts the conversations. Faulty rows and conflicts go to the problems."""
        senders = await self._source.read(self._senders)
        results: Counter[Result] = Counter()
        for start in range(0, len(senders), _AT_ONCE):
            batch = await self._read(senders[start : start + _AT_ONCE])
            results.update(await asyncio.gather(*(self._store(*each) for each in batch.items())))
        return results

    def _senders(self, connection: sa.Connection) -> Sequence[str]:
        inspector, name = sa.inspect(connection), _EVENTS.name
        columns = inspector.get_columns(name) if inspector.has_table(name) else []
        if not set(_COLUMNS) <= {column["name"] for column in columns}:
            raise NO_RASA_EVENTS.error(
                f"{self._source.name} has no table {name} with {', '.join(_COLUMNS)}.",
                fix="Give the database of Rasa's SQL tracker_store.",
            )
        return connection.scalars(sa.select(_EVENTS.c.sender_id).distinct()).all()

    async def _read(self, senders: Sequence[str]) -> dict[str, list[Event]]:
        query = _EVENTS.select().where(_EVENTS.c.sender_id.in_(senders)).order_by(_EVENTS.c.id)
        found = defaultdict(list)
        for row in await self._source.rows(query):
            try:
                event = _event(row.sender_id, row.timestamp, row.data)
            except ValueError as error:
                where = f'Row {row.id} (conversation "{row.sender_id}")'
                self._problems.error(BAD_IMPORTED_ROW, f"{where} is left out: {error}")
            else:
                found[row.sender_id].append(event)
        return found

    async def _store(self, sender: str, events: list[Event]) -> Result:
        async with self._holds.take(sender) as hold:
            stored = await self._target.read(partial(read_events, conversation_id=sender))
            known = [event for event in stored if event.metadata != _ADDED_HERE]
            if any(_mark(a) != _mark(b) for a, b in zip(known, events, strict=False)):
                self._problems.error(
                    IMPORT_CONFLICT,
                    f'Conversation "{sender}" has other events here, and is left as it is.',
                    fix="To replace it, run `sportello erase` on it and import again.",
                )
                return "skipped"
            if not (new := events[len(known) :]):
                return "unchanged"
            tracker = Tracker(sender, stored + new)
            cancellations = _cancel_past_reminders(tracker)
            await self._target.write(Addition(hold, tracker, new + cancellations).write)
            hold.is_released = True
            return "imported"


def _event(sender: str, timestamp: float | None, text: str | None) -> Event:
    """Raises `ValueError` with the cause."""
    if not 0 < len(sender) <= MAX_CONVERSATION_ID:
        raise ValueError(f"its sender_id must have 1 to {MAX_CONVERSATION_ID} characters.")
    try:
        # Rasa writes NaN, which only Python's own reader takes. Encoding it again gives null.
        data = loads(dumps(json.loads(text or "")))
    except ValueError:
        raise ValueError("its data is not valid JSON.") from None
    if isinstance(data, dict) and data.get("timestamp") is None:
        data["timestamp"] = timestamp or 0.0
    try:
        return event_from_json(data)
    except SportelloError as error:
        raise ValueError(error.problems[0].message) from None


def _mark(event: Event) -> tuple[str, float]:
    return event.kind, event.timestamp


def _cancel_past_reminders(tracker: Tracker) -> list[Event]:
    """Rasa does not record that a reminder fired, so each old one would fire again."""
    cancellations: list[Event] = [
        ReminderCancelled(name, metadata=_ADDED_HERE, timestamp=tracker.latest_event_time or 0.0)
        for name, reminder in tracker.reminders.items()
        if reminder.due_at <= time.time()
    ]
    tracker.extend(cancellations)
    return cancellations
